"""Encrypts and signs one message, and hands it to a browser's push service."""

import asyncio
import json
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx
import jwt
from cachetools import TTLCache
from jwt.utils import base64url_decode
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from samedeal.core.clock import Clock
from samedeal.core.outgoing import TIMEOUT_S, Outgoing, https_url, is_allowed, may_have_arrived
from samedeal.core.wiring import Service
from samedeal.features.reminders.store import ReminderStore, Subscription
from samedeal.model.calendar import DAY_MS
from samedeal.settings import Settings
from samedeal.store.site import Site
from samedeal_protocol.errors import Refusal

_KEYS = "push keys"
_TOKEN_LASTS_S, _TOKEN_USED_S = 12 * 3600, 3 * 3600
_USUAL_PAUSE_MS, _AFTER_NO_CONNECTION_MS = 60_000, 30_000
_SECRET_BYTES = 16
_NOBODY = "mailto:samedeal@example.org"


class Note(NamedTuple):
    text: str
    path: str
    """Of the screen that a tap opens."""


class Outcome(NamedTuple):
    was_taken: bool = False
    again_at: int | None = None
    """If it cannot have arrived, and another try could help."""


class _Signer(VAPID):  # type: ignore[misc]
    """The library's leaves a port out of the audience, insists on an e-mail address, and signs every message.

    A site has no e-mail address, and Apple asks for a new token at most once an hour.
    """

    def __init__(self, private_key: bytes, public_key: bytes) -> None:
        super().__init__(private_key, public_key)
        self.key: str = self.get_application_server_key(self.public_key)
        self._headers: TTLCache[tuple[str, str], str] = TTLCache(1000, _TOKEN_USED_S)

    def get_authorization_header(self, endpoint: Any, subscriber: str, expiration: int) -> str:
        audience = f"https://{httpx.URL(str(endpoint)).netloc.decode()}"
        if not (header := self._headers.get((audience, subscriber))):
            claims = {"aud": audience, "sub": subscriber, "exp": int(time.time()) + _TOKEN_LASTS_S}
            header = f"vapid t={jwt.encode(claims, self.private_key, 'ES256')}, k={self.key}"
            self._headers[audience, subscriber] = header
        return header


class Sender(Service):
    store: ReminderStore
    site: Site
    outgoing: Outgoing
    clock: Clock
    settings: Settings
    _library: tuple[WebPush, _Signer] | None = None

    async def key(self) -> str:
        return (await self._loaded())[1].key

    async def check(self, subscription: Subscription) -> None:
        if not self._may_reach(subscription):
            raise Refusal.of("push_host").about("subscription.endpoint")
        with suppress(ValueError):
            await self._sealed(subscription, Note("", ""), 1)
            if len(base64url_decode(subscription.auth)) == _SECRET_BYTES:
                return
        raise Refusal.of("push_keys").about("subscription.keys")

    async def send(self, to: Subscription, note: Note, stale_at: int, is_urgent: bool) -> Outcome:
        if not self._may_reach(to):  # The operator may have changed the list since.
            return Outcome()
        headers, body = await self._sealed(to, note, max(1, (stale_at - self.clock.now()) // 1000))
        headers |= {"urgency": "high" if is_urgent else "normal", "content-type": "application/octet-stream"}
        try:
            async with asyncio.timeout(TIMEOUT_S):
                answer = await self.outgoing.client.post(to.endpoint, content=body, headers=headers)
        except (httpx.HTTPError, TimeoutError) as error:
            return Outcome(
                again_at=None if may_have_arrived(error) else self.clock.now() + _AFTER_NO_CONNECTION_MS
            )
        if answer.status_code in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            await self.store.unsubscribe(to.player, to.endpoint)
        if answer.status_code != httpx.codes.TOO_MANY_REQUESTS:
            return Outcome(answer.is_success)
        await self.store.pause(
            to.endpoint, until := self._paused_until(answer.headers.get("Retry-After", ""))
        )
        return Outcome(again_at=until)

    def _may_reach(self, subscription: Subscription) -> bool:
        url = https_url(subscription.endpoint)
        return url is not None and is_allowed(url, self.settings.push_hosts)

    def _paused_until(self, asked: str) -> int:
        """It is a number of seconds, or a date."""
        now, pause_ms = self.clock.now(), _USUAL_PAUSE_MS
        with suppress(ValueError, OverflowError):
            pause_ms = 1000 * int(
                asked if asked.isdecimal() else parsedate_to_datetime(asked).timestamp() - now / 1000
            )
        return now + min(max(pause_ms, 1000), DAY_MS)

    async def _sealed(self, to: Subscription, note: Note, lasts_s: int) -> tuple[dict[str, str], bytes]:
        site = self.settings.public_url or to.origin
        target = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": to._asdict()})
        payload = json.dumps({"title": self.settings.site_name, "body": note.text, "path": note.path})
        library, _ = await self._loaded()
        sealed = library.get(payload, target, site if site.startswith("https:") else _NOBODY, lasts_s)
        return {name: str(value) for name, value in sealed.headers.items()}, sealed.encrypted

    async def _loaded(self) -> tuple[WebPush, _Signer]:
        """The first node that needs the site's keys makes them."""
        if not self._library:
            made = b",".join(VAPID.generate_keys()[:2]).decode()
            private, public = (await self.site.get_or_set(_KEYS, made)).encode().split(b",")
            library = WebPush(private, public)
            library.vapid = signer = _Signer(private, public)
            self._library = library, signer
        return self._library
