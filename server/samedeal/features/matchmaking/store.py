"""The rated lobbies that wait for players, by rating. Whoever finds one checks that it still does."""

from typing import NamedTuple

from samedeal.core.wiring import Service
from samedeal.store.buckets import tag
from samedeal.store.redis_client import Redis
from samedeal_protocol.fields import ChallengeName


def queue_key(challenge: str, for_bots: bool) -> str:
    return f"{tag(challenge)}:queue:{challenge}:{'bots' if for_bots else 'people'}"


class Queue(NamedTuple):
    challenge: ChallengeName
    for_bots: bool


class QueueStore(Service):
    redis: Redis

    async def nearest(self, queue: Queue, points: int, reach: int, own: str | None) -> str | None:
        """If none is in reach, `own` is queued in the same step, so two who come together always meet."""
        code = await self.redis.run("nearest_lobby", [queue_key(*queue)], points, reach, own or "")
        return code.decode() if code else None

    async def add(self, queue: Queue, code: str, points: int) -> None:
        await self.redis.call("ZADD", queue_key(*queue), points, code)

    async def remove(self, queue: Queue, code: str) -> None:
        await self.redis.call("ZREM", queue_key(*queue), code)
