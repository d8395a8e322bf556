"""The request for a ladder."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.ratings.ladders import Ladders
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class RatingHandlers:
    ladders: Ladders

    @handles(cost=15)
    async def ladder(self, caller: Caller, request: requests.Ladder) -> answers.Ladder:
        return await self.ladders.page(caller.player, request)
