"""Secret seeds that were won without peeking, by challenge and difficulty, and the lease on making more."""

from samedeal.core.wiring import NodeId, Service
from samedeal.model.daily import DIFFICULTIES
from samedeal.store.buckets import tag
from samedeal.store.redis_client import Redis
from samedeal_protocol.fields import ChallengeName

LEASE_KEY = "{samedeal}:dealer"
_LEASE_MS = 60_000


def pool_key(challenge: str, grade: int) -> str:
    return f"{tag(challenge)}:pool:{challenge}:{grade}"


class DealPool(Service):
    redis: Redis
    node: NodeId

    async def sizes(self, challenge: ChallengeName) -> dict[int, int]:
        counts = await self.redis.call_each([("HLEN", pool_key(challenge, grade)) for grade in DIFFICULTIES])
        return dict(zip(DIFFICULTIES, counts, strict=True))

    async def add(self, challenge: ChallengeName, difficulty: int, seed: str) -> None:
        await self.redis.call("HSET", pool_key(challenge, difficulty), seed, 1)

    async def take(self, challenge: ChallengeName, difficulty: int) -> str | None:
        """No seed is handed out twice."""
        key = pool_key(challenge, difficulty)
        while seed := await self.redis.call("HRANDFIELD", key):
            if await self.redis.call("HDEL", key, seed):
                return str(seed.decode())
        return None

    async def hold_lease(self) -> bool:
        """Whether this node is the one that makes deals for now. That only saves work."""
        return bool(await self.redis.run("lease", [LEASE_KEY], self.node, _LEASE_MS))
