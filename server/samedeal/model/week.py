"""Weekly standings, from the places of Monday to Sunday."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from samedeal.model.result import ranks

SCORING_PLACES = 1000
# 100, 79, 69, 63, 58 and on down to 10: steep enough for five players, and long enough for thousands.
_POINTS = [round(100 / place ** (1 / 3)) for place in range(1, SCORING_PLACES + 1)]


class Standing(NamedTuple):
    player: str
    rank: int
    points: int
    days: list[int]
    dropped: int | None
    """The day that does not count, for a player who scored on all seven."""


def points_for(place: int | None) -> int:
    return _POINTS[place - 1] if place and place <= SCORING_PLACES else 0


def dates_of_week(date: datetime.date) -> list[datetime.date]:
    monday = date - datetime.timedelta(date.weekday())
    return [monday + datetime.timedelta(days) for days in range(7)]


def standings(places_by_day: Sequence[Mapping[str, int]]) -> list[Standing]:
    weeks: dict[str, list[int]] = defaultdict(lambda: [0] * 7)
    for day, places in enumerate(places_by_day):
        for player, place in places.items():
            weeks[player][day] = points_for(place)
    totals = sorted((min(days) - sum(days), player) for player, days in weeks.items())
    return [
        Standing(player, rank, -total, weeks[player], _dropped(weeks[player]))
        for (total, player), rank in zip(totals, ranks([total for total, _ in totals]), strict=True)
    ]


def _dropped(days: list[int]) -> int | None:
    return days.index(min(days)) if all(days) else None
