"""Each daily's secret seed, and each player's claim on their one attempt."""

from samedeal.model.daily import DAY_MS, Daily
from samedeal.model.header import Header
from samedeal.store import claims, keys
from samedeal.store.database import Database

_CLAIM_LASTS_MS = 2 * DAY_MS  # past the daily's close


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def deal(self, daily: Daily) -> tuple[str | None, int | None]:
        """The seed, once it is fixed, and its difficulty, if it was checked."""
        seed, difficulty = await self._database.call("MGET", keys.seed(daily), keys.difficulty(daily))
        return seed and seed.decode(), difficulty and int(difficulty)

    async def fix(self, daily: Daily, seed: str, difficulty: int | None) -> None:
        """The first seed proposed, by any node, stands."""
        await self._database.run(
            "claim_daily", [keys.seed(daily), keys.difficulty(daily)], seed, difficulty or ""
        )

    async def attempt(self, player: str, daily: Daily) -> Header | None:
        return await claims.read(self._database, keys.attempt(player, daily))

    async def claim(self, header: Header) -> Header:
        """The header of the player's attempt: this one, or one claimed before."""
        assert header.deal.daily is not None
        key = keys.attempt(header.owner, header.deal.daily)
        return await claims.make(self._database, key, header, _CLAIM_LASTS_MS)

    async def erase_claim(self, player: str, daily: Daily) -> None:
        await self._database.call("DEL", keys.attempt(player, daily))
