"""A player's wishes, and the times that follow from them in their own zone."""

import datetime
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

from samedeal.model.calendar import ONE_DAY
from samedeal_protocol.fields import WAKING_HOURS, PushKind


class Wishes(NamedTuple):
    time_zone: str
    hour: int = 18
    kinds: tuple[PushKind, ...] = get_args(PushKind)

    def next_reminder(self, now: int) -> int:
        return self._next(self.hour, now)

    def awake_from(self, now: int) -> int:
        """Now, or else the end of the night."""
        return now if self._local(now).hour in WAKING_HOURS else self._next(WAKING_HOURS[0], now)

    def date_at(self, now: int) -> datetime.date:
        return self._local(now).date()

    def _local(self, now: int) -> datetime.datetime:
        return datetime.datetime.fromtimestamp(now // 1000, ZoneInfo(self.time_zone))

    def _next(self, hour: int, now: int) -> int:
        today = self._local(now).replace(hour=hour, minute=0, second=0)
        return next(at for day in (today, today + ONE_DAY) if (at := 1000 * int(day.timestamp())) > now)
