"""The time and the date, as every node sees them. Both come from Redis."""

import datetime

from pydantic import TypeAdapter

from samedeal.model.calendar import Calendar
from samedeal.model.daily import Daily
from samedeal.store import clock
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName

CALENDAR_KEY = "{b0}:calendar"
_CALENDAR = TypeAdapter(Calendar)


class Clock:
    def __init__(self, database: Database, source: clock.Clock | None) -> None:
        self._database = database
        self._source = source or clock.RedisClock(database)
        self.is_injected = source is not None
        self.now = self._source.now
        self.steady = source.now if source else clock.monotonic_ms
        """Milliseconds that never step, for allowances and caches."""
        self.calendar = Calendar()
        self._stored = b""

    def today(self) -> datetime.date:
        return self.calendar.date_at(self.now())

    def daily(self, challenge: ChallengeName, days_on: int = 0) -> Daily:
        return Daily(challenge, self.today() + datetime.timedelta(days_on))

    async def synchronise(self) -> None:
        await self._source.synchronise()
        self._stored = await self._database.call("GET", CALENDAR_KEY) or b""
        if self._stored:
            self.calendar = _CALENDAR.validate_json(self._stored)

    async def propose(self, calendar: Calendar) -> None:
        """Replaces the calendar, unless another node has done so since this one read it."""
        await self._database.run("swap", [CALENDAR_KEY], self._stored, _CALENDAR.dump_json(calendar))
        await self.synchronise()
