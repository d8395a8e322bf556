"""A player's ranked dailies, and the streaks that they make."""

import datetime
from collections.abc import Mapping, Set
from typing import Literal, NamedTuple

from samedeal.model.daily import Daily
from samedeal.model.result import Result

Withheld = Literal["too_fast", "hidden"]
_DAY = datetime.timedelta(days=1)


class Attempt(NamedTuple):
    game: str
    result: Result
    withheld: Withheld | None = None
    """Why it is not on the board."""


class Streaks(NamedTuple):
    current: int
    best: int


def streaks(history: Mapping[Daily, Attempt], today: datetime.date) -> Streaks:
    """A streak stands until the end of the first day without a win."""
    won = {daily.date for daily, one in history.items() if one.result.won and one.withheld != "hidden"}
    return streaks_of(won, today)


def streaks_of(days: Set[datetime.date], today: datetime.date) -> Streaks:
    lengths: dict[datetime.date, int] = {}
    for date in sorted(days):
        lengths[date] = lengths.get(date - _DAY, 0) + 1
    return Streaks(lengths.get(today) or lengths.get(today - _DAY, 0), max(lengths.values(), default=0))
