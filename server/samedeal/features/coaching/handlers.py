"""Requests for a hint or a review."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.reviews import Reviews
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class CoachingHandlers:
    hints: Hints
    reviews: Reviews

    @handles(cost=2, is_slow=True)
    async def hint(self, caller: Caller, request: requests.Hint) -> answers.Hint:
        return await self.hints.hint(caller.player, request.game, request.seq)

    @handles(cost=20, is_slow=True)
    async def review(self, caller: Caller, request: requests.Review) -> answers.Review:
        return await self.reviews.review(caller.player, request.game)
