"""Makes writes wait for a primary's replicas, so that a failover loses nothing that was acknowledged."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import structlog

from samedeal.store.driver import Command
from samedeal.store.errors import ReplicasBehind
from samedeal.store.scripts import SHA

logger = structlog.get_logger()

REMEMBERED_MS = 30_000
"""A replica that has been silent for this long is no longer waited for."""
_WAIT_MS = 1_000
_COUNT_EVERY_S = 1
_READS = frozenset(
    (
        *("ASKING", "EXISTS", "GET", "HEXISTS", "HGET", "HGETALL", "HLEN", "HMGET", "HRANDFIELD", "HSCAN"),
        *("INFO", "MGET", "PTTL", "STRLEN", "TYPE", "ZCARD", "ZCOUNT", "ZMSCORE", "ZRANGE"),
        *("ZREVRANGEBYSCORE", "ZSCAN", "ZSCORE"),
        *(SHA[script] for script in ("due_sets", "publish", "read_board", "time")),
    )
)
"""Anything else is taken for a write, so a command that is missing here only waits without need."""

Send = Callable[[Sequence[Command]], Awaitable[list[Any]]]
"""One round trip, on the connection whose writes are to be waited for."""


class Replicas:
    """Those of one primary."""

    def __init__(self, key: Callable[[], str], fixed_count: int | None) -> None:
        """`key` names a key on that primary."""
        self._key = key
        self._fixed_count = fixed_count
        self.waited_for = fixed_count or 0
        self._most = 0
        self._primary = b""
        self._counted_at = float("-inf")
        self._are_behind = False

    @property
    def missing(self) -> int:
        """How many this primary once had, and now goes on without."""
        return max(0, self._most - self.waited_for)

    async def before(self, send: Send, is_new_connection: bool) -> None:
        """Refuses everything while a write is unconfirmed. A read could acknowledge it to a resend."""
        if self._fixed_count == 0:
            return
        if is_new_connection or self._are_behind or time.monotonic() - self._counted_at > _COUNT_EVERY_S:
            await self._count(send)
        if self._are_behind:
            await self._wait(send)

    async def after(self, send: Send, commands: Sequence[Command]) -> None:
        if self.waited_for and not all(one[1 if one[0] == "EVALSHA" else 0] in _READS for one in commands):
            await self._wait(send)

    async def _wait(self, send: Send) -> None:
        wanted = self.waited_for
        (confirmed,) = await send([("WAIT", wanted, _WAIT_MS)]) if wanted else (0,)
        if isinstance(confirmed, Exception):  # such as from a primary that has become a replica
            self._are_behind = False
            raise confirmed
        self._are_behind = confirmed < wanted
        if self._are_behind:
            raise ReplicasBehind(confirmed, wanted)

    async def _count(self, send: Send) -> None:
        (reply,) = await send([("EVALSHA", SHA["count_replicas"], 1, self._key(), REMEMBERED_MS)])
        if isinstance(reply, Exception):  # The commands that follow meet the same fault, and report it.
            return
        self._counted_at = time.monotonic()
        if self._fixed_count is not None:
            return
        primary, count = reply
        if primary != self._primary:
            self._primary, self._most = primary, 0
        elif count < self.waited_for:
            logger.warning("A replica has been silent for 30 s, so writes go on without it", replicas=count)
        elif count > self.waited_for and self.missing:
            logger.info("A replica is back, and writes wait for it again", replicas=count)
        self.waited_for, self._most = count, max(self._most, count)
