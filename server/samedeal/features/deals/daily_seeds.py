"""Each daily's secret seed, and its grade."""

from samedeal.model.daily import Daily
from samedeal.store.buckets import tag
from samedeal.store.database import Database


def daily_key(daily: Daily, part: str) -> str:
    name = f"{daily.challenge}:{daily.date}"
    return f"{tag(name)}:daily:{name}:{part}"


class DailySeedStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, daily: Daily) -> tuple[str | None, int | None]:
        """The seed, once it is fixed, and its difficulty, if it was checked."""
        seed, difficulty = await self._database.call("MGET", *_keys(daily))
        return seed and seed.decode(), difficulty and int(difficulty)

    async def fix(self, daily: Daily, seed: str, difficulty: int) -> None:
        """The first seed proposed, by any node, stands."""
        await self._database.run("fix_daily_seed", _keys(daily), seed, difficulty)


def _keys(daily: Daily) -> list[str]:
    return [daily_key(daily, "seed"), daily_key(daily, "difficulty")]
