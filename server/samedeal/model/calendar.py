"""When each daily's day ends: at midnight in the site's zone, apart from the days around a change of zone."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from zoneinfo import ZoneInfo

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
SHORTEST_DAY_MS = 8 * HOUR_MS
LONGEST_DAY_MS = 36 * HOUR_MS
ONE_DAY = datetime.timedelta(days=1)
_TOO_LATE_TO_LENGTHEN_MS = 60_000  # another node may begin tomorrow before it hears of the change


@dataclass(frozen=True)
class Calendar:
    zone: str = "UTC"
    fixed_ends: Mapping[datetime.date, int] = field(default_factory=dict)
    """Of a row of days that leads from the last zone to this one. All earlier days are over."""

    def date_at(self, now: int) -> datetime.date:
        date = datetime.datetime.fromtimestamp(now // 1000, ZoneInfo(self.zone)).date()
        while now >= self.end_of(date):
            date += ONE_DAY
        while now < self.end_of(date - ONE_DAY):
            date -= ONE_DAY
        return date

    def end_of(self, date: datetime.date) -> int:
        if self.fixed_ends and date < (first := min(self.fixed_ends)):
            return self.fixed_ends[first] - (first - date).days * DAY_MS
        return self.fixed_ends.get(date) or _midnight_after(date, self.zone)

    def close_of(self, date: datetime.date) -> int:
        """An hour into the next day, so that a game begun just before midnight can be finished."""
        return self.end_of(date) + HOUR_MS

    def moved_to(self, zone: str, now: int) -> "Calendar":
        """The date never goes back or skips, and today never ends sooner than its players were told."""
        today = self.date_at(now)
        start, promised = self.end_of(today - ONE_DAY), self.end_of(today)
        ends = {today - ONE_DAY: start, today: promised}
        if promised - now > _TOO_LATE_TO_LENGTHEN_MS:
            ends[today] = max(promised, min(_midnight_after(today, zone), start + LONGEST_DAY_MS))
        for date in (today + days * ONE_DAY for days in count(1)):
            start, midnight = ends[date - ONE_DAY], _midnight_after(date, zone)
            ends[date] = min(max(midnight, start + SHORTEST_DAY_MS), start + LONGEST_DAY_MS)
            if ends[date] == midnight:
                break
        return Calendar(zone, ends)


def _midnight_after(date: datetime.date, zone: str) -> int:
    return 1000 * int(datetime.datetime.combine(date + ONE_DAY, datetime.time(), ZoneInfo(zone)).timestamp())


def dates_of_week(date: datetime.date) -> list[datetime.date]:
    monday = date - datetime.timedelta(date.weekday())
    return [monday + datetime.timedelta(days) for days in range(7)]
