"""Every timer and every unsettled game is a member of its bucket's due set, which any node sweeps."""

from typing import Literal, NamedTuple, cast

from samedeal.store import keys
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable

LEASE_MS = 5_000
_TASKS_PER_CLAIM = 32

Kind = Literal["game", "race"]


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
        by_shard: dict[str, list[str]] = {}
        for key in self._sets:
            by_shard.setdefault(self._database.shard_of(key), []).append(key)
        found, failures = [], []
        for sets in by_shard.values():
            try:
                counts = await self._database.call_each([("ZCOUNT", key, "-inf", now) for key in sets])
            except Unavailable as error:  # one shard that is down must not stop the others' timers
                failures.append(error)
            else:
                found += [key for key, count in zip(sets, counts, strict=True) if count]
        if len(failures) == len(by_shard):
            raise failures[0]
        return found

    async def claim(self, due_set: str, now: int) -> list[Task]:
        members = await self._database.run("claim_due", [due_set], now, now + LEASE_MS, _TASKS_PER_CLAIM)
        return [Task.of(member) for member in members]

    async def put(self, task: Task, at: int) -> None:
        await self._database.call("ZADD", keys.due(task.name), at, task.member)

    async def drop(self, task: Task) -> None:
        await self._database.call("ZREM", keys.due(task.name), task.member)
