"""Each daily's board, and the week's standings."""

from samedeal.core.core import Core
from samedeal.core.downloads import Download
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.core.sheets import sheet_downloads
from samedeal.features.clubs.service import Clubs
from samedeal.features.deals.supply import DealSupply
from samedeal.features.leaderboards.boards import Boards
from samedeal.features.leaderboards.handlers import LeaderboardHandlers
from samedeal.features.leaderboards.links import BoardLinks
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.leaderboards.weeks import Weeks


class LeaderboardsFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, clubs: Clubs) -> None:
        self.store = store = BoardStore(core.redis, core.database)
        self.boards = Boards(
            store=store,
            past=core.past_games,
            supply=supply,
            clubs=clubs,
            players=core.players,
            visibility=core.visibility,
            clock=core.clock,
        )
        self.weeks = Weeks(
            store=store,
            boards=self.boards,
            clubs=clubs,
            players=core.players,
            clock=core.clock,
        )
        handlers = LeaderboardHandlers(boards=self.boards, weeks=self.weeks, store=store, hub=core.hub)
        links = BoardLinks(boards=self.boards, weeks=self.weeks, clubs=clubs, players=core.players)
        super().__init__(
            handlers=handlers,
            watchable={"challenge": handlers},
            pages=[
                Page("board", "/board/{challenge}/{date?}", "The solitaire leaderboard"),
                Page("movesBoard", "/moves/{challenge}/{date?}", "Solitaire in the fewest moves"),
                Page("week", "/week/{challenge}/{date?}", "This week at solitaire"),
            ],
            downloads=[
                Download("/api/board/{challenge}/{date?}", links.json),
                *sheet_downloads("/club/{id}/{challenge}/{date?}/week", links.club_week),
            ],
            on_game_closed=store.enter,
            on_player_changed=store.update,
        )
