"""Ghosts, the progress of ended games, and duels: one later try at a ghost's deal."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Migration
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
        self.store = store = DuelStore(core.database, core.retention)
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
            games=games,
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
            locks=core.deal_locks,
            visibility=visibility,
            clock=clock,
        )
        self.suggestions = suggestions = GhostSuggestions(
            store=store,
            boards=boards,
            history=dailies.history,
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
            on_game_ended=self._settle,
            games_of_player=duels.games_of,
            on_game_erased=duels.erase_game,
            on_player_erased=duels.erase_claims,
            migrations=[Migration("deal locks", duels.lock_deals_in_play)],
        )

    async def _settle(self, game: Game) -> None:
        await self.results.record(game)
        await self.suggestions.offer(game)
