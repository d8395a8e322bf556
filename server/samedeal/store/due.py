"""Every timer and every unsettled game is a member of its bucket's due set, which any node sweeps."""

import asyncio
from typing import Literal, NamedTuple, cast

from samedeal.store import keys
from samedeal.store.database import Database

LEASE_MS = 5_000
_TASKS_PER_CLAIM = 32

Kind = Literal["game", "race", "bot", "erase"]


class Task(NamedTuple):
    kind: Kind
    name: str

    @classmethod
    def of(cls, member: bytes) -> "Task":
        kind, name = member.decode().split(":", 1)
        return cls(cast(Kind, kind), name)

    @property
    def member(self) -> str:
        return f"{self.kind}:{self.name}"


class Due:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._sets = keys.every_due()

    async def sets_with_work(self, now: int) -> list[str]:
        if not self._database.is_cluster:
            return [key.decode() for key in await self._database.run("due_sets", self._sets, now)]
        # One shard that is down must not stop the others' timers.
        asked = (self._database.call("ZCOUNT", key, "-inf", now) for key in self._sets)
        counts = await asyncio.gather(*asked, return_exceptions=True)
        return [
            key for key, count in zip(self._sets, counts, strict=True) if isinstance(count, int) and count
        ]

    async def claim(self, due_set: str, due_by: int, now: int) -> list[Task]:
        members = await self._database.run("claim_due", [due_set], due_by, now + LEASE_MS, _TASKS_PER_CLAIM)
        return [Task.of(member) for member in members]

    async def put(self, task: Task, at: int) -> None:
        await self._database.call("ZADD", keys.due(task.name), at, task.member)

    async def drop(self, task: Task) -> None:
        await self._database.call("ZREM", keys.due(task.name), task.member)
