"""The request that reports a name. The operator's commands are in app/admin.py."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.routes import handles
from samedeal.features.moderation.service import Moderation
from samedeal.settings import Settings
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class ModerationHandlers:
    moderation: Moderation
    quotas: Quotas
    settings: Settings

    @handles(cost=20)
    async def report(self, caller: Caller, request: requests.Report) -> answers.Ok:
        (await self.moderation.players.account(caller.player)).check_not_banned()  # before the quota is spent
        await self.spend_report(caller.address)
        await self.moderation.report(caller.player, request.player)
        return {"type": "ok"}

    async def spend_report(self, address: str) -> None:
        await self.quotas.spend(Quota("reports", self.settings.reports_per_hour, "too_many_reports"), address)
