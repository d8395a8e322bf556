"""Whether Redis has room for anything new."""

from samedeal.store import checks
from samedeal.store.database import Database
from samedeal_protocol.errors import Refusal


class Capacity:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.share_used = 0.0
        self.is_nearly_full = False

    async def measure(self) -> None:
        self.share_used = await checks.share_used(self._database)
        self.is_nearly_full = self.share_used > checks.NEARLY_FULL

    def check(self) -> None:
        """The last room is kept for games under way, and for dailies."""
        if self.is_nearly_full:
            raise Refusal.of("store_nearly_full")
