"""A month to complete: the days on which a daily was won, and the trophy that they earn."""

import datetime
from calendar import monthrange
from collections import Counter

from samedeal.model.calendar import Calendar
from samedeal.model.history import Days
from samedeal_protocol import answers

_DAYS_FOR: dict[answers.Trophy, int] = {"bronze": 10, "silver": 20}


def last_of_month(date: datetime.date) -> datetime.date:
    return date.replace(day=monthrange(date.year, date.month)[1])


def may_be_made_up(date: datetime.date, now: int, calendar: Calendar) -> bool:
    """Until its month's last day has closed."""
    return now < calendar.close_of(last_of_month(date))


def month_view(date: datetime.date, won: Days, made_up: Days, now: int, calendar: Calendar) -> answers.Month:
    dates = [date.replace(day=day + 1) for day in range(last_of_month(date).day)]
    today = calendar.date_at(now)
    marked = [one for one in dates if won.has(one) or made_up.has(one)]
    ahead = [(trophy, days) for trophy, days in _levels(date).items() if days > len(marked)]
    return {
        "first": str(dates[0]),
        "days": len(dates),
        "won": [one.day for one in marked],
        "made_up": [one.day for one in marked if not won.has(one)],
        "trophy": _trophy(date, len(marked)),
        "next_trophy": ahead[0][0] if ahead else None,
        "to_go": ahead[0][1] - len(marked) if ahead else 0,
        "days_left": sum(one >= today and one not in marked for one in dates),
        "is_open": may_be_made_up(date, now, calendar),
    }


def trophies(won: Days, made_up: Days) -> list[answers.PastTrophy]:
    """Newest first."""
    months = Counter(date.replace(day=1) for date in {*won.dates(), *made_up.dates()})
    return [
        {"first": str(first), "trophy": trophy}
        for first in sorted(months, reverse=True)
        if (trophy := _trophy(first, months[first]))
    ]


def _levels(date: datetime.date) -> dict[answers.Trophy, int]:
    return {**_DAYS_FOR, "gold": last_of_month(date).day}


def _trophy(date: datetime.date, days_won: int) -> answers.Trophy | None:
    return next((trophy for trophy, days in reversed(_levels(date).items()) if days_won >= days), None)
