"""The request for a practice game."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.routes import handles
from samedeal.features.practice.service import Practice
from samedeal_protocol import answers, requests
from samedeal_protocol.options import DealChoice


@dataclass(kw_only=True)
class PracticeHandlers:
    practice: Practice
    feeds: GameFeeds

    @handles(cost=2)
    async def play(self, caller: Caller, request: requests.Play) -> answers.Game:
        game = await self.practice.start(
            caller.player, request.rules, request.deal or DealChoice(), request.lesson, caller.key_of(request)
        )
        return await self.feeds.owners_snapshot(caller.outbox, game)
