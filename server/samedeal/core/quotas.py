"""Hourly limits on an address. They are counted in Redis, so they hold across nodes."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.model.calendar import HOUR_MS
from samedeal.settings import Settings
from samedeal.store.buckets import tag
from samedeal.store.redis_client import Redis
from samedeal_protocol.errors import Refusal


class Quota(NamedTuple):
    kind: str
    per_hour: int
    reason: str


class Quotas(Service):
    redis: Redis
    clock: Clock
    settings: Settings

    async def spend(self, quota: Quota, address: str) -> None:
        if not self.settings.no_rate_limits and await self._add(quota, address) > quota.per_hour:
            raise self._refusal(quota)

    async def guess(self, address: str, is_right: Callable[[], Awaitable[bool]]) -> bool:
        """Refuses to say whether a code is right, once an address has guessed wrong too often.

        Race codes and invites count together, since a race's code is an invite.
        """
        quota = Quota("guesses", self.settings.race_guesses_per_hour, "too_many_guesses")
        if (
            not self.settings.no_rate_limits
            and int(await self.redis.call("GET", self._key(quota, address)) or 0) >= quota.per_hour
        ):
            raise self._refusal(quota)
        if not (was_right := await is_right()):
            await self._add(quota, address)
        return was_right

    async def _add(self, quota: Quota, address: str) -> int:
        return int(await self.redis.run("count", [self._key(quota, address)], HOUR_MS))

    def _key(self, quota: Quota, address: str) -> str:
        return f"{tag(address)}:count:{quota.kind}:{address}:{self.clock.now() // HOUR_MS}"

    def _refusal(self, quota: Quota) -> Refusal:
        wait_ms = HOUR_MS - self.clock.now() % HOUR_MS
        return Refusal.of(quota.reason, minutes=-(-wait_ms // 60_000)).retry_after(wait_ms)
