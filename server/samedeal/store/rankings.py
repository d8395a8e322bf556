"""Sorted sets that are built from the database when someone reads them, and expire when nobody does."""

import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

from samedeal.store.buckets import tag
from samedeal.store.redis_client import Redis
from samedeal.store.shared_tasks import SharedTasks

KEPT_MS = 3_600_000
_STATE, _READY = ".state", b"ready"


class Ranked(NamedTuple):
    member: str
    value: str
    """Empty for a member who is not ranked."""
    scores: Sequence[int | None]
    """One for each order."""


class Rankings:
    """All those of one kind, such as the dailies' boards. Each has a name."""

    def __init__(
        self,
        redis: Redis,
        kind: str,
        orders: Sequence[str],
        read: Callable[[str], AsyncIterator[Sequence[Ranked]]],
    ) -> None:
        """`read` yields a ranking's rows from the database, a page at a time."""
        self._redis = redis
        self._kind = kind
        self._orders = orders
        self._read = read
        self._in_use_key = f"{tag(kind)}:{kind}s"
        self._building = SharedTasks[str, None]()

    def key(self, name: str, order: str = "values") -> str:
        return f"{tag(name)}:{self._kind}:{name}:{order}"

    async def ensure(self, name: str) -> None:
        """Returns once the ranking is whole. Call it before each read."""
        state, left_ms = await self._redis.call_each(
            [("HGET", self.key(name), _STATE), ("PTTL", self.key(name))]
        )
        if state != _READY:
            await self._building.run(name, lambda: self._build(name))
        elif left_ms < KEPT_MS // 2:
            await self._note_in_use(name)
            await self._write(name, [], keep_ms=KEPT_MS)

    async def update(self, name: str, rows: Sequence[Ranked]) -> None:
        """Call it after the commit, and with the members locked, so that the last to write has read last."""
        await self._write(name, rows)

    async def in_use(self) -> list[str]:
        """Returns the name of every ranking that Redis may be holding."""
        return [name for name, _ in await self._redis.scored(self._in_use_key, 0, -1)]

    async def _build(self, name: str) -> None:
        while True:
            starting = ("HSETNX", self.key(name), _STATE, secrets.token_hex(8))
            *_, token = await self._redis.call_each(
                [starting, ("PEXPIRE", self.key(name), KEPT_MS, "NX"), ("HGET", self.key(name), _STATE)]
            )
            if token == _READY:
                return
            await self._note_in_use(name)
            if token:
                async for rows in self._read(name):
                    if not await self._write(name, rows, token, keep_ms=KEPT_MS):
                        break
                await self._write(name, [], token, _READY, KEPT_MS)

    async def _note_in_use(self, name: str) -> None:
        key = self._in_use_key
        now = await self._redis.time_ms(key)
        await self._redis.call_each(
            [("ZADD", key, now, name), ("ZREMRANGEBYSCORE", key, 0, now - 2 * KEPT_MS)]
        )

    async def _write(
        self,
        name: str,
        rows: Sequence[Ranked],
        token: bytes = b"",
        state: bytes = b"",
        keep_ms: int | str = "",
    ) -> bool:
        keys = [self.key(name), *(self.key(name, order) for order in self._orders)]
        parts = (
            "" if part is None else part for row in rows for part in (row.member, row.value, *row.scores)
        )
        return bool(await self._redis.run("rank", keys, token, state, keep_ms, *parts))
