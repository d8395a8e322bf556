"""Requests for today's attempt, and for a day that was missed."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.routes import handles
from samedeal.features.dailies.make_ups import MakeUps
from samedeal.features.dailies.service import Dailies
from samedeal.model.daily import Daily
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


@dataclass(kw_only=True)
class DailyHandlers:
    dailies: Dailies
    make_ups: MakeUps
    feeds: GameFeeds

    @handles(cost=5, is_slow=True)
    async def make_up(self, caller: Caller, request: requests.MakeUp) -> answers.Game:
        daily = Daily(request.challenge, request.date)
        game = await self.make_ups.start(caller.player, daily, caller.key_of(request))
        return await self.feeds.owners_snapshot(caller.outbox, game)

    @handles(cost=2, is_slow=True, may_be_overtaken=True)
    async def daily_prepare(self, caller: Caller, request: requests.DailyPrepare) -> answers.Ok:
        if not await self.dailies.under_way(caller.player, self.dailies.clock.daily(request.challenge)):
            await self.dailies.ready_today(request.challenge)
        return {"type": "ok"}

    @handles(cost=2)
    async def daily(self, caller: Caller, request: requests.Daily) -> answers.Game:
        if game := await self.dailies.under_way(caller.player, self.dailies.clock.daily(request.challenge)):
            return await self.feeds.owners_snapshot(caller.outbox, game)
        daily = await self.dailies.ready_today(request.challenge)
        if not caller.outbox.is_open:  # The wait was too long for them, so their clock must not start.
            raise Refusal.of("store_unreachable")
        return await self.feeds.owners_snapshot(
            caller.outbox, await self.dailies.attempt_at(caller.player, daily)
        )
