"""Each daily's board, and the week's standings."""

from samedeal.core.downloads import Download
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.core.sheets import sheet_downloads
from samedeal.features.leaderboards.boards import Boards
from samedeal.features.leaderboards.feed import BoardWatching
from samedeal.features.leaderboards.links import BoardLinks
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.leaderboards.weeks import Weeks


def feature(
    boards: Boards, weeks: Weeks, watching: BoardWatching, links: BoardLinks, store: BoardStore
) -> Feature:
    return Feature(
        handlers=[boards, weeks],
        watchable={"challenge": watching},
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
