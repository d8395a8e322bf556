"""What a daily's result is worth in a club. The database adds it up, since a season can be years long.

A win is worth 100, less a little for each member who won that deal better. Any other result is worth its
share of the cards. A member's best daily of each day counts.
"""

import datetime
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Subquery, case, false, func, or_, select

from samedeal.core.games.past import GAMES
from samedeal.core.wiring import Service
from samedeal.features.leaderboards.store import LISTED
from samedeal.model.club import Club
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.store.database import Database

WIN, LEAST_WIN, FOR_EACH_BETTER_WIN = 100, 80, 4
NEAR_WIN = 60
_HOME_AT_DEAL = {name: Daily(name, datetime.date.min).home_at_deal for name in CHALLENGES}


def is_large(members: Sequence[str], first: datetime.date, last: datetime.date) -> bool:
    """Whether adding those days up may take over a tenth of a second."""
    return len(members) * ((last - first).days + 1) > 10_000


class PointsStore(Service):
    database: Database

    async def results(self, club: Club, members: Sequence[str], date: datetime.date) -> Sequence[Any]:
        """The best first."""
        scored = _scored(club, members, date, date)
        order = (scored.c.points.desc(), scored.c.home.desc(), scored.c.ended_at, scored.c.id)
        return await self.database.rows(select(scored).order_by(*order))

    async def by_day(
        self, club: Club, members: Sequence[str], first: datetime.date, last: datetime.date
    ) -> dict[tuple[str, datetime.date], int]:
        rows = await self.database.rows(select(_days(club, members, first, last)))
        return {(player, date): points for player, date, points in rows}

    async def totals(
        self, club: Club, members: Sequence[str], first: datetime.date, last: datetime.date
    ) -> dict[str, int]:
        days = _days(club, members, first, last)
        query = select(days.c.owner, func.sum(days.c.points)).group_by(days.c.owner)
        rows = await self.database.totals(query, is_long=is_large(members, first, last))
        return {player: int(points) for player, points in rows}


def _days(club: Club, members: Sequence[str], first: datetime.date, last: datetime.date) -> Subquery:
    scored = _scored(club, members, first, last)
    day = scored.c["owner", "date"]
    return select(*day, func.max(scored.c.points).label("points")).group_by(*day).subquery()


def _scored(club: Club, members: Sequence[str], first: datetime.date, last: datetime.date) -> Subquery:
    switches = (*club.time_switches, datetime.date.max)
    untimed = zip(switches[::2], switches[1::2], strict=False)
    is_untimed = or_(false(), *((GAMES.c.date >= since) & (GAMES.c.date < until) for since, until in untimed))
    place = func.rank().over(
        partition_by=tuple(GAMES.c["date", "challenge", "home"]),
        order_by=case((is_untimed, GAMES.c.moves), else_=GAMES.c.elapsed_ms),
    )
    for_win, given = WIN - FOR_EACH_BETTER_WIN * (place - 1), case(_HOME_AT_DEAL, value=GAMES.c.challenge)
    points = case(
        (GAMES.c.home < GAMES.c.goal, 1 + (NEAR_WIN - 1) * (GAMES.c.home - given) // (GAMES.c.goal - given)),
        (for_win > LEAST_WIN, for_win),
        else_=LEAST_WIN,
    )
    results = LISTED.add_columns(*GAMES.c["date", "challenge", "ended_at"], points.label("points"))
    return results.where(GAMES.c.owner.in_(members), GAMES.c.date.between(first, last)).subquery()
