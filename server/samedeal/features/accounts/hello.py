"""The hello, which gives a socket its player, and the ping."""

import samedeal_protocol
from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.feeds.hub import Hub
from samedeal.core.hooks import Hooks
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.accounts.invites import Invites
from samedeal.features.accounts.revocations import Revocations
from samedeal.features.accounts.service import Accounts
from samedeal.language import ENGLISH, best_language
from samedeal.language.names import check_not_reserved, friendly_name, is_generated
from samedeal.model.view import error_view
from samedeal.settings import Settings
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class Greeter(Service):
    accounts: Accounts
    invites: Invites
    revocations: Revocations
    quotas: Quotas
    hub: Hub
    hooks: Hooks
    clock: Clock
    settings: Settings

    @handles()
    async def hello(self, caller: Caller, request: requests.Hello) -> answers.Welcome:
        language = best_language(request.language)
        caller.language, caller.has_language = language or ENGLISH, language is not None
        token = None if request.token is None else request.token.strip()
        if request.protocol != samedeal_protocol.VERSION:
            raise Refusal.of("unsupported_protocol", version=samedeal_protocol.VERSION)
        if caller.player and token != caller.token:
            raise Refusal.of("socket_has_player")
        player = await self._greet_by_cookie(caller, request) if token is None else None
        if player is None:
            is_new = token is None
            if token is None:
                await self.invites.check(request.invite, caller.address)
                check_not_reserved(request.name or "")
                quota = Quota("players", self.settings.new_players_per_hour, "too_many_players")
                await self.quotas.spend(quota, caller.address)
                name = request.name or friendly_name(language or self.settings.default_language)
                token = await self.accounts.create(name)
            player = await self._greet(caller, token, request, is_new)
        if request.replaces and request.replaces != caller.token:
            await self.accounts.sign_out(request.replaces)
        caller.takes_any_order, caller.takes_notices = request.unordered, request.notices
        return {
            "type": "welcome",
            "player": player,
            "token": caller.token,
            "now": self.clock.now(),
            "day": self._day(),
            "release": caller.release,
            "public_url": self.settings.public_url,
            "invite_only": self.settings.invite_only,
            "name_is_generated": is_generated(player["name"]),
        }

    @handles()
    async def ping(self, caller: Caller, request: requests.Ping) -> answers.Pong:
        return {"type": "pong", "now": self.clock.now(), "day": self._day()}

    def _day(self) -> answers.Day:
        calendar, today = self.clock.calendar, self.clock.today()
        return {"date": str(today), "ends_at": calendar.end_of(today), "time_zone": calendar.zone}

    async def _greet_by_cookie(self, caller: Caller, request: requests.Hello) -> answers.Player | None:
        try:
            return (
                await self._greet(caller, caller.cookie, request)
                if request.cookie and caller.cookie
                else None
            )
        except Refusal as refusal:
            if refusal.reason != "unknown_token":
                raise
            return None

    async def _greet(
        self, caller: Caller, token: str, request: requests.Hello, is_new: bool = False
    ) -> answers.Player:
        checked_at = self.revocations.announced
        player = await self.accounts.identify(token, request.name, request.bot, is_new)
        self.revocations.watch(caller, token, lambda why: self._sign_out(caller, why), checked_at)
        caller.player = caller.outbox.player = player["id"]
        caller.token = token
        return player

    def _sign_out(self, caller: Caller, why: Refusal) -> None:
        if not caller.is_signed_out:
            caller.is_signed_out = True
            self.hub.unfollow_all(caller.outbox)
            self.hub.spawn(self.hooks.run(lambda feature: feature.on_socket_closed, caller))
            caller.outbox.push("signed out", error_view(why))
