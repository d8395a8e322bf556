"""Whether Redis and the database's disk have room for anything new."""

import shutil

from samedeal.core import allowances
from samedeal.core.allowances import GAME_BYTES
from samedeal.core.wiring import Service
from samedeal.store import checks
from samedeal.store.database import Database
from samedeal.store.errors import DatabaseUnavailable
from samedeal.store.redis_client import Redis
from samedeal_protocol.errors import Refusal

_LEAST_FREE_BYTES = 500_000_000
_LEAST_FREE_SHARE = 0.05


class Capacity(Service):
    redis: Redis
    database: Database

    def __post_init__(self) -> None:
        self.share_used = 0.0
        self.is_nearly_full = False

    async def measure(self) -> None:
        self.share_used = await checks.share_used(self.redis)
        self.is_nearly_full = self.share_used > checks.NEARLY_FULL or self._is_disk_nearly_full()

    def take(self, size: int = GAME_BYTES) -> None:
        """Counts what a request is about to store against its address, or refuses it.

        The last room is kept for games under way, and for dailies.
        """
        if fault := self.database.write_fault:  # Their results would only pile up in Redis.
            raise DatabaseUnavailable(fault)
        if self.is_nearly_full:
            raise Refusal.of("store_nearly_full")
        allowances.store(size)

    def _is_disk_nearly_full(self) -> bool:
        if self.database.file is None:  # PostgreSQL does not tell its clients.
            return False
        disk = shutil.disk_usage(self.database.file.parent)
        return disk.free < min(_LEAST_FREE_BYTES, _LEAST_FREE_SHARE * disk.total)
