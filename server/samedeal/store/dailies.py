"""Each daily's secret seed, and each player's claim on their one attempt."""

from samedeal.model.daily import DAY_MS, Daily
from samedeal.model.header import Header
from samedeal.store import keys, records
from samedeal.store.database import Database

_CLAIM_LASTS_MS = 2 * DAY_MS  # past the daily's close


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def seed(self, daily: Daily) -> str | None:
        seed = await self._database.call("GET", keys.seed(daily))
        return None if seed is None else str(seed.decode())

    async def seed_or(self, daily: Daily, proposed: str) -> str:
        """The daily's seed. The first one proposed, by any node, stands."""
        return await self.seed(daily) or (await self._first(keys.seed(daily), proposed.encode())).decode()

    async def attempt(self, player: str, daily: Daily) -> Header | None:
        record = await self._database.call("GET", keys.attempt(player, daily))
        return None if record is None else records.read_header(record)

    async def claim(self, header: Header) -> Header:
        """The header of the player's attempt: this one, or one claimed before.

        The claim and the game lie in different buckets. Because the claim is the whole header, whoever
        finds it can create the game, and a crash between the two loses nothing.
        """
        assert header.deal.daily is not None
        key = keys.attempt(header.owner, header.deal.daily)
        return records.read_header(
            await self._first(key, records.write_header(header), "PX", _CLAIM_LASTS_MS)
        )

    async def _first(self, key: str, value: bytes, *expiry: str | int) -> bytes:
        earlier: bytes | None = await self._database.call("SET", key, value, "NX", "GET", *expiry)
        return earlier or value
