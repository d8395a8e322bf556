"""There is one clock, Redis's. Nodes follow it, and tests replace it."""

import time
from typing import Protocol

from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.database import Database

_TRUSTED_ROUND_TRIP_MS = 50


class Clock(Protocol):
    def now(self) -> int:
        """Milliseconds since 1970, UTC."""

    async def synchronise(self) -> None: ...


class RedisClock:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._offset_ms: int | None = None

    def now(self) -> int:
        assert self._offset_ms is not None, "synchronise first"
        return _monotonic_ms() + self._offset_ms

    async def synchronise(self) -> None:
        asked = _monotonic_ms()
        told = await self._database.time_ms(FORMAT_KEY)
        answered = _monotonic_ms()
        lowest, highest = told - answered, told - asked
        if self._offset_ms is None or answered - asked <= _TRUSTED_ROUND_TRIP_MS:
            self._offset_ms = (lowest + highest) // 2
        else:  # a slow answer only shows the range that the offset lies in
            self._offset_ms = min(max(self._offset_ms, lowest), highest)


def _monotonic_ms() -> int:
    return time.monotonic_ns() // 1_000_000
