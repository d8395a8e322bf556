"""Requests about ghosts and duels."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.routes import handles
from samedeal.features.ghosts.duels import Duels
from samedeal.features.ghosts.service import Ghosts
from samedeal.features.ghosts.suggestions import GhostSuggestions
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class GhostHandlers:
    ghosts: Ghosts
    duels: Duels
    suggestions: GhostSuggestions
    feeds: GameFeeds

    @handles(cost=15)
    async def ghosts_beside(self, caller: Caller, request: requests.Ghosts) -> answers.Ghosts:
        return await self.ghosts.beside(caller.player, request.game)

    @handles(cost=10)
    async def duel(self, caller: Caller, request: requests.Duel) -> answers.Duel:
        return await self.duels.about(caller.player, request.game)

    @handles(cost=20)
    async def duel_find(self, caller: Caller, request: requests.DuelFind) -> answers.Duel:
        return await self.duels.about(
            caller.player, await self.suggestions.find(caller.player, request.challenge)
        )

    @handles(cost=5)
    async def duel_start(self, caller: Caller, request: requests.DuelStart) -> answers.Game:
        return await self.feeds.owners_snapshot(
            caller.outbox, await self.duels.start(caller.player, request.game)
        )
