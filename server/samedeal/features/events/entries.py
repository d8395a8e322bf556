"""Joining and leaving an event."""

from typing import Any

from samedeal.core.allowances import GAME_BYTES
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.games.store import GameStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events.event import MAX_ENTRANTS, Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.standings import Entry
from samedeal.features.events.store import EventStore
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal_protocol.errors import Refusal

_ENTRY_BYTES = 200


class Entries(Service):
    database: Database
    store: EventStore
    lifecycle: EventLifecycle
    clubs: ClubStore
    games: Games
    past_games: PastGames
    players: PlayerStore
    capacity: Capacity
    clock: Clock
    settings: Settings
    game_store: GameStore

    async def join(self, player: str, code: str) -> None:
        async with self.database.transaction(player, code):
            account = await self.players.account(player)
            account.check_not_banned()
            event = (await self.lifecycle.get(code)).event
            entry = await self.store.entry(event, player)
            if player in event.removed:
                raise Refusal.of("removed_from_event")
            if entry and not entry.left:
                return
            event.check_open()
            if not await self.may_play(event, [player]):
                raise Refusal.of("event_for_club")
            if len(await self.store.entered(player)) >= self.settings.entries_per_player:
                raise Refusal.of("entry_limit", limit=self.settings.entries_per_player)
            if entry is None:
                if await self.store.count_entries(event) >= MAX_ENTRANTS:
                    raise Refusal.of("event_full", limit=MAX_ENTRANTS)
                self.capacity.take(_ENTRY_BYTES + GAME_BYTES * (event.rounds - event.round))
                entry = Entry(account.name, account.bot, account.banned, self.clock.now())
            await self.store.set_entry(event, player, entry._replace(left=False))
            if account.is_guest:
                await self.players.keep(player)

    async def leave(self, player: str, code: str) -> None:
        """Points that were won stay in the standings."""
        async with self.database.transaction(code):
            event = (await self.lifecycle.get(code)).event
            entry = await self.store.entry(event, player)
            if entry and not entry.left:
                event.check_open()
                games = [event.game_of(player, n + 1) for n in range(event.round)]
                stays = (
                    entry.removed
                    or await self.game_store.have_events(games)
                    or await self.past_games.existing(games)
                )
                await self.store.set_entry(event, player, entry._replace(left=True) if stays else None)
        await self.resign(event, player)

    async def link_holders(self, code: str) -> list[str] | None:
        stored = await self.store.get(code.upper())
        if stored is None or stored.event.is_over:
            return None
        event = stored.event
        holders = [event.owner, *event.removed, *await self.store.banned_who_know(event.code)]
        if event.club:
            holders += await self.clubs.members_since(event.club, await self.store.created_at(event.code))
        return holders

    async def mark(self, event: Event, player: str, **marks: Any) -> None:
        async with self.database.transaction(event.code):
            if (entry := await self.store.entry(event, player)) and (
                marked := entry._replace(**marks)
            ) != entry:
                await self.store.set_entry(event, player, marked)

    async def may_play(self, event: Event, players: list[str]) -> list[str]:
        if event.club is None:
            return players
        club = await self.clubs.get(event.club)
        return [player for player in players if club and player in club.members]

    async def keep_members(self, event: Event, players: list[str]) -> list[str]:
        """Those who may play. Anyone who is no longer in its club has left it, and keeps their points."""
        members = await self.may_play(event, players)
        for player in set(players) - set(members):
            await self.mark(event, player, left=True)
        return members

    async def resign(self, event: Event, player: str) -> None:
        if event.open_round:
            await self.games.resign(event.game_of(player, event.round))
