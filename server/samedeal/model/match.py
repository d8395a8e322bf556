"""Who meets whom: in the lobby of a rated race, and in a match that is played at different times."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.model.race import COUNTDOWN_MS, GATHERING_MS, Race, RaceState
from samedeal.model.rating import Rating

MOST_RACERS = 5
TIME_LIMIT_S = 600
ANSWERED_WITHIN_MS = 7 * DAY_MS
ANYONE = 1_000_000
_ANYONE_AFTER_MS = 8_000  # before the page offers a bot
_LAST_CALL_MS = 500


def reach(waited_ms: int) -> int:
    """How many rating points away a rival may be."""
    return ANYONE if waited_ms >= _ANYONE_AFTER_MS else 200 + waited_ms // 20


class Waiting(NamedTuple):
    """A match whose first game has ended, and which nobody has answered."""

    match: str
    player: str
    points: int
    since: int


def best_to_answer(waiting: Iterable[Waiting], points: int, now: int) -> Waiting | None:
    """The nearest in rating, and of those the oldest. Its reach grows, so that none is left to expire."""
    in_reach = (one for one in waiting if abs(one.points - points) <= 400 + 50 * (now - one.since) // HOUR_MS)
    return min(in_reach, key=lambda one: (abs(one.points - points), one.since), default=None)


def full_tables(points: Sequence[int]) -> list[range]:
    """Of players who come together, in the order of their ratings: those who fill a race among themselves."""
    tables, first = [], 0
    while first + MOST_RACERS <= len(points):
        if points[first + MOST_RACERS - 1] - points[first] <= reach(0):
            tables.append(range(first, first + MOST_RACERS))
            first += MOST_RACERS
        else:
            first += 1
    return tables


def takes_more(race: Race, now: int) -> bool:
    return (
        race.is_matching and bool(race.seats) and (race.due_at is None or now < race.due_at - _LAST_CALL_MS)
    )


def seating(race: Race, player: str, game: str, rating: Rating, now: int) -> Race:
    if player in race.seats:
        return race
    race = replace(race, seats=race.seats | {player: game}, ratings=race.ratings | {player: rating})
    if len(race.seats) == MOST_RACERS:
        return race.counting_down(now)
    if len(race.seats) == 2:
        return replace(race, starts_at=now + GATHERING_MS + COUNTDOWN_MS)
    return race


def gathered(state: RaceState, now: int) -> Race:
    """Starts with those who are still connected, if they are enough."""
    race = state.race
    assert race.due_at is not None
    began = race.due_at - GATHERING_MS
    race = race.without(*(player for player in race.seats if not state.seen_since(player, began)))
    return race.counting_down(now) if len(race.seats) > 1 else race
