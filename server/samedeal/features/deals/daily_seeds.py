"""Each daily's secret seed, and its grade."""

from cachetools import TTLCache
from sqlalchemy import Column, Date, Integer, Table, Text, select

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.header import Deal
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, text

DAILY_SEEDS = Table(
    "daily_seeds",
    METADATA,
    Column("challenge", Text, primary_key=True),
    Column("date", Date, primary_key=True),
    text("seed"),
    Column("difficulty", Integer, comment="Null for a deal that an earlier version did not check."),
)


class DailySeedStore(Service):
    database: Database
    clock: Clock

    def __post_init__(self) -> None:
        self.known: TTLCache[Daily, tuple[str, int | None]] = TTLCache(maxsize=256, ttl=600)

    async def get(self, daily: Daily) -> tuple[str | None, int | None]:
        """The seed, once it is fixed, and its difficulty, if it was checked."""
        if known := self.known.get(daily):
            return known
        query = select(DAILY_SEEDS).filter_by(challenge=daily.challenge, date=daily.date)
        if row := await self.database.row(query):
            self.known[daily] = (row.seed, row.difficulty)
        return (row.seed, row.difficulty) if row else (None, None)

    async def open_with(self, fingerprint: str) -> Daily | None:
        """Returns the daily that has those cards, unless it has closed."""
        clock = self.clock
        for daily in (clock.daily(challenge, -back) for back in (0, 1) for challenge in CHALLENGES):
            seed = clock.now() < clock.calendar.close_of(daily.date) and (await self.get(daily))[0]
            if seed and fingerprint_of(daily.rules, Deal(seed)) == fingerprint:
                return daily
        return None

    async def fix(self, daily: Daily, seed: str, difficulty: int | None) -> None:
        """The first seed proposed, by any node, stands."""
        insert = self.database.insert_new(DAILY_SEEDS)
        await self.database.execute(insert.values(**daily._asdict(), seed=seed, difficulty=difficulty))
