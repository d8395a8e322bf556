"""Looking at games: the live list, watching, replays and exports."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.races.store import RaceStore
from samedeal.features.spectating.handlers import GameWatching, SpectatingHandlers
from samedeal.features.spectating.live import LiveList
from samedeal.features.spectating.replays import Replays
from samedeal.features.spectating.store import LiveStore


class SpectatingFeature(Feature):
    def __init__(self, core: Core, *, races: RaceStore) -> None:
        games, players, visibility = core.games, core.players, core.visibility
        self.store = LiveStore(core.redis)
        self.live = live = LiveList(
            store=self.store,
            races=races,
            games=games,
            players=players,
            visibility=visibility,
            clock=core.clock,
        )
        self.replays = Replays(games=games, visibility=visibility)
        self.watching = GameWatching(games=games, feeds=core.game_feeds, players=players)
        super().__init__(
            handlers=SpectatingHandlers(live=live, replays=self.replays, hub=core.hub, hooks=core.hooks),
            watchable={"game": self.watching},
            pages=[
                Page(
                    "game", "/game/{id}", "Watch this game of solitaire", "Live now, and a replay afterwards."
                ),
                Page("compare", "/compare/{id}/{id}", "Two games of solitaire, side by side"),
                Page("live", "/live", "Solitaire, live"),
                Page("tv", "/tv", "Solitaire, live", "The best game being played right now."),
            ],
            jobs=[Job(live.flush, every_s=1)],
            on_race_changed=live.note_race,
            on_game_closed=live.remove_game,
        )
