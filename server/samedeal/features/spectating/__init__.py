"""Looking at games: the live list, watching, replays and exports."""

from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.spectating.live import LiveList
from samedeal.features.spectating.replays import Replays
from samedeal.features.spectating.watching import GameWatching, Watching


def feature(watching: Watching, games: GameWatching, live: LiveList, replays: Replays) -> Feature:
    return Feature(
        handlers=[watching, live, replays],
        watchable={"game": games},
        pages=[
            Page("game", "/game/{id}", "Watch this game of solitaire", "Live now, and a replay afterwards."),
            Page("compare", "/compare/{id}/{id}", "Two games of solitaire, side by side"),
            Page("live", "/live", "Solitaire, live"),
            Page("tv", "/tv", "Solitaire, live", "The best game being played right now."),
        ],
        jobs=[Job(live.flush, every_s=1)],
        on_game_closed=live.remove_game,
    )
