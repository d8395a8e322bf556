"""Lists of events: a player's own, a club's, and those that the operator features."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.lists import PlayerList
from samedeal.features.clubs.store import club_key
from samedeal.features.events.entries import Entries
from samedeal.features.events.store import EventStore
from samedeal.features.events.tables import Tables
from samedeal.model.calendar import DAY_MS
from samedeal.store.database import Database
from samedeal_protocol import answers

FEATURED_KEY = "{b0}:events:featured"
_KEPT_FOR_A_CLUB = 200
_SHOWN = 20
_NEWS_MS = 2 * DAY_MS

Edition = tuple[str, int | None]
"""A code, and with None its present edition."""


@dataclass(kw_only=True)
class Listings:
    database: Database
    store: EventStore
    tables: Tables
    entries: Entries
    owned: PlayerList
    clock: Clock

    async def set_featured(self, code: str, featured: bool) -> None:
        if featured:
            await self.database.call("HSET", FEATURED_KEY, code, 1)
        else:
            await self.database.call("HDEL", FEATURED_KEY, code)

    async def add_to_club(self, club: str, code: str) -> None:
        await self.database.call("ZADD", _club_key(club), self.clock.now(), code)
        for old, _ in await self.database.scored(_club_key(club), 0, -_KEPT_FOR_A_CLUB - 1):
            if (stored := await self.store.get(old)) is None or stored.event.is_over:
                await self.database.call("ZREM", _club_key(club), old)

    async def erase_club(self, club: str) -> None:
        await self.database.call("DEL", _club_key(club))

    async def for_home(self, player: str) -> list[answers.EventSummary]:
        """What is coming, and what has just ended."""
        featured, now = await self.database.fields(FEATURED_KEY), self.clock.now()
        entered = (await self.entries.editions(player))[:_SHOWN]
        owned = await self._not_long_over(await self.owned.entries(player), now - _NEWS_MS)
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
        for code, _ in reversed(await self.database.scored(_club_key(club), 0, -1)):
            if stored := await self.store.get(code):
                event = stored.event
                if not event.cancelled:
                    (coming if event.ended_at is None else past).append((code, None))
                past += [(code, edition) for edition in event.past]
        return await self._summaries(player, [*coming[:_SHOWN], *past[:_SHOWN]])

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        owned = [(code, None) for code in await self.owned.entries(caller.player)]
        data["events"] = await self._summaries(
            caller.player, [*await self.entries.editions(caller.player), *owned]
        )

    async def _not_long_over(self, codes: list[str], since: int) -> list[str]:
        found = [await self.store.get(code) for code in codes]
        return [one.event.code for one in found if one and (one.event.ended_at or since) >= since]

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
            "total": len(table.rows),
            "winners": table.winners if event.status == "finished" else [],
            "me": table.view(mine) if mine else None,
            "featured": False,
        }


def _club_key(club: str) -> str:
    return f"{club_key(club)}:events"
