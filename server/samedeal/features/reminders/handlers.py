"""A player's requests about their own reminders."""

import asyncio
from typing import Any

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.reminders.schedule import Wishes
from samedeal.features.reminders.sender import Note, Sender
from samedeal.features.reminders.store import ReminderStore, Subscription
from samedeal.model.ids import hash_of
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

_TESTS = Quota("push_tests", 30, "too_many_tests")
_TEST_LASTS_MS = 60_000


class ReminderHandlers(Service):
    store: ReminderStore
    sender: Sender
    credentials: CredentialStore
    players: PlayerStore
    quotas: Quotas
    database: Database
    clock: Clock

    @handles()
    async def key(self, caller: Caller, request: requests.PushKey) -> answers.PushKey:
        return {"type": "push_key", "key": await self.sender.key()}

    @handles(cost=10)
    async def subscribe(self, caller: Caller, request: requests.PushSubscribe) -> answers.PushSettings:
        (endpoint, keys), player = (request.subscription.endpoint, request.subscription.keys), caller.player
        subscription = Subscription(
            endpoint, player, keys.p256dh, keys.auth, caller.language.tag, caller.origin
        )
        await self.sender.check(subscription)
        async with self.database.transaction(player):
            await self.credentials.check_signed_in(caller.token)
            await self.players.keep(player)
            await self._change(player, time_zone=request.time_zone)
            await self.store.subscribe(subscription, hash_of(caller.token), self.clock.now())
        return await self._settings(player)

    @handles(cost=5)
    async def settings(self, caller: Caller, request: requests.PushSettings) -> answers.PushSettings:
        if request.hour is not None or request.kinds is not None:
            kinds = None if request.kinds is None else tuple(dict.fromkeys(request.kinds))
            async with self.database.transaction(caller.player):
                await self.credentials.check_signed_in(caller.token)
                await self._change(caller.player, hour=request.hour, kinds=kinds)
        return await self._settings(caller.player)

    @handles(cost=20, can_resend=False, is_slow=True)
    async def test(self, caller: Caller, request: requests.PushTest) -> answers.Ok:
        subscriptions, now = await self.store.subscriptions(caller.player), self.clock.now()
        if not subscriptions:
            raise Refusal.of("no_subscription")
        await self.quotas.spend(_TESTS, caller.address)
        note = Note(caller.language.t("Reminders work on this device."), "/account")
        sending = (
            self.sender.send(one, note, now + _TEST_LASTS_MS, True)
            for one in subscriptions
            if one.not_before <= now
        )
        if not any(outcome.was_taken for outcome in await asyncio.gather(*sending)):
            raise Refusal.of("push_not_taken")
        return {"type": "ok"}

    @handles(cost=2)
    async def unsubscribe(self, caller: Caller, request: requests.PushUnsubscribe) -> answers.PushSettings:
        await self.store.unsubscribe(caller.player, request.endpoint)
        return await self._settings(caller.player)

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["reminders"] = await self._settings(caller.player)

    async def _change(self, player: str, **changes: Any) -> None:
        """A wish that changes nothing leaves a reminder that is due as it is."""
        stored = await self.store.wishes(player)
        wishes = (stored or self._usual())._replace(
            **{name: one for name, one in changes.items() if one is not None}
        )
        if wishes != stored:
            await self.store.set_wishes(player, wishes, self.clock.now())

    def _usual(self) -> Wishes:
        return Wishes(self.clock.calendar.zone)

    async def _settings(self, player: str) -> answers.PushSettings:
        zone, hour, kinds = await self.store.wishes(player) or self._usual()
        devices = len(await self.store.subscriptions(player))
        return {
            "type": "push_settings",
            "hour": hour,
            "time_zone": zone,
            "kinds": list(kinds),
            "devices": devices,
        }
