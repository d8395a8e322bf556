"""Which players have come from one network of late. It is only ever shown to a moderator, and holds nobody.

The database has a keyed hash of each address. The key is in Redis and in no backup, so that neither the
database nor a backup gives an address back to someone who tries them all.
"""

import hmac
import secrets

from cachetools import TTLCache
from sqlalchemy import Column, Select, Table, delete, select

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.tables import METADATA, Id, number, reference

NETWORKS = Table(
    "networks",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column("network", Id, primary_key=True, index=True),
    number("seen_at"),
)
KEPT_MS = 3 * DAY_MS
WRITTEN_EVERY_S = 2
_SECRET_KEY = "{samedeal}:network-secret"
_NOTED_EVERY_MS = 6 * HOUR_MS


def neighbours_of(player: str) -> Select[str]:
    mine = select(NETWORKS.c.network).where(NETWORKS.c.player == player)
    return select(NETWORKS.c.player).where(NETWORKS.c.network.in_(mine), NETWORKS.c.player != player)


class Networks(Service):
    redis: Redis
    database: Database
    players: PlayerStore
    sockets: PlayerSockets
    clock: Clock

    def __post_init__(self) -> None:
        self._noted = TTLCache[tuple[str, str], None, int](50_000, _NOTED_EVERY_MS, timer=self.clock.steady)
        self._unwritten: set[tuple[str, str]] = set()

    async def note(self, caller: Caller) -> None:
        """A hello does not wait for the database."""
        if (visit := (caller.player, caller.address)) not in self._noted:
            self._noted[visit] = None
            self._unwritten.add(visit)

    async def flush(self) -> None:
        if not (visits := sorted(self._unwritten)):
            return
        proposed = secrets.token_bytes(32)
        secret = await self.redis.call("SET", _SECRET_KEY, proposed, "NX", "GET") or proposed
        async with self.database.transaction():
            accounts = await self.players.accounts(player for player, _ in visits)
            rows = [
                {"player": player, "network": _hash(secret, address), "seen_at": self.clock.now()}
                for player, address in visits
                if accounts[player].exists
            ]
            await self.database.execute_each(self.database.upsert(NETWORKS), rows)
        self._unwritten.difference_update(visits)

    async def expire(self) -> None:
        for caller in self.sockets:
            await self.note(caller)
        await self.database.execute(delete(NETWORKS).where(NETWORKS.c.seen_at <= self.clock.now() - KEPT_MS))

    async def latest_neighbours(self, player: str, limit: int) -> set[str]:
        query = neighbours_of(player).order_by(NETWORKS.c.seen_at.desc())
        return set(await self.database.values(query.limit(limit)))


def _hash(secret: bytes, address: str) -> str:
    return hmac.digest(secret, address.encode(), "sha256").hex()[:20]
