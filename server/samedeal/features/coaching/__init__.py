"""What the solver tells a player: a hint during practice, and a review and par after any game."""

from samedeal.core.feature import Feature, Job
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.pars import Pars
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.coaching.store import CoachingStore
from samedeal.features.coaching.warm_up import WarmUp
from samedeal.settings import Settings


def feature(
    hints: Hints, reviews: Reviews, pars: Pars, store: CoachingStore, warm_up: WarmUp, settings: Settings
) -> Feature:
    return Feature(
        handlers=[hints, reviews, pars],
        jobs=[Job(warm_up.run, every_s=60, is_slow=True)] if settings.warm_solver else [],
        on_game_closed=store.drop_plan,
        after_player_erased=store.erase_player,
    )
