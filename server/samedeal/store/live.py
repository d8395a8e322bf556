"""The sets of games and races that were lively of late. They are hints: readers check each entry."""

from collections.abc import Mapping

from samedeal.store import keys
from samedeal.store.database import Database
from samedeal.store.due import Kind
from samedeal.store.lane import Argument

KEPT = 200
_SETS = {"game": keys.LIVE_GAMES, "race": keys.LIVE_RACES}


class LiveSets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def note(self, kind: Kind, liveliness: Mapping[str, int]) -> None:
        pairs: list[Argument] = [part for name, score in liveliness.items() for part in (score, name)]
        if pairs:
            key = _SETS[kind]
            await self._database.call_each([("ZADD", key, *pairs), ("ZREMRANGEBYRANK", key, 0, -KEPT - 1)])

    async def remove(self, kind: Kind, *names: str) -> None:
        if names:
            await self._database.call("ZREM", _SETS[kind], *names)

    async def liveliest(self, kind: Kind, at_least: int, limit: int) -> list[str]:
        names = await self._database.call(
            "ZREVRANGEBYSCORE", _SETS[kind], "+inf", at_least, "LIMIT", 0, limit
        )
        return [name.decode() for name in names]
