"""Hourly limits on an address. They are counted in Redis, so they hold across nodes."""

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


def counter_key(kind: str, address: str, window: int) -> str:
    return f"{tag(address)}:count:{kind}:{address}:{window}"


class Quotas(Service):
    redis: Redis
    clock: Clock
    settings: Settings

    @property
    def guesses(self) -> Quota:
        """Wrong race codes and wrong invites count together, since a race's code is an invite."""
        return Quota("guesses", self.settings.race_guesses_per_hour, "too_many_guesses")

    async def spend(self, quota: Quota, address: str) -> None:
        if self.settings.no_rate_limits:
            return
        if await self.add(quota.kind, address, self.clock.now()) > quota.per_hour:
            raise self.refusal(quota)

    def refusal(self, quota: Quota) -> Refusal:
        wait_ms = HOUR_MS - self.clock.now() % HOUR_MS
        return Refusal.of(quota.reason, minutes=-(-wait_ms // 60_000)).retry_after(wait_ms)

    async def add(self, kind: str, address: str, now: int) -> int:
        return int(await self.redis.run("count", [counter_key(kind, address, now // HOUR_MS)], HOUR_MS))

    async def get(self, kind: str, address: str, now: int) -> int:
        return int(await self.redis.call("GET", counter_key(kind, address, now // HOUR_MS)) or 0)
