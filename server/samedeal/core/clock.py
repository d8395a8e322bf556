"""The time and the date, as every node sees them. The time is Redis's, and the calendar the database's."""

import datetime

from pydantic import TypeAdapter

from samedeal.model.calendar import Calendar
from samedeal.model.daily import Daily
from samedeal.store import clock
from samedeal.store.redis_client import Redis
from samedeal.store.site import Site
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

CALENDAR = TypeAdapter(Calendar)


class Clock:
    def __init__(self, redis: Redis, site: Site, source: clock.Clock | None) -> None:
        self._site = site
        self._source = source or clock.RedisClock(redis)
        self.is_injected = source is not None
        self.now = self._source.now
        self.steady = source.now if source else clock.monotonic_ms
        """Milliseconds that never step, for allowances and caches."""
        self.calendar = Calendar()

    def today(self) -> datetime.date:
        return self.calendar.date_at(self.now())

    def not_ahead(self, date: datetime.date | None) -> datetime.date:
        """The date that a request names, or else today."""
        today = self.today()
        if date and date > today:
            raise Refusal.of("future_date", date=str(date), today=str(today)).about("date")
        return date or today

    def daily(self, challenge: ChallengeName, days_on: int = 0) -> Daily:
        return Daily(challenge, self.today() + datetime.timedelta(days_on))

    async def synchronise(self) -> None:
        await self._source.synchronise()

    async def read_calendar(self) -> Calendar:
        stored = await self._site.get("calendar")
        self.calendar = CALENDAR.validate_json(stored) if stored else Calendar()
        return self.calendar

    async def write_calendar(self, calendar: Calendar) -> None:
        await self._site.set("calendar", CALENDAR.dump_json(calendar).decode())
        self.calendar = calendar
