"""Making an event, and what its owner can do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from samedeal.core import allowances
from samedeal.core.allowances import GAME_BYTES
from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.players.erasure import SECOND_SWEEP_MS
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quota, Quotas
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events import plans
from samedeal.features.events.entries import Entries
from samedeal.features.events.event import Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.store import EVENTS, EventStore
from samedeal.features.events.tables import Tables
from samedeal.model.calendar import DAY_MS
from samedeal.model.ids import new_race_code
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal_protocol import requests
from samedeal_protocol.errors import Refusal


class Events(Service):
    database: Database
    store: EventStore
    lifecycle: EventLifecycle
    entries: Entries
    tables: Tables
    clubs: Clubs
    players: PlayerStore
    capacity: Capacity
    quotas: Quotas
    clock: Clock
    settings: Settings
    club_store: ClubStore
    timers: TimerStore

    async def create(self, caller: Caller, request: requests.EventCreate) -> str:
        owner, code = caller.player, new_race_code(caller.key_of(request))
        if request.key and await self.store.get(code):
            return code
        (await self.players.account(owner)).check_not_banned()
        club = await self.clubs.get(owner, request.club) if request.club else None
        if club:
            club.check_member(owner)
        event = plans.planned(
            request, code, owner, club.id if club else None, self.clock.calendar.zone, self.clock.now()
        )
        self.capacity.take(0)
        async with self.database.transaction(owner, code):
            await self._make_owner(owner, code)
            await self.quotas.spend(
                Quota("events", self.settings.events_per_hour, "too_many_events"), caller.address
            )
            allowances.store(GAME_BYTES)
            await self.lifecycle.write(event, 0)
        return code

    async def edit(self, owner: str, request: requests.EventEdit) -> None:
        (await self.players.account(owner)).check_not_banned()
        await self.as_owner(
            owner, request.event, lambda event: plans.edited(event, request, self.clock.now())
        )

    async def again(self, owner: str, code: str) -> list[str]:
        """Returns those who are in again. A second request finds the new edition, and does nothing."""
        (await self.players.account(owner)).check_not_banned()
        async with self.database.transaction(owner, code):
            last = await self.as_owner(owner, code, lambda event: event)
            if last.party and last.edition > 1 and last.status == "scheduled":
                return []
            await self._make_owner(owner, code)
            event = await self.lifecycle.change(code, Event.again)
            entries = (await self.tables.get(code, last.edition)).results.entries
            staying = [player for player in entries if entries[player].is_playing]
            for player in staying:
                await self.store.set_entry(event, player, entries[player])
        return staying

    async def cancel(self, owner: str, code: str) -> None:
        """The owner of its club may too."""
        event = (await self.lifecycle.get(code)).event
        club = await self.club_store.get(event.club) if event.club else None
        acting_as = event.owner if club and club.owner == owner else owner
        await self.as_owner(acting_as, code, lambda event: event.cancelling(self.clock.now()))
        await self.lifecycle.advance(code)

    async def remove(self, owner: str, code: str, player: str) -> None:
        async with self.database.transaction(code):
            event = await self.as_owner(owner, code, lambda event: event)
            if player not in event.removed and not await self.store.entry(event, player):
                raise Refusal.of("player_not_entered")
            event = await self.as_owner(owner, code, lambda event: event.removing(player))
            await self.entries.mark(event, player, removed=True)
        await self.entries.resign(event, player)

    async def readmit(self, owner: str, code: str, player: str) -> None:
        async with self.database.transaction(code):
            event = await self.as_owner(owner, code, lambda event: event.readmitting(player))
            await self.entries.mark(event, player, removed=False)

    async def hand_over(self, owner: str, code: str, player: str) -> None:
        async with self.database.transaction(player, code):
            event = (await self.lifecycle.get(code)).event
            if event.owner == player:  # such as when the first answer was lost
                return
            event.check_owner(owner)
            if player not in await self._heirs(event):
                raise Refusal.of("player_not_entered")
            await self._make_owner(player, code)
            await self.lifecycle.change(code, lambda event: replace(event, owner=player))

    async def erase(self, player: str) -> None:
        """Each of their events goes to an heir. With nobody to take it, it is cancelled."""
        entered = {code for code, _ in await self.store.editions_of(player)}
        await self.store.note_change_of(player)
        for code, _ in await self.store.editions_of(player, since=self.clock.now() - DAY_MS):
            # Their sockets go on saying that they are there until every node has signed them out.
            await self.timers.put(
                Task("former_entrant", f"{code} {player}"), self.clock.now() + SECOND_SWEEP_MS
            )
        is_theirs = (EVENTS.c.owner == player) & EVENTS.c.over_at.is_(None)
        for event in await self.store.find(is_theirs | EVENTS.c.code.in_(entered)):
            heir = (
                next(iter(await self._heirs(event)), "")
                if event.owner == player and not event.is_over
                else None
            )
            await self.lifecycle.change(event.code, partial(self._without, player, heir))

    def _without(self, player: str, heir: str | None, event: Event) -> Event:
        event = event.readmitting(player)
        if heir is None:
            return event
        return replace(event if heir else event.cancelling(self.clock.now()), owner=heir)

    async def _heirs(self, event: Event) -> list[str]:
        """Its entrants from the earliest, then its club's members, or else the last edition's entrants."""
        present, *past = await self.tables.of(event.code, [event.edition, *event.past[:1]])
        club = await self.club_store.get(event.club) if event.club else None
        known = [
            *present.people,
            *(club.members if club else (one for table in past for one in table.people)),
        ]
        gone = {player for player, entry in present.results.entries.items() if not entry.is_playing}
        return [one for one in known if one not in (event.owner, *event.removed) and one not in gone]

    async def _make_owner(self, player: str, code: str) -> None:
        limit = self.settings.events_per_player
        counted = (EVENTS.c.owner == player) & EVENTS.c.over_at.is_(None) & (EVENTS.c.code != code)
        if len(await self.store.find(counted, limit)) >= limit:
            raise Refusal.of("event_limit", limit=limit)
        await self.players.keep(player)

    async def as_owner(self, player: str, code: str, change: Callable[[Event], Event]) -> Event:
        def checked(event: Event) -> Event:
            event.check_owner(player)
            return change(event)

        return await self.lifecycle.change(code, checked)
