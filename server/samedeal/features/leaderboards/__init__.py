"""Each daily's board."""

from samedeal.core.downloads import Download
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.leaderboards.boards import Boards
from samedeal.features.leaderboards.feed import BoardWatching
from samedeal.features.leaderboards.store import BoardStore


def feature(boards: Boards, watching: BoardWatching, store: BoardStore) -> Feature:
    return Feature(
        handlers=[boards],
        watchable={"challenge": watching},
        pages=[
            Page("board", "/board/{challenge}/{date?}", "The solitaire leaderboard"),
            Page("movesBoard", "/moves/{challenge}/{date?}", "Solitaire in the fewest moves"),
        ],
        downloads=[Download("/api/board/{challenge}/{date?}", boards.json)],
        on_game_closed=store.enter,
        on_player_changed=store.update,
    )
