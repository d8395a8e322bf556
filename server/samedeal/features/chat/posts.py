"""The words of each post. They are written when it is sent, so a name or a time is never out of date."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from samedeal.core.clock import Clock
from samedeal.core.games.store import GameStore
from samedeal.core.players.store import PlayerStore
from samedeal.features.chat.webhooks import Quote
from samedeal.features.events.views import EventViews
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.leaderboards.weeks import Weeks
from samedeal.model.club import Club
from samedeal.model.daily import CHALLENGES, Daily, title_of
from samedeal.model.result import Result
from samedeal.model.week import dates_of_week
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal

REMINDER_MS = 15 * 60_000
_TOP = 3
Line = tuple[int, str, str]
"""A rank, a player's id, and their figure."""


@dataclass(kw_only=True)
class Posts:
    events: EventViews
    boards: BoardStore
    weeks: Weeks
    games: GameStore
    players: PlayerStore
    clock: Clock
    settings: Settings

    async def text(self, club: Club, post: str, quote: Quote) -> str | None:
        """None if there is nothing to say, or no longer."""
        try:
            match post.split(":"):
                case "reminder", code, slot:
                    return await self._reminder(club, code, int(slot), quote)
                case "result", code, edition:
                    return await self._result(club, code, int(edition), quote)
                case "day", date:
                    return await self._day(club, datetime.date.fromisoformat(date), quote)
                case "week", date:
                    return await self._week(club, datetime.date.fromisoformat(date), quote)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
        return None

    def test(self, club: Club, quote: Quote) -> str:
        return f"{quote(club.name)} will post here: its events, and the top of each day and week."

    async def _reminder(self, club: Club, code: str, slot: int, quote: Quote) -> str | None:
        event = (await self.events.snapshot(code)).live.event
        starts_at = event.starts_at or 0
        if event.status != "scheduled" or starts_at // REMINDER_MS != slot or event.owner not in club.members:
            return None
        minutes = round((starts_at - self.clock.now()) / 60_000)
        when = f"in {minutes} minutes" if minutes > 1 else "in a moment"
        return f"{quote(event.name)} starts {when}: {title_of(event.rules)}.{self._link(code)}"

    async def _result(self, club: Club, code: str, edition: int, quote: Quote) -> str | None:
        snapshot = await self.events.snapshot(code, edition)
        event, rows = snapshot.live.event, snapshot.table.rows
        lines = [(row.rank, row.player, f"{row.points} points") for row in rows[:_TOP] if row.points]
        if event.status != "finished" or not lines or event.owner not in club.members:
            return None
        link = self._link(f"{code}?edition={edition}" if event.repeat else code)
        return f"{quote(event.name)} is over.\n{await self._ranking(lines, quote)}{link}"

    async def _day(self, club: Club, date: datetime.date, quote: Quote) -> str | None:
        parts = {}
        for challenge in CHALLENGES:
            rows = (await self.boards.among(Daily(challenge, date), club.members))[:_TOP]
            unmoved = await self.games.ended_unmoved([row.game for row in rows])
            parts[challenge] = [
                (row.rank, row.player, _figure(row.result)) for row in rows if row.game not in unmoved
            ]
        return await self._digest(
            f"{quote(club.name)}, {date:%A} {date.day} {date:%B}", list(parts.values()), quote
        )

    async def _week(self, club: Club, date: datetime.date, quote: Quote) -> str | None:
        dates = dates_of_week(date)
        tables = [await self.weeks.of_club(challenge, dates, club.members) for challenge in CHALLENGES]
        parts = [
            [(row.rank, row.player, f"{row.points} points") for row in table.values()][:_TOP]
            for table in tables
        ]
        return await self._digest(
            f"{quote(club.name)}, the week from {dates[0].day} {dates[0]:%B}", parts, quote
        )

    async def _digest(self, heading: str, by_challenge: Sequence[Sequence[Line]], quote: Quote) -> str | None:
        parts = [
            f"{title_of(rules)}\n{await self._ranking(lines, quote)}"
            for rules, lines in zip(CHALLENGES.values(), by_challenge, strict=True)
            if lines
        ]
        return "\n\n".join([heading, *parts]) if parts else None

    async def _ranking(self, lines: Sequence[Line], quote: Quote) -> str:
        accounts = await self.players.accounts(player for _, player, _ in lines)
        return "\n".join(
            f"{'🥇🥈🥉'[rank - 1]} {quote(accounts[player].name)}, {figure}" for rank, player, figure in lines
        )

    def _link(self, event: str) -> str:
        return f"\n{self.settings.public_url}/event/{event}" if self.settings.public_url else ""


def _figure(result: Result) -> str:
    minutes, seconds = divmod(result.elapsed_ms // 1000, 60)
    return f"won in {minutes}:{seconds:02}" if result.won else f"{result.home} of 52 cards"
