"""Counts for each address and hour, shared by all nodes."""

from samedeal.model.daily import HOUR_MS
from samedeal.store import keys
from samedeal.store.database import Database


class Counters:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, kind: str, address: str, now: int) -> int:
        return int(await self._database.run("count", [keys.counter(kind, address, now // HOUR_MS)], HOUR_MS))

    async def get(self, kind: str, address: str, now: int) -> int:
        return int(await self._database.call("GET", keys.counter(kind, address, now // HOUR_MS)) or 0)
