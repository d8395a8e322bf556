"""Timers in Redis. Each is a member of its bucket's due set, scored by its time."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from samedeal.core.wiring import Service
from samedeal.store.buckets import BUCKETS, tag_of_id
from samedeal.store.redis_client import Redis

LEASE_MS = 5_000
_TASKS_PER_CLAIM = 32


def due_key(name: str) -> str:
    return f"{tag_of_id(name)}:due"


def every_due_key() -> list[str]:
    return [f"{{b{number}}}:due" for number in range(BUCKETS)]


class Task(NamedTuple):
    kind: str
    name: str

    @classmethod
    def of(cls, member: bytes) -> "Task":
        return cls(*member.decode().split(":", 1))

    @property
    def member(self) -> str:
        return f"{self.kind}:{self.name}"


class TimerStore(Service):
    redis: Redis

    def __post_init__(self) -> None:
        self._sets = every_due_key()

    async def sets_with_work(self, now: int) -> list[str]:
        if not self.redis.is_cluster:
            return [key.decode() for key in await self.redis.run("due_sets", self._sets, now)]
        # One shard that is down must not stop the others' timers.
        asked = (self.redis.call("ZCOUNT", key, "-inf", now) for key in self._sets)
        counts = await asyncio.gather(*asked, return_exceptions=True)
        return [
            key for key, count in zip(self._sets, counts, strict=True) if isinstance(count, int) and count
        ]

    async def claim(
        self, due_set: str, due_by: int, now: int, bulk_kinds: Sequence[str], most_bulk: int
    ) -> list[Task]:
        limits: tuple[int | str, ...] = (_TASKS_PER_CLAIM, most_bulk, *bulk_kinds)
        members = await self.redis.run("claim_due", [due_set], due_by, now + LEASE_MS, *limits)
        return [Task.of(member) for member in members]

    async def offer(self, task: Task, at: int) -> None:
        """As `put`, but it leaves a lease alone."""
        await self.redis.call("ZADD", due_key(task.name), "NX", at, task.member)

    async def put(self, task: Task, at: int) -> None:
        await self.redis.call("ZADD", due_key(task.name), at, task.member)

    async def drop(self, task: Task) -> None:
        await self.redis.call("ZREM", due_key(task.name), task.member)
