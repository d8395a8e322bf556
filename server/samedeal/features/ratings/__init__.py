"""What races add up to: ratings, their ladders, and head-to-head records."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.ratings.handlers import RatingHandlers
from samedeal.features.ratings.ladders import Ladders
from samedeal.features.ratings.service import Ratings
from samedeal.features.ratings.store import LadderStore


class RatingsFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.store = LadderStore(core.database)
        self.ladders = ladders = Ladders(store=self.store, players=core.players, careers=core.careers)
        self.service = Ratings(
            ladders=ladders,
            games=core.game_store,
            players=core.players,
            careers=core.careers,
            pace=core.pace,
            clock=core.clock,
        )
        super().__init__(
            handlers=RatingHandlers(ladders=ladders),
            pages=[Page("ladder", "/ladder/{challenge}", "The solitaire ladder")],
            on_race_finished=self.service.count_race,
            on_standing_changed=ladders.update_all,
            on_player_erased=ladders.update_all,
        )
