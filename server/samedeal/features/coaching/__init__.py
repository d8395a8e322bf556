"""What the solver tells a player: a hint during practice, and a review after any game."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.features.coaching.handlers import CoachingHandlers
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.reviews import Reviews
from samedeal.features.coaching.store import CoachingStore


class CoachingFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.store = store = CoachingStore(core.database)
        self.hints = Hints(store=store, games=core.games, solver=core.solver)
        self.reviews = Reviews(store=store, games=core.games, visibility=core.visibility, solver=core.solver)
        super().__init__(
            handlers=CoachingHandlers(hints=self.hints, reviews=self.reviews),
            on_game_erased=store.erase,
            backup_skips=["*:game:*:plan"],
        )
