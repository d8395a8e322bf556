"""Who is in the middle of a game that locks its deal. See `Contest.locks_deal`."""

from collections.abc import Sequence
from hashlib import sha256

from samedeal.core.games.contests import Contests
from samedeal.core.wiring import Service
from samedeal.model.header import Deal, Header
from samedeal.rules.deal import folded_seed
from samedeal.store.buckets import key_of
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention

_WORTH_ASKING_FIRST = 20  # players


def _key(deal: Deal) -> str:
    cards = " ".join(deal.deck) if deal.seed is None else folded_seed(deal.seed)
    return key_of("deal", sha256(f"lock:{cards}".encode()).hexdigest()[:32])


class DealLocks(Service):
    redis: Redis
    retention: Retention
    contests: Contests

    async def take(self, header: Header) -> None:
        await self._set(header, self.retention.open_ms)

    async def release(self, header: Header) -> None:
        await self._set(header, "")

    async def held(self, deal: Deal, players: Sequence[str]) -> list[str]:
        """The games of `players` that took a lock. Some may have expired since."""
        key = _key(deal)
        if not players or (len(players) >= _WORTH_ASKING_FIRST and not await self.redis.call("EXISTS", key)):
            return []
        found = await self.redis.call("HMGET", key, *players)
        return [game for games in found if games for game in games.decode().split()]

    async def _set(self, header: Header, keep_ms: int | str) -> None:
        if self.contests.of(header).locks_deal(header):
            await self.redis.run("lock_deal", [_key(header.deal)], header.owner, header.id, keep_ms)
