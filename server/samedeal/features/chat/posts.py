"""The words of each post. They are written when it is sent, so a name or a time is never out of date."""

import datetime
from collections.abc import Sequence

from babel.dates import format_skeleton, format_timedelta

from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.chat.webhooks import Quote
from samedeal.features.clubs.service import Clubs
from samedeal.features.events.views import EventViews
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.seasons.service import Seasons
from samedeal.language import Language, best_language, message
from samedeal.language.icu import isolated
from samedeal.language.names import game_title
from samedeal.model.calendar import dates_of_week
from samedeal.model.club import Club
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.result import Result
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal

REMINDER_MS = 15 * 60_000
_TOP = 3
Line = tuple[int, str, str]
"""A rank, a player's id, and their figure."""


class Posts(Service):
    events: EventViews
    boards: BoardStore
    seasons: Seasons
    clubs: Clubs
    players: PlayerStore
    clock: Clock
    settings: Settings

    async def text(self, club: Club, post: str, quote: Quote) -> str | None:
        """None if there is nothing to say, or no longer."""
        try:
            match post.split(":"):
                case "reminder", code, slot:
                    return await self._reminder(club, code, int(slot), quote)
                case ("result" | "correction") as kind, code, edition:
                    return await self._result(club, code, int(edition), quote, kind == "correction")
                case ("moved" | "begun" | "cancelled") as change, code, edition:
                    return await self._change(club, code, int(edition), change, quote)
                case "day", date:
                    return await self._day(club, datetime.date.fromisoformat(date), quote)
                case "week", date:
                    return await self._week(club, datetime.date.fromisoformat(date), quote)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
        return None

    def test(self, club: Club, quote: Quote) -> str:
        return self._language(club).t(
            "{club} will post here: its events, and the top of each day and week.", club=quote(club.name)
        )

    def _language(self, club: Club) -> Language:
        return best_language(club.language) or self.settings.default_language

    async def _reminder(self, club: Club, code: str, slot: int, quote: Quote) -> str | None:
        event = (await self.events.snapshot(code)).live.event
        starts_at = event.starts_at or 0
        if event.status != "scheduled" or starts_at // REMINDER_MS != slot or event.owner not in club.members:
            return None
        minutes = round((starts_at - self.clock.now()) / 60_000)
        language, name = self._language(club), quote(event.name)
        game = game_title(language, event.rules)
        if minutes <= 1:
            return language.t("{event} starts in a moment: {game}.", event=name, game=game) + self._link(code)
        soon = message("{event} starts in {count, plural, one {# minute} other {# minutes}}: {game}.")
        return language.t(soon, event=name, count=minutes, game=game) + self._link(code)

    async def _change(self, club: Club, code: str, edition: int, change: str, quote: Quote) -> str | None:
        event, language = (await self.events.snapshot(code)).live.event, self._language(club)
        name, status = quote(event.name), {"moved": "scheduled", "begun": "running"}.get(change, change)
        if (event.edition, event.status) != (edition, status) or event.owner not in club.members:
            return None
        if change == "cancelled":
            return language.t("{event} is cancelled.", event=name)
        if change == "begun":
            return language.t("{event} has begun early.", event=name) + self._link(code)
        if event.starts_at is None:
            return language.t("{event} has been put off.", event=name) + self._link(code)
        wait_s = max(60, (event.starts_at - self.clock.now()) // 1000)
        when = format_timedelta(wait_s, "minute", threshold=2, add_direction=True, locale=language.locale)
        return language.t("{event} has been moved. It starts {when}.", event=name, when=when) + self._link(
            code
        )

    async def _result(
        self, club: Club, code: str, edition: int, quote: Quote, is_correction: bool
    ) -> str | None:
        snapshot = await self.events.snapshot(code, edition)
        event, rows, language = snapshot.live.event, snapshot.table.rows, self._language(club)
        lines = [(row.rank, row.player, _points(language, row.points)) for row in rows[:_TOP] if row.points]
        if event.status != "finished" or not lines or event.owner not in club.members:
            return None
        link = self._link(f"{code}?edition={edition}" if event.repeat else code)
        if is_correction:
            heading = language.t(
                "A moderator has ruled on a result of {event}. The standings now:", event=quote(event.name)
            )
        else:
            heading = language.t("{event} is over.", event=quote(event.name))
        if snapshot.table.is_provisional:
            link = "\n" + language.t("Provisional: a result is waiting for a moderator.") + link
        return f"{heading}\n{await self._ranking(lines, quote)}{link}"

    async def _day(self, club: Club, date: datetime.date, quote: Quote) -> str | None:
        parts, language, members = [], self._language(club), await self.clubs.members_on(club, date)
        for challenge, rules in CHALLENGES.items():
            rows = (await self.boards.among(Daily(challenge, date), members))[:_TOP]
            if lines := [(row.rank, row.player, _figure(language, row.result)) for row in rows]:
                parts.append(f"{game_title(language, rules)}\n{await self._ranking(lines, quote)}")
        day = format_skeleton("MMMMEEEEd", date, locale=language.locale)
        heading = language.t("{club}, {day}", club=quote(club.name), day=day)
        return "\n\n".join([heading, *parts]) if parts else None

    async def _week(self, club: Club, date: datetime.date, quote: Quote) -> str | None:
        entries, language = (await self.seasons.season(club, "week", date))["entries"], self._language(club)
        lines = [
            (one["rank"], one["player"]["id"], _points(language, one["points"])) for one in entries[:_TOP]
        ]
        day = format_skeleton("MMMMd", dates_of_week(date)[0], locale=language.locale)
        heading = language.t("{club}, the week from {day}", club=quote(club.name), day=day)
        return f"{heading}\n{await self._ranking(lines, quote)}" if lines else None

    async def _ranking(self, lines: Sequence[Line], quote: Quote) -> str:
        accounts = await self.players.accounts(player for _, player, _ in lines)
        return "\n".join(
            f"{'🥇🥈🥉'[rank - 1]} {isolated(quote(accounts[player].name))}, {figure}"
            for rank, player, figure in lines
        )

    def _link(self, event: str) -> str:
        return f"\n{self.settings.public_url}/event/{event}" if self.settings.public_url else ""


def _points(language: Language, points: int) -> str:
    return language.t("{count, plural, one {# point} other {# points}}", count=points)


def _figure(language: Language, result: Result) -> str:
    minutes, seconds = divmod(result.elapsed_ms // 1000, 60)
    if result.won:
        return language.t("won in {time}", time=f"{minutes}:{seconds:02}")
    return language.t("{count} of {goal} cards", count=result.home, goal=result.goal)
