"""The request for a quick match."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.matchmaking.service import Matchmaking
from samedeal.features.races.feed import RaceFeeds
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class MatchmakingHandlers:
    matchmaking: Matchmaking
    feeds: RaceFeeds

    @handles(cost=10, is_slow=True)
    async def quick_match(self, caller: Caller, request: requests.QuickMatch) -> answers.Race:
        state = await self.matchmaking.find(caller.outbox, request.challenge)
        return await self.feeds.snapshot(caller.outbox, state)
