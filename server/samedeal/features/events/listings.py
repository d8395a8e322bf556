"""Lists of events: a player's own, a club's, and those that the operator features."""

from sqlalchemy import func

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.events.store import EVENTS, EventStore
from samedeal.features.events.tables import Tables
from samedeal.model.calendar import DAY_MS
from samedeal_protocol import answers, requests

_READ_FOR_A_CLUB = 200
_SHOWN = 20
_NEWS_MS = 2 * DAY_MS

Edition = tuple[str, int | None]
"""A code, and with None its present edition."""


class Listings(Service):
    store: EventStore
    tables: Tables
    clubs: Clubs
    clock: Clock

    @handles(cost=10)
    async def events(self, caller: Caller, request: requests.Events) -> answers.Events:
        if request.club is None:
            return {"type": "events", "events": await self.for_home(caller.player)}
        club = await self.clubs.readable(caller.player, request.club)
        return {"type": "events", "events": await self.of_club(caller.player, club.id)}

    async def for_home(self, player: str) -> list[answers.EventSummary]:
        """What is coming, and what has just ended."""
        since = (now := self.clock.now()) - _NEWS_MS
        is_news = func.coalesce(EVENTS.c.over_at, now) >= since
        featured = [
            event.code for event in await self.store.find(EVENTS.c.featured_at.is_not(None) & is_news)
        ]
        owned = [event.code for event in await self.store.find((EVENTS.c.owner == player) & is_news)]
        entered = await self.store.editions_of(player, since, _SHOWN)
        found = await self._summaries(player, [*entered, *((code, None) for code in (*featured, *owned))])
        for summary in found:
            summary["featured"] = summary["event"] in featured
        return [
            one
            for one in found
            if (one["me"] or one["featured"] or one["event"] in owned)
            and (one["status"] in ("scheduled", "running") or (one["at"] or 0) > now - _NEWS_MS)
        ]

    async def of_club(self, player: str, club: str) -> list[answers.EventSummary]:
        coming: list[Edition] = []
        past: list[Edition] = []
        is_clubs = EVENTS.c.club == club
        for condition in (EVENTS.c.over_at.is_(None), EVENTS.c.over_at.is_not(None)):
            for event in await self.store.find(is_clubs & condition, _READ_FOR_A_CLUB):
                if not event.cancelled:
                    (coming if event.ended_at is None else past).append((event.code, None))
                past += [(event.code, edition) for edition in event.past]
        return await self._summaries(player, [*coming[:_SHOWN], *past[:_SHOWN]])

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        owned = [(event.code, None) for event in await self.store.find(EVENTS.c.owner == caller.player)]
        data["events"] = await self._summaries(
            caller.player, [*await self.store.editions_of(caller.player), *owned]
        )

    async def _summaries(self, player: str, editions: list[Edition]) -> list[answers.EventSummary]:
        """Running, then coming, then past with the newest first."""
        found = [await self._summary(player, *edition) for edition in editions]
        distinct = {(one["event"], one["edition"]): one for one in found if one}

        def order(one: answers.EventSummary) -> tuple[int, int]:
            stage = {"running": 0, "scheduled": 1}.get(one["status"], 2)
            return stage, (one["at"] or 0) * (-1 if stage == 2 else 1)

        return sorted(distinct.values(), key=order)

    async def _summary(self, player: str, code: str, edition: int | None) -> answers.EventSummary | None:
        stored = await self.store.get(code)
        if stored is None:
            return None
        table = await self.tables.get(code, edition or stored.event.edition)
        event = stored.event if edition in (None, stored.event.edition) else table.results.final
        if event is None:
            return None
        mine = table.by_player.get(player)
        return {
            "event": code,
            "edition": event.edition,
            "name": event.name,
            "status": event.status,
            "rules": event.options,
            "at": event.ended_at or event.starts_at,
            "repeat": event.repeat,
            "party": event.party,
            "total": len(table.rows),
            "winners": table.winners if event.status == "finished" else [],
            "me": table.view(mine) if mine else None,
            "featured": False,
        }
