"""Reporting a name or a result, and a moderator's requests. The operator's commands are in app/admin.py."""

from samedeal.core.caller import Caller
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.moderation.cases import Cases
from samedeal.features.moderation.overview import Overview
from samedeal.features.moderation.service import Moderation
from samedeal.language.names import friendly_name
from samedeal.settings import Settings
from samedeal_protocol import answers, requests


class ModerationHandlers(Service):
    moderation: Moderation
    overview: Overview
    cases: Cases
    quotas: Quotas
    settings: Settings
    players: PlayerStore

    @handles(cost=20)
    async def report(self, caller: Caller, request: requests.Report) -> answers.Ok:
        (await self.players.account(caller.player)).check_not_banned()  # before the quota is spent
        quota = Quota("reports", self.settings.reports_per_hour, "too_many_reports")
        await self.quotas.spend(quota, caller.address)
        if request.game:
            await self.moderation.report_result(caller.player, request.game)
        elif request.player:
            await self.moderation.report(caller.player, request.player)
        return {"type": "ok"}

    @handles(cost=10)
    async def admin(self, caller: Caller, request: requests.Admin) -> answers.Admin:
        await self.moderation.as_moderator(caller.player)
        return await self.overview.page(request.offset)

    @handles(cost=20)
    async def admin_case(self, caller: Caller, request: requests.AdminCase) -> answers.Case:
        await self.moderation.as_moderator(caller.player)
        return await self.cases.case(caller.player, request.game)

    @handles(cost=10, can_resend=False)
    async def admin_act(self, caller: Caller, request: requests.AdminAct) -> answers.Admin:
        moderation = await self.moderation.as_moderator(caller.player)
        match request.verb:
            case "approve":
                await moderation.approve(request.subject)
            case "hide":
                await moderation.hide(request.subject)
            case "rename":
                await moderation.rename(
                    request.subject, request.name or friendly_name(self.settings.default_language)
                )
            case "dismiss":
                await moderation.dismiss(request.subject)
            case "ban":
                await moderation.ban(request.subject)
        return await self.overview.page(0)

    @handles(cost=10, can_resend=False)
    async def admin_undo(self, caller: Caller, request: requests.AdminUndo) -> answers.Admin:
        await (await self.moderation.as_moderator(caller.player)).undo(request.number)
        return await self.overview.page(0)
