"""The rated lobbies that wait for players, by rating. Entries are hints: whoever finds one checks it."""

from typing import NamedTuple

from samedeal.store import keys
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName


class Queue(NamedTuple):
    challenge: ChallengeName
    for_bots: bool


class Queues:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def nearest(self, queue: Queue, points: int, reach: int, own: str | None) -> str | None:
        """If none is in reach, `own` is queued in the same step, so two who come together always meet."""
        code = await self._database.run("nearest_lobby", [keys.queue(*queue)], points, reach, own or "")
        return code.decode() if code else None

    async def remove(self, queue: Queue, code: str) -> None:
        await self._database.call("ZREM", keys.queue(*queue), code)
