"""What the solver tells a player: a hint during practice, and a review and par after any game."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.features.coaching.handlers import CoachingHandlers
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.pars import Pars
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.coaching.store import CoachingStore
from samedeal.features.coaching.warm_up import WarmUp


class CoachingFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.store = store = CoachingStore(core.redis, core.database)
        self.hints = Hints(store=store, games=core.games, visibility=core.visibility, solver=core.solver)
        pars = Pars(store=store, games=core.games, visibility=core.visibility, solver=core.solver)
        self.reviews = Reviews(
            store=store, pars=pars, games=core.games, visibility=core.visibility, solver=core.solver
        )
        super().__init__(
            handlers=CoachingHandlers(hints=self.hints, reviews=self.reviews, pars=pars),
            jobs=[Job(WarmUp(core.solver, core.clock).run, every_s=60, is_slow=True)]
            if core.settings.warm_solver
            else [],
            on_game_closed=store.drop_plan,
            after_player_erased=store.erase_player,
        )
