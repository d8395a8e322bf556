"""Requests about a club's webhook. They are its owner's alone."""

import math

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.chat.posts import Posts
from samedeal.features.chat.store import ChatStore
from samedeal.features.chat.webhooks import Sender, checked_address, problem_in, quote_for, service_of
from samedeal.features.clubs.service import Clubs
from samedeal.model.club import Club
from samedeal.settings import Settings
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

_TESTS = Quota("webhook_tests", 30, "too_many_tests")


class ChatHandlers(Service):
    store: ChatStore
    posts: Posts
    sender: Sender
    clubs: Clubs
    quotas: Quotas
    clock: Clock
    settings: Settings
    players: PlayerStore

    @handles(cost=5)
    async def webhooks(self, caller: Caller, request: requests.Webhooks) -> answers.Webhooks:
        return await self._of(caller)

    @handles(cost=15)
    async def webhook_set(self, caller: Caller, request: requests.WebhookSet) -> answers.Webhooks:
        club = await self._owned(caller.player, request.club)
        if request.url is None:
            await self.store.erase(club.id)
        else:
            (await self.players.account(caller.player)).check_not_banned()
            address, now = checked_address(request.url, self.settings.webhook_hosts), self.clock.now()
            await self.store.set(club.id, address, now)
        return await self._of(caller)

    @handles(cost=20, can_resend=False, is_slow=True)
    async def webhook_test(self, caller: Caller, request: requests.WebhookTest) -> answers.Webhooks:
        club = await self._owned(caller.player, request.club)
        (await self.players.account(caller.player)).check_not_banned()
        webhook = await self.store.get(club.id)
        if webhook is None:
            raise Refusal.of("no_webhook")
        if webhook.is_gone:
            return await self._of(caller)
        if (wait_ms := webhook.not_before - self.clock.now()) > 0:
            raise Refusal.of("chat_asks_to_wait", seconds=math.ceil(wait_ms / 1000)).retry_after(wait_ms)
        await self.quotas.spend(_TESTS, caller.address)
        outcome = await self.sender.post(
            webhook.address, self.posts.test(club, quote_for(service_of(webhook.address)))
        )
        await self.store.note(club.id, webhook, outcome, self.clock.now())
        return await self._of(caller)

    async def _owned(self, player: str, code: str) -> Club:
        club = await self.clubs.get(player, code)
        club.check_owner(player, "connect it to a chat")
        return club

    async def _of(self, caller: Caller) -> answers.Webhooks:
        return {
            "type": "webhooks",
            "webhooks": [
                {
                    "club": club.code,
                    "name": club.name,
                    "service": service_of(webhook.address),
                    "posted_at": webhook.posted_at,
                    "problem": webhook.problem and problem_in(caller.language, webhook.problem),
                    "failing": webhook.is_failing,
                }
                for club in await self.clubs.of(caller.player)
                if club.owner == caller.player and (webhook := await self.store.get(club.id))
            ],
        }
