"""Each day's points. A finished day's are stored when they are first wanted, and then stand."""

import datetime
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence

from pydantic import TypeAdapter
from sqlalchemy import Column, Date, ForeignKey, Table, Text, delete, func, select

from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import MEMBERSHIPS, ClubStore
from samedeal.features.seasons.points import Rule, players_by_points
from samedeal.model.calendar import ONE_DAY, Calendar, dates_of_week
from samedeal.model.club import Club, members_at
from samedeal.model.game import Game
from samedeal.model.month import last_of_month
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id

DAY_POINTS = Table(
    "day_points",
    METADATA,
    Column("holder", Id, primary_key=True, comment="A club's id, or empty for the whole site."),
    Column("date", Date, primary_key=True),
    Column("club", Id, ForeignKey("clubs.id", ondelete="CASCADE"), index=True),
    Column("points", Text, nullable=False),
)
DayPoints = dict[int, str]
"""For each number of points, the ids of those who had it, with spaces between them."""

_POINTS = TypeAdapter(DayPoints)
_SITE = ""
_SETTLING_MS = 600_000
"""A day is stored this long after its close, by when the attempts that were left open have come in."""
_DAYS_AT_ONCE = 31  # for a club; the whole site's go one by one


class DailyPoints(Service):
    database: Database
    clubs: ClubStore
    clock: Clock

    async def rules(
        self, club: Club | None, dates: Sequence[datetime.date], is_for_month: bool = False
    ) -> list[Rule]:
        """A day is scored among those who were members as it closed."""
        if club is None:
            return [Rule() for _ in dates]
        memberships, rules, close_of = await self.clubs.memberships(club.id), [], self.clock.calendar.close_of
        for date in dates:
            moment = close_of(date)
            if is_old := self._has_old_rule(club, date):
                # Format 3 went by the members at the close of the table's own week or month.
                last = last_of_month(date) if is_for_month else dates_of_week(date)[-1]
                moment = max(moment, min(close_of(last), club.old_rule_until or 0))
            members = club.members if self.clock.now() < moment else members_at(memberships, moment)
            rules.append(Rule(members, club.time_counts_on(date), is_spread=not is_old))
        return rules

    async def between(
        self, club: Club | None, first: datetime.date, last: datetime.date, is_for_month: bool
    ) -> AsyncIterator[tuple[datetime.date, DayPoints]]:
        """In no order, and only from the site's first daily until today."""
        earliest = await self.database.value(select(func.min(GAMES.c.date)).where(GAMES.c.date.is_not(None)))
        first, last = max(first, earliest or last), min(last, self.clock.today())
        if club:
            first = max(first, first_day_of(club, self.clock.calendar))
        dates = [first + datetime.timedelta(days) for days in range((last - first).days + 1)]
        holder, size = (club.id, _DAYS_AT_ONCE) if club else (_SITE, 1)
        for start in range(0, len(dates), size):
            found = await self._stored(holder, some := dates[start : start + size])
            if club and is_for_month:
                found |= await self._work_out(
                    club, [one for one in some if self._has_old_rule(club, one)], True
                )
            settled = [date for date in some if date not in found and self._is_settled(date)]
            if settled and not self.database.write_fault:
                found |= await self._store(club, holder, settled)
            found |= await self._work_out(club, [date for date in some if date not in found])
            for day in found.items():
                yield day

    async def forget(self, player: str, date: datetime.date | None = None) -> None:
        """Has that day of theirs, or every one, worked out again. Call it in the change's transaction."""
        played = select(GAMES.c.date).where(
            GAMES.c.owner == player, GAMES.c.date == date if date else GAMES.c.date.is_not(None)
        )
        if await self.database.value(played.limit(1)):
            clubs = await self.database.values(select(MEMBERSHIPS.c.club).filter_by(player=player))
            async with self.database.transaction(*map(_lock_of, holders := [_SITE, *clubs])):
                theirs = DAY_POINTS.c.holder.in_(holders) & DAY_POINTS.c.date.in_(played)
                await self.database.execute(delete(DAY_POINTS).where(theirs))

    async def note_late_result(self, game: Game) -> None:
        """After an outage, a result can reach the database when its day may be stored already."""
        daily = game.header.daily or game.header.retries
        closes_at = daily and self.clock.calendar.close_of(daily.date)
        if daily and closes_at and game.last_at <= closes_at < self.clock.now() - _SETTLING_MS // 2:
            await self.forget(game.header.owner, daily.date)

    def _has_old_rule(self, club: Club, date: datetime.date) -> bool:
        return (
            club.old_rule_until is not None
            and self.clock.calendar.end_of(date - ONE_DAY) < club.old_rule_until
        )

    def _is_settled(self, date: datetime.date) -> bool:
        return self.clock.now() >= self.clock.calendar.close_of(date) + _SETTLING_MS

    async def _stored(self, holder: str, dates: Sequence[datetime.date]) -> dict[datetime.date, DayPoints]:
        query = select(*DAY_POINTS.c["date", "points"]).filter_by(holder=holder)
        rows = await self.database.rows(query.where(DAY_POINTS.c.date.in_(dates)))
        return {date: _POINTS.validate_json(points) for date, points in rows}

    async def _store(
        self, club: Club | None, holder: str, dates: Sequence[datetime.date]
    ) -> dict[datetime.date, DayPoints]:
        """Under the lock, so that a ruling cannot come between reading the results and storing the points."""
        async with self.database.transaction(_lock_of(holder), is_long=True):
            found = await self._stored(holder, dates)
            new = await self._work_out(club, [date for date in dates if date not in found])
            rows = [
                {"holder": holder, "date": date, "club": holder or None}
                | {"points": _POINTS.dump_json(points).decode()}
                for date, points in new.items()
            ]
            await self.database.execute_each(DAY_POINTS.insert(), rows)
        return found | new

    async def _work_out(
        self, club: Club | None, dates: Sequence[datetime.date], is_for_month: bool = False
    ) -> dict[datetime.date, DayPoints]:
        if not dates:
            return {}
        found: dict[datetime.date, DayPoints] = {date: {} for date in dates}
        alike: dict[Rule, list[datetime.date]] = defaultdict(list)
        for date, rule in zip(dates, await self.rules(club, dates, is_for_month), strict=True):
            alike[rule].append(date)
        for rule, some in alike.items():
            rows = await self.database.totals(players_by_points(rule, some), is_long=club is None)
            for date, points, players in rows:
                found[date][points] = players
        return found


def first_day_of(club: Club, calendar: Calendar) -> datetime.date:
    """All time holds the club's first week and its first month whole."""
    founded = calendar.date_at(club.founded_at)
    return min(dates_of_week(founded)[0], founded.replace(day=1))


def _lock_of(holder: str) -> str:
    return f"points {holder}"
