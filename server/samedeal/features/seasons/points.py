"""What a daily's result is worth, in a club's table and in the site's.

A win is worth 100, less a little for each who won that deal better. A win after going back is worth 70, and
any other result its share of the cards. A player's best daily of each day counts.
"""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Executable, Select, case, func, literal, select

from samedeal.core.games.past import GAMES
from samedeal.features.leaderboards.store import STANDING
from samedeal.model.daily import CHALLENGES, Daily

WIN, LEAST_WIN, COMEBACK, NEAR_WIN = 100, 80, 70, 60
_FEWEST_STEPS = 5
"""From the best win to the least. So a better win costs 4 points, or less where more than six have won."""
_HOME_AT_DEAL = {name: Daily(name, datetime.date.min).home_at_deal for name in CHALLENGES}

SCORING = STANDING.where(GAMES.c.has_moved | GAMES.c.came_back)


class Rule(NamedTuple):
    members: tuple[str, ...] | None = None
    """None is everyone."""
    time_counts: bool = True
    is_spread: bool = True
    """Otherwise each better win costs 4 points however many have won, as it did in format 3."""


def results(rule: Rule, dates: Sequence[datetime.date]) -> Select[Any]:
    """Each result of those days, with its `points`."""
    equals = tuple(GAMES.c["date", "challenge", "home"])
    measure = GAMES.c.elapsed_ms if rule.time_counts else GAMES.c.moves
    better = func.rank().over(partition_by=equals, order_by=measure) - 1
    rivals = func.count().over(partition_by=equals) - 1 if rule.is_spread else literal(0)
    query = SCORING.add_columns(
        *GAMES.c["date", "challenge", "ended_at", "came_back"], better.label("better"), rivals.label("rivals")
    ).where(GAMES.c.date.in_(dates))
    one = (query if rule.members is None else query.where(GAMES.c.owner.in_(rule.members))).subquery().c

    steps = case((one.rivals > _FEWEST_STEPS, one.rivals), else_=_FEWEST_STEPS)
    for_win = WIN - ((WIN - LEAST_WIN) * one.better + steps // 2) // steps
    given = case(_HOME_AT_DEAL, value=one.challenge)
    points = case(
        (one.home == one.goal, case((for_win > LEAST_WIN, for_win), else_=LEAST_WIN)),
        (one.came_back, COMEBACK),
        else_=1 + (NEAR_WIN - 1) * (one.home - given) // (one.goal - given),
    )
    return select(*one, points.label("points"))


def players_by_points(rule: Rule, dates: Sequence[datetime.date]) -> Executable:
    """A date, some points, and the ids of all who had them. So a day has at most 100 rows on any site."""
    scored = results(rule, dates).subquery().c
    day = scored["date", "owner"]
    best = select(*day, func.max(scored.points).label("points")).group_by(*day).subquery().c
    return select(best.date, best.points, func.aggregate_strings(best.owner, " ")).group_by(
        best.date, best.points
    )
