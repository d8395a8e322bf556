"""Requests for a hint, a review or a par."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.coaching.hints import Hints
from samedeal.features.coaching.pars import Pars
from samedeal.features.coaching.reviews import Reviews
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class CoachingHandlers:
    hints: Hints
    reviews: Reviews
    pars: Pars

    @handles(cost=2, is_slow=True, may_be_overtaken=True)
    async def hint(self, caller: Caller, request: requests.Hint) -> answers.Hint:
        return await self.hints.hint(caller.player, request.game, request.seq, caller.language)

    @handles(cost=20, is_slow=True, may_be_overtaken=True)
    async def review(self, caller: Caller, request: requests.Review) -> answers.Review:
        return await self.reviews.review(caller.player, request.game, caller.language)

    @handles(cost=10, is_slow=True, may_be_overtaken=True)
    async def par(self, caller: Caller, request: requests.Par) -> answers.Par:
        return await self.pars.answer(caller.player, request.game, request.line, caller.language)
