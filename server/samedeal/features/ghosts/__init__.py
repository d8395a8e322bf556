"""Ghosts, the progress of ended games, and duels: one later try at a ghost's deal."""

from collections.abc import Sequence

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.clubs.service import Clubs
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.duels import Duels
from samedeal.features.ghosts.handlers import GhostHandlers
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.ghosts.service import Ghosts
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.ghosts.suggestions import GhostSuggestions
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.practice.service import Practice
from samedeal.features.races.store import RaceStore
from samedeal.model.game import Game


class GhostsFeature(Feature):
    def __init__(
        self,
        core: Core,
        *,
        practice: Practice,
        dailies: Dailies,
        boards: BoardStore,
        clubs: Clubs,
        races: RaceStore,
    ) -> None:
        games, players, visibility, clock = core.games, core.players, core.visibility, core.clock
        self.store = store = DuelStore(core.database)
        self.service = ghosts = Ghosts(
            store=store,
            boards=boards,
            clubs=clubs,
            games=games,
            players=players,
            visibility=visibility,
            pace=core.pace,
        )
        self.results = results = DuelResults(
            store=store,
            database=core.database,
            players=players,
            careers=core.careers,
            visibility=visibility,
            clock=clock,
        )
        self.duels = duels = Duels(
            store=store,
            ghosts=ghosts,
            results=results,
            practice=practice,
            dailies=dailies,
            games=games,
            visibility=visibility,
            clock=clock,
        )
        self.suggestions = suggestions = GhostSuggestions(
            store=store,
            boards=boards,
            races=races,
            games=games,
            players=players,
            visibility=visibility,
            pace=core.pace,
            clock=clock,
        )
        handlers = GhostHandlers(ghosts=ghosts, duels=duels, suggestions=suggestions, feeds=core.game_feeds)
        super().__init__(
            handlers=handlers,
            pages=[
                Page(
                    "duel",
                    "/ghost/{id}",
                    "Beat my game of solitaire",
                    "The same deal, against my progress. Play when you like.",
                )
            ],
            on_games_ended=self._settle,
            on_player_erased=duels.release_locks,
        )

    async def _settle(self, games: Sequence[Game]) -> None:
        await self.results.record(games)
        await self.suggestions.offer(games)
