"""Making an event, and what its owner can do."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from samedeal.core import allowances
from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import PlayerStore
from samedeal.core.quotas import Quota, Quotas
from samedeal.features.clubs.service import Clubs
from samedeal.features.events import plans
from samedeal.features.events.entries import Entries
from samedeal.features.events.event import Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.listings import Listings
from samedeal.features.events.store import EventStore
from samedeal.features.events.tables import Tables
from samedeal.model.ids import new_race_code
from samedeal.settings import Settings
from samedeal_protocol import requests
from samedeal_protocol.errors import Refusal

_NO_LIMIT = 10**6


@dataclass(kw_only=True)
class Events:
    store: EventStore
    lifecycle: EventLifecycle
    entries: Entries
    tables: Tables
    listings: Listings
    owned: PlayerList
    clubs: Clubs
    players: PlayerStore
    capacity: Capacity
    quotas: Quotas
    clock: Clock
    settings: Settings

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
        self.capacity.check()
        await self._own(owner, code)
        async with self.owned.removing_if_refused(owner, code):
            await self.quotas.spend(
                Quota("events", self.settings.events_per_hour, "too_many_events"), caller.address
            )
            allowances.store(allowances.GAME_BYTES)
        if club:
            await self.listings.add_to_club(club.id, code)
        await self.lifecycle.write(event, 0)
        await self._keep_or_pass_on(owner, code)
        return code

    async def edit(self, owner: str, request: requests.EventEdit) -> None:
        (await self.players.account(owner)).check_not_banned()
        await self._as_owner(
            owner, request.event, lambda event: plans.edited(event, request, self.clock.now())
        )

    async def start(self, owner: str, code: str, round: int | None) -> None:
        def change(event: Event) -> Event:
            return event.counting_down(self.clock.now()) if round in (None, event.round + 1) else event

        await self._as_owner(owner, code, change)

    async def end_round(self, owner: str, code: str, round: int | None) -> None:
        def change(event: Event) -> Event:
            return event.ending_round(self.clock.now()) if round in (None, event.round) else event

        await self._as_owner(owner, code, change)
        await self.lifecycle.advance(code)

    async def pause(self, owner: str, code: str, paused: bool) -> None:
        await self._as_owner(owner, code, lambda event: event.pausing(paused, self.clock.now()))

    async def cancel(self, owner: str, code: str) -> None:
        """The owner of its club may too."""
        event = (await self.lifecycle.get(code)).event
        club = await self.clubs.store.get(event.club) if event.club else None
        acting_as = event.owner if club and club.owner == owner else owner
        await self._as_owner(acting_as, code, lambda event: event.cancelling(self.clock.now()))
        await self.lifecycle.advance(code)

    async def remove(self, owner: str, code: str, player: str) -> None:
        event = await self._as_owner(owner, code, lambda event: event)
        if player not in event.removed and not await self.store.entry(code, event.edition, player):
            raise Refusal.of("player_not_entered")
        event = await self._as_owner(owner, code, lambda event: event.removing(player))
        await self.entries.set_removed(event, player, True)

    async def readmit(self, owner: str, code: str, player: str) -> None:
        event = await self._as_owner(owner, code, lambda event: event.readmitting(player))
        await self.entries.set_removed(event, player, False)

    async def hand_over(self, owner: str, code: str, player: str) -> None:
        event = (await self.lifecycle.get(code)).event
        if event.owner == player:  # such as when the first answer was lost
            return
        event.check_owner(owner)
        if player not in await self._heirs(event):
            raise Refusal.of("player_not_entered")
        await self._own(player, code)
        await self._as_owner(owner, code, lambda event: replace(event, owner=player))
        await self.owned.remove(owner, code)
        await self._keep_or_pass_on(player, code)

    async def erase_owner(self, player: str) -> None:
        for code in await self.owned.entries(player):
            await self._pass_on(player, code)
        await self.owned.erase(player)

    async def _keep_or_pass_on(self, owner: str, code: str) -> None:
        await self.players.keep(owner)
        if not await self.players.exists(owner):  # deleted meanwhile
            await self._pass_on(owner, code)

    async def _pass_on(self, deleted: str, code: str) -> None:
        """With nobody to take it, the event is cancelled."""
        stored = await self.store.get(code)
        if stored is None or stored.event.owner != deleted:
            return
        heir = "" if stored.event.is_over else next(iter(await self._heirs(stored.event)), "")
        if heir:
            await self.owned.add(heir, code, self.clock.now(), _NO_LIMIT)

        def change(event: Event) -> Event:
            return replace(event if heir or event.is_over else event.cancelling(self.clock.now()), owner=heir)

        await self.lifecycle.change(code, change)

    async def _heirs(self, event: Event) -> list[str]:
        """Its entrants from the earliest, then its club's members, or else the last edition's entrants."""
        present, *past = [await self.tables.get(event.code, one) for one in (event.edition, *event.past[:1])]
        club = await self.clubs.store.get(event.club) if event.club else None
        known = [
            *present.people,
            *(club.members if club else (one for table in past for one in table.people)),
        ]
        return [one for one in known if one != event.owner and one not in event.removed]

    async def _own(self, player: str, code: str) -> None:
        """An event that is over stays listed, for its owner's deletion, but does not count."""
        now, limit = self.clock.now(), self.settings.events_per_player
        await self.owned.add(player, code, now, _NO_LIMIT)  # first, so that two at once count each other
        pending, counted = set(await self.owned.just_added(player, now)), 0
        for other in set(await self.owned.entries(player)) - {code}:
            if stored := await self.store.get(other):
                counted += stored.event.owner == player and not stored.event.is_over
            elif other in pending:
                counted += 1
            else:
                await self.owned.remove(player, other)
        if counted >= limit:
            await self.owned.remove(player, code)
            raise Refusal.of("event_limit", limit=limit)

    async def _as_owner(self, player: str, code: str, change: Callable[[Event], Event]) -> Event:
        def checked(event: Event) -> Event:
            event.check_owner(player)
            return change(event)

        return await self.lifecycle.change(code, checked)
