"""A club's table for a week, a month or all time, and who played what on a day."""

import datetime
from dataclasses import field
from typing import NamedTuple

from cachetools import TTLCache

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER, Asked
from samedeal.core.games.past import result_in
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.sheets import Sheet, told_apart
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.clubs.store import ClubStore
from samedeal.features.seasons.points import PointsStore, is_large
from samedeal.features.seasons.reactions import Reactions
from samedeal.model.calendar import ONE_DAY
from samedeal.model.club import Club
from samedeal.model.month import last_of_month
from samedeal.model.result import ranks
from samedeal.model.view import player_view, result_view
from samedeal.model.week import dates_of_week
from samedeal.store.shared_tasks import SharedTasks
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import Period

_NAMES_ON_HOME = 4
_WORTH_CACHING = 50  # members
_CACHED_S = 10


class Span(NamedTuple):
    first: datetime.date
    last: datetime.date


class Seasons(Service):
    points: PointsStore
    reactions: Reactions
    clubs: Clubs
    players: PlayerStore
    clock: Clock
    club_store: ClubStore
    _cache: TTLCache[tuple[Club, Span], list[answers.SeasonEntry]] = field(
        default_factory=lambda: TTLCache(256, _CACHED_S)
    )
    _adding_up: SharedTasks[tuple[Club, Span], list[answers.SeasonEntry]] = field(default_factory=SharedTasks)

    @handles(cost=15, is_slow=True, may_be_overtaken=True)
    async def page(self, caller: Caller, request: requests.Season) -> answers.Season:
        club = await self.clubs.readable(caller.player, request.club)
        season = await self.season(club, request.period, request.date)
        entries = season["entries"]
        season["me"] = next((entry for entry in entries if entry["player"]["id"] == caller.player), None)
        season["offset"], season["entries"] = request.offset, entries[request.offset :][: request.limit]
        return season

    async def spreadsheet(self, asked: Asked) -> Sheet:
        """For whoever holds either of the club's links."""
        code, period, date = asked.parts
        request = asked.as_request(type="season", club=code, period=period, date=date)
        assert isinstance(request, requests.Season)
        club = await self.clubs.get(STRANGER, request.club)
        season = await self.season(club, request.period, request.date)
        names = told_apart({entry["player"]["id"]: entry["player"]["name"] for entry in season["entries"]})
        rows = [(entry["rank"], names[entry["player"]["id"]], entry["points"]) for entry in season["entries"]]
        return Sheet(f"{club.name} {season['first']}", [("rank", "name", "points"), *rows])

    async def season(self, club: Club, period: Period, date: datetime.date | None) -> answers.Season:
        """With every entry, as a stranger would see it."""
        span = await self._span(club, period, self.clock.not_ahead(date))
        entries = await self._table(club, period, span)
        decided = entries if (is_finished := self._is_finished(span)) else []
        if not is_finished and period != "all":
            before = await self._span(club, period, span.first - ONE_DAY)
            decided = await self._table(club, period, before) if self._is_finished(before) else []
        return {
            "type": "season",
            "period": period,
            "first": str(span.first),
            "last": str(span.last),
            "finished": is_finished,
            "total": len(entries),
            "offset": 0,
            "entries": entries,
            "me": None,
            "champions": [entry["player"] for entry in decided if entry["rank"] == 1],
        }

    @handles(cost=10)
    async def day(self, caller: Caller, request: requests.ClubDay) -> answers.ClubDay:
        club, date = (
            await self.clubs.readable(caller.player, request.club),
            self.clock.not_ahead(request.date),
        )
        members = await self.clubs.members_on(club, date)
        rows, accounts = await self.points.results(club, members, date), await self.players.accounts(members)
        return {
            "type": "club_day",
            "date": str(date),
            "time_counts": club.time_counts_on(date),
            "results": [
                {
                    "challenge": row.challenge,
                    "game": row.id,
                    "player": row.owner,
                    "result": result_view(result_in(row)),
                    "moves": row.moves,
                    "points": row.points,
                }
                for row in rows
            ],
            "players": [player_view(account) for account in accounts.values()],
            "reactions": await self.reactions.on([row.id for row in rows], by=members),
        }

    async def played_today(self, player: str) -> dict[str, answers.PlayedToday]:
        """For each of the player's clubs."""
        found: dict[str, answers.PlayedToday] = {}
        for club in await self.clubs.of(player):
            rows = await self.points.results(club, club.members, self.clock.today())
            others = list(dict.fromkeys(row.owner for row in rows if row.owner != player))
            accounts = await self.players.accounts(others[:_NAMES_ON_HOME])
            found[club.code] = {"total": len(others), "first": list(map(player_view, accounts.values()))}
        return found

    def _is_finished(self, span: Span) -> bool:
        return self.clock.now() >= self.clock.calendar.close_of(span.last)

    async def _span(self, club: Club, period: Period, date: datetime.date) -> Span:
        if period == "week":
            return Span(*dates_of_week(date)[::6])
        if period == "month":
            return Span(date.replace(day=1), last_of_month(date))
        # All time holds the club's first week and its first month whole.
        founded = self.clock.calendar.date_at(await self.club_store.founded_at(club.id))
        return Span(min(dates_of_week(founded)[0], founded.replace(day=1)), self.clock.today())

    async def _table(self, club: Club, period: Period, span: Span) -> list[answers.SeasonEntry]:
        if cached := self._cache.get((club, span)):
            return cached
        if is_large(club.members, *span) or len(club.members) >= _WORTH_CACHING:
            return await self._adding_up.run((club, span), lambda: self._add_up(club, period, span))
        return await self._add_up(club, period, span)  # A family sees a result as soon as it is stored.

    async def _add_up(self, club: Club, period: Period, span: Span) -> list[answers.SeasonEntry]:
        members = await self.clubs.members_on(club, span.last)
        totals = await self.points.totals(club, members, *span)
        accounts = await self.players.accounts(totals)
        in_order = sorted(totals, key=lambda player: (-totals[player], player))
        entries: list[answers.SeasonEntry] = [
            {"rank": rank, "player": player_view(accounts[player]), "points": totals[player]}
            for player, rank in zip(in_order, ranks([-totals[player] for player in in_order]), strict=True)
        ]
        if period == "week" and entries:
            days = await self.points.by_day(club, members, *span)
            for entry in entries:
                entry["days"] = [
                    days.get((entry["player"]["id"], day), 0) for day in dates_of_week(span.first)
                ]
        if len(entries) >= _WORTH_CACHING:
            self._cache[club, span] = entries
        return entries
