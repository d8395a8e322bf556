"""Whether Redis answers and takes writes. The log says when that changes, and why."""

import time

import structlog
from cachetools import TTLCache

from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.store import checks
from samedeal.store.errors import Unavailable
from samedeal.store.redis_client import Redis
from samedeal.store.site import Site

logger = structlog.get_logger()
_REPEAT_AFTER_S = 60


class Health(Service):
    redis: Redis
    site: Site
    capacity: Capacity
    clock: Clock

    def __post_init__(self) -> None:
        self._warned: TTLCache[str, None] = TTLCache(maxsize=100, ttl=_REPEAT_AFTER_S)
        self.redis_answers = True
        self.redis_takes_writes = True
        self.sockets = 0
        self.answering_since = self.clock.steady()
        """On the steady clock. Before then, players could not have shown that they were there."""
        self._started_at = time.monotonic()

    @property
    def uptime_s(self) -> int:
        return int(time.monotonic() - self._started_at)

    async def check(self) -> None:
        try:
            await self.clock.synchronise()
            await self.capacity.measure()
            await self.site.keep_marked()
        except Unavailable as error:
            await self._note(error)
        else:
            await self.problem()

    async def check_database(self) -> None:
        if await self.site.recover():
            self.answering_since = self.clock.steady()
        await self.clock.read_calendar()

    async def note_writes(self) -> None:
        await self.site.note_writes(self.clock.now())

    async def problem(self) -> str | None:
        """Tries a write. The answer is public, so only the log has Redis's address."""
        try:
            await checks.try_a_write(self.redis)
        except Unavailable as error:
            await self._note(error)
            return f"Redis refuses writes: {error.cause}" if error.was_refused else "Redis does not answer."
        if not self.redis_takes_writes:
            logger.info("Redis takes writes again" if self.redis_answers else "Redis answers again")
        self.redis_answers = self.redis_takes_writes = True
        return None

    def warn(self, text: str, **details: object) -> None:
        """For what any request can cause: the same text is logged once a minute at most."""
        if text not in self._warned:
            self._warned[text] = None
            logger.warning(text, **details)

    async def _note(self, error: Unavailable) -> None:
        if self.redis_takes_writes or self.redis_answers != error.was_refused:
            logger.error(
                "Redis refuses writes" if error.was_refused else "Redis does not answer", cause=error.cause
            )
        self.redis_answers, self.redis_takes_writes = error.was_refused, False
        self.answering_since = self.clock.steady()
        if error.cause.startswith("READONLY"):
            self.redis.reconnect()
        await self.redis.refresh_layout()
