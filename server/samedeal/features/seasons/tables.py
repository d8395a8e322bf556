"""Adds days up into a table. A large one is added up in small steps, and kept for a while."""

import asyncio
import datetime
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from cachetools import TLRUCache

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.seasons.days import DailyPoints
from samedeal.model.club import Club
from samedeal.store.shared_tasks import SharedTasks

_LARGE = 50  # players
_FRESH_MS, _STALE_MS = 10_000, 30_000
_REST_FOR_EACH_MS = 10
"""A table that takes long is kept longer, so that adding it up takes a small part of the node's time."""
_PLAYERS_KEPT = 500_000
_PLAYERS_AT_ONCE = 5_000


class Span(NamedTuple):
    first: datetime.date
    last: datetime.date
    is_month: bool = False


class Row(NamedTuple):
    rank: int
    player: str
    days: bytearray
    """The points of each."""


@dataclass(frozen=True)
class Table:
    days: dict[str, bytearray]
    by_total: dict[int, list[str]]
    """The highest first."""
    fresh_until: int

    def rows(self, offset: int, limit: int) -> list[Row]:
        def from_offset() -> Iterator[Row]:
            ahead = 0
            for players in self.by_total.values():
                if ahead + len(players) > offset:
                    for player in sorted(players)[max(0, offset - ahead) :]:
                        yield Row(ahead + 1, player, self.days[player])
                ahead += len(players)

        return list(islice(from_offset(), limit))

    def leaders(self, limit: int) -> list[Row]:
        level_at_the_top = next(iter(self.by_total.values()), [])
        return self.rows(0, min(limit, len(level_at_the_top)))

    def row_of(self, player: str) -> Row | None:
        if (days := self.days.get(player)) is None:
            return None
        mine = sum(days)
        return Row(1 + sum(len(some) for total, some in self.by_total.items() if total > mine), player, days)


_Key = tuple[Club | None, Span]


class Tables(Service):
    points: DailyPoints
    clubs: Clubs
    clock: Clock
    _adding_up: SharedTasks[_Key, Table] = field(default_factory=SharedTasks)

    def __post_init__(self) -> None:
        self._kept = TLRUCache[_Key, Table, int](
            _PLAYERS_KEPT,
            ttu=lambda _key, table, _now: table.fresh_until + _STALE_MS,
            timer=self.clock.steady,
            getsizeof=lambda table: min(len(table.days), _PLAYERS_KEPT // 4),
        )

    async def of(self, club: Club | None, span: Span) -> Table:
        """While a kept one is being renewed, nobody waits for that."""
        if kept := self._kept.get((club, span)):
            if self.clock.steady() >= kept.fresh_until:
                self._adding_up.start((club, span), lambda: self._add_up(club, span))
            return kept
        if club and len(club.members) < _LARGE:  # A family sees a result as soon as it is stored.
            return await self._add_up(club, span)
        return await self._adding_up.run((club, span), lambda: self._add_up(club, span))

    async def close(self) -> None:
        await self._adding_up.cancel()

    async def _add_up(self, club: Club | None, span: Span) -> Table:
        began, length = self.clock.steady(), (span.last - span.first).days + 1
        days: dict[str, bytearray] = defaultdict(lambda: bytearray(length))
        async for date, day in self.points.between(club, *span):
            index = (date - span.first).days
            for points, players in day.items():
                for player in players.split():
                    days[player][index] = points
                if club is None:
                    await asyncio.sleep(0)
        if club:
            members = await self.clubs.members_on(club, span.last)
            days = {member: days[member] for member in members if member in days}
        by_total: dict[int, list[str]] = defaultdict(list)
        for count, (player, theirs) in enumerate(days.items(), 1):
            by_total[sum(theirs)].append(player)
            if count % _PLAYERS_AT_ONCE == 0:
                await asyncio.sleep(0)
        now = self.clock.steady()
        fresh_until = now + max(_FRESH_MS, _REST_FOR_EACH_MS * (now - began))
        table = Table(days, dict(sorted(by_total.items(), reverse=True)), fresh_until)
        if len(days) >= _LARGE:
            self._kept[club, span] = table
        return table
