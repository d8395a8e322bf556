"""The table of a club or of the whole site, and who in a club played what on a day."""

import datetime
from collections.abc import Sequence
from typing import Any

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER, Asked
from samedeal.core.games.past import result_in
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.sheets import Sheet, told_apart
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.seasons.days import DailyPoints, first_day_of
from samedeal.features.seasons.points import Rule, results
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.tables import Row, Span, Tables
from samedeal.model.calendar import ONE_DAY, dates_of_week
from samedeal.model.club import MAX_MEMBERS, Club
from samedeal.model.month import last_of_month
from samedeal.model.view import player_view, result_view
from samedeal.store.database import Database
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Period

_NAMES_ON_HOME = 4


class Seasons(Service):
    database: Database
    tables: Tables
    points: DailyPoints
    reactions: Reactions
    clubs: Clubs
    players: PlayerStore
    clock: Clock

    @handles(cost=15, is_slow=True, may_be_overtaken=True)
    async def page(self, caller: Caller, request: requests.Season) -> answers.Season:
        club = await self.clubs.readable(caller.player, request.club) if request.club else None
        return await self.season(
            club, request.period, request.date, caller.player, request.offset, request.limit
        )

    async def spreadsheet(self, asked: Asked) -> Sheet:
        """For whoever holds either of the club's links."""
        code, period, date = asked.parts
        request = asked.as_request(type="season", club=code, period=period, date=date)
        assert isinstance(request, requests.Season)
        club = await self.clubs.get(STRANGER, code or "")
        season = await self.season(club, request.period, request.date)
        names = told_apart({entry["player"]["id"]: entry["player"]["name"] for entry in season["entries"]})
        rows = [(entry["rank"], names[entry["player"]["id"]], entry["points"]) for entry in season["entries"]]
        return Sheet(f"{club.name} {season['first']}", [("rank", "name", "points"), *rows])

    async def season(
        self,
        club: Club | None,
        period: Period,
        date: datetime.date | None,
        viewer: str = STRANGER,
        offset: int = 0,
        limit: int = MAX_MEMBERS,
    ) -> answers.Season:
        span = self._span(club, period, self.clock.not_ahead(date))
        table, is_finished = await self.tables.of(club, span), self._is_finished(span)
        decided = table if is_finished else None
        if not is_finished and period != "all":
            before = self._span(club, period, span.first - ONE_DAY)
            decided = await self.tables.of(club, before) if self._is_finished(before) else None
        champions = decided.leaders(MAX_MEMBERS) if decided else []
        switches = [one for one in club.time_switches if span.first < one <= span.last] if club else []
        rows, mine = table.rows(offset, limit), table.row_of(viewer)
        shown = await self._entries([*rows, *filter(None, [mine])], period)
        return {
            "type": "season",
            "period": period,
            "first": str(span.first),
            "last": str(span.last),
            "finished": is_finished,
            "time_counts": club is None or club.time_counts_on(span.last),
            "switched_on": str(switches[-1]) if switches else None,
            "total": len(table.days),
            "offset": offset,
            "entries": [shown[row.player] for row in rows if row.player in shown],
            "me": shown.get(viewer),
            "champions": [entry["player"] for entry in (await self._entries(champions, period)).values()],
        }

    @handles(cost=10)
    async def day(self, caller: Caller, request: requests.ClubDay) -> answers.ClubDay:
        club = await self.clubs.readable(caller.player, request.club)
        date = self.clock.not_ahead(request.date)
        (rule,) = await self.points.rules(club, [date])
        rows, accounts = await self._results(rule, date), await self.players.accounts(rule.members or ())
        return {
            "type": "club_day",
            "date": str(date),
            "time_counts": rule.time_counts,
            "results": [
                {
                    "challenge": row.challenge,
                    "game": row.id,
                    "player": row.owner,
                    "result": result_view(result_in(row)),
                    "moves": row.moves,
                    "came_back": bool(row.came_back),
                    "points": row.points,
                }
                for row in rows
            ],
            "players": [player_view(account) for account in accounts.values()],
            "reactions": await self.reactions.on([row.id for row in rows], by=rule.members),
        }

    async def results_in(self, club: Club, date: datetime.date) -> Sequence[Any]:
        """As its page has them."""
        (rule,) = await self.points.rules(club, [date])
        return await self._results(rule, date)

    async def played_today(self, player: str) -> dict[str, answers.PlayedToday]:
        """For each of the player's clubs."""
        found: dict[str, answers.PlayedToday] = {}
        for club in await self.clubs.of(player):
            rows = await self._results(Rule(club.members), self.clock.today())
            others = list(dict.fromkeys(row.owner for row in rows if row.owner != player))
            accounts = await self.players.accounts(others[:_NAMES_ON_HOME])
            found[club.code] = {"total": len(others), "first": list(map(player_view, accounts.values()))}
        return found

    async def _results(self, rule: Rule, date: datetime.date) -> Sequence[Any]:
        """The best first."""
        query = results(rule, [date])
        one = query.selected_columns
        return await self.database.rows(
            query.order_by(one.points.desc(), one.home.desc(), one.ended_at, one.id)
        )

    async def _entries(self, rows: Sequence[Row], period: Period) -> dict[str, answers.SeasonEntry]:
        """A table that was kept may still have someone who has since been banned or deleted."""
        accounts = await self.players.accounts(row.player for row in rows)
        entries: dict[str, answers.SeasonEntry] = {}
        for rank, player, days in rows:
            if (account := accounts[player]).exists and not account.banned:
                entries[player] = {"rank": rank, "player": player_view(account), "points": sum(days)}
                if period == "week":
                    entries[player]["days"] = list(days)
        return entries

    def _is_finished(self, span: Span) -> bool:
        return self.clock.now() >= self.clock.calendar.close_of(span.last)

    def _span(self, club: Club | None, period: Period, date: datetime.date) -> Span:
        if period == "week":
            monday, *_, sunday = dates_of_week(date)
            return Span(monday, sunday)
        if period == "month":
            return Span(date.replace(day=1), last_of_month(date), is_month=True)
        if club is None:
            raise Refusal.of("unknown_choice", value=period, choices="week, month").about("period")
        return Span(first_day_of(club, self.clock.calendar), self.clock.today())
