"""What races add up to: ratings, their ladders, and head-to-head records."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.ratings.handlers import RatingHandlers
from samedeal.features.ratings.ladders import Ladders
from samedeal.features.ratings.service import Ratings


class RatingsFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.ladders = ladders = Ladders(core.redis, core.database)
        self.service = Ratings(
            ladders=ladders,
            rulings=core.rulings,
            players=core.players,
            careers=core.careers,
            pace=core.pace,
            clock=core.clock,
        )
        super().__init__(
            handlers=RatingHandlers(ladders=ladders),
            pages=[Page("ladder", "/ladder/{challenge}", "The solitaire ladder")],
            on_player_changed=ladders.update,
        )
