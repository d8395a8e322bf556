"""The request for today's attempt."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.routes import handles
from samedeal.features.dailies.service import Dailies
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class DailyHandlers:
    dailies: Dailies
    feeds: GameFeeds

    @handles(cost=2)
    async def daily(self, caller: Caller, request: requests.Daily) -> answers.Game:
        game = await self.dailies.attempt(caller.player, request.challenge)
        return await self.feeds.owners_snapshot(caller.outbox, game)
