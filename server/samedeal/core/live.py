"""The games and races that were active of late. Readers check each entry, since it may have ended."""

from collections.abc import Mapping
from typing import Literal

from samedeal.core.wiring import Service
from samedeal.store.driver import Argument
from samedeal.store.redis_client import Redis

KEPT = 200
Kind = Literal["game", "race"]
_SETS = {"game": "{live}:games", "race": "{live}:races"}


class LiveStore(Service):
    redis: Redis

    async def note(self, kind: Kind, liveliness: Mapping[str, int]) -> None:
        pairs: list[Argument] = [part for name, score in liveliness.items() for part in (score, name)]
        if pairs:
            key = _SETS[kind]
            await self.redis.call_each([("ZADD", key, *pairs), ("ZREMRANGEBYRANK", key, 0, -KEPT - 1)])

    async def remove(self, kind: Kind, *names: str) -> None:
        if names:
            await self.redis.call("ZREM", _SETS[kind], *names)

    async def liveliest(self, kind: Kind, at_least: int, limit: int) -> list[str]:
        names = await self.redis.call("ZREVRANGEBYSCORE", _SETS[kind], "+inf", at_least, "LIMIT", 0, limit)
        return [name.decode() for name in names]
