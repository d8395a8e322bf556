"""A club's one table over all the dailies, its day at a glance, and its members' reactions."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.sheets import sheet_downloads
from samedeal.features.clubs.service import Clubs
from samedeal.features.seasons.handlers import SeasonHandlers
from samedeal.features.seasons.points import PointsStore
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.service import Seasons


class SeasonsFeature(Feature):
    def __init__(self, core: Core, *, clubs: Clubs) -> None:
        self.reactions = reactions = Reactions(
            database=core.database, clubs=clubs, players=core.players, clock=core.clock
        )
        self.service = Seasons(
            points=PointsStore(core.database),
            reactions=reactions,
            clubs=clubs,
            players=core.players,
            clock=core.clock,
        )
        handlers = SeasonHandlers(seasons=self.service, reactions=reactions, clubs=clubs)
        super().__init__(
            handlers=handlers,
            downloads=sheet_downloads("/club/{id}/season/{id}/{date?}/table", handlers.spreadsheet),
            on_player_exported=reactions.export,
        )
