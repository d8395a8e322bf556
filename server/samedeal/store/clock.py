"""There is one clock, Redis's. Nodes follow it, and tests replace it."""

import time
from typing import Protocol

import structlog

from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.redis_client import Redis

logger = structlog.get_logger()
_TRUSTED_ROUND_TRIP_MS = 50
_STEP_MS = 2_000


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970, UTC."""

    async def synchronise(self) -> None: ...


class RedisClock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offset_ms: int | None = None

    def now(self) -> int:
        assert self._offset_ms is not None, "synchronise first"
        return time.monotonic_ns() // 1_000_000 + self._offset_ms

    async def synchronise(self) -> None:
        asked = monotonic_ms()
        told = await self._redis.time_ms(FORMAT_KEY)
        answered = monotonic_ms()
        lowest, highest = told - answered, told - asked
        if self._offset_ms is not None and not lowest - _STEP_MS < self._offset_ms < highest + _STEP_MS:
            logger.warning("Redis's clock has stepped", seconds=round((highest - self._offset_ms) / 1000))
        if self._offset_ms is None or answered - asked <= _TRUSTED_ROUND_TRIP_MS:
            self._offset_ms = (lowest + highest) // 2
        else:  # a slow answer only shows the range that the offset lies in
            self._offset_ms = min(max(self._offset_ms, lowest), highest)


def monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
