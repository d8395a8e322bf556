"""Joining and leaving, and keeping each entry true to its player."""

from collections.abc import Callable
from dataclasses import dataclass

from samedeal.core import allowances
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.games.service import Games
from samedeal.core.mirror import mirror
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import PlayerStore
from samedeal.features.clubs.store import ClubStore
from samedeal.features.events.event import Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.standings import Entry
from samedeal.features.events.store import EventStore, Stored
from samedeal.model.account import Account
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal

_NO_LIMIT = 10**6
_ENTRY_BYTES = 200


@dataclass(kw_only=True)
class Entries:
    store: EventStore
    lifecycle: EventLifecycle
    entered: PlayerList
    """The codes of the events that a player is in."""
    history: PlayerList
    """Each edition that they ever entered, as `CODE EDITION`."""
    clubs: ClubStore
    games: Games
    players: PlayerStore
    capacity: Capacity
    clock: Clock
    settings: Settings
    keep_ms: int

    async def join(self, player: str, code: str) -> None:
        account = await self.players.account(player)
        account.check_not_banned()
        while True:
            stored = await self.lifecycle.get(code)
            event, now = stored.event, self.clock.now()
            entry = await self.store.entry(code, event.edition, player)
            if player in event.removed:
                raise Refusal.of("removed_from_event")
            if entry and not entry.left:
                return
            event.check_open()
            if not await self.may_play(event, [player]):
                raise Refusal.of("event_for_club")
            await self._list(player, event, is_new=entry is None)
            joined = entry._replace(left=False) if entry else Entry(account.name, account.bot, False, now)
            if await self.store.set_entry(code, event.edition, player, entry, joined, stored):
                break
        await self.players.keep(player)
        await self._copy_account(player, code, event.edition)

    async def leave(self, player: str, code: str) -> None:
        """Points that were won stay in the standings."""
        while True:
            stored = await self.lifecycle.get(code)
            event = stored.event
            entry = await self.store.entry(code, event.edition, player)
            if entry is None or entry.left:
                break
            event.check_open()
            has_played = await self.games.store.existing(
                [event.game_of(player, n + 1) for n in range(event.round)]
            )
            left = entry._replace(left=True) if has_played or entry.removed else None
            if await self.store.set_entry(code, event.edition, player, entry, left, stored):
                break
        await self._resign(event, player)
        await self.entered.remove(player, code)

    async def set_removed(self, event: Event, player: str, removed: bool) -> None:
        await self._update(event.code, event.edition, player, lambda entry: entry._replace(removed=removed))
        if removed:
            await self._resign(event, player)

    async def may_play(self, event: Event, players: list[str]) -> list[str]:
        if event.club is None:
            return players
        club = await self.clubs.get(event.club)
        return [player for player in players if club and player in club.members]

    async def keep_members(self, event: Event, players: list[str]) -> list[str]:
        """Those who may play. Anyone who is no longer in its club has left it, and keeps their points."""
        members = await self.may_play(event, players)
        for player in set(players) - set(members):
            await self._update(event.code, event.edition, player, lambda entry: entry._replace(left=True))
        return members

    async def under_way(self, player: str) -> list[Stored]:
        """The events that the player is in and that have not ended. The list forgets the others."""
        found, listed = [], await self.entered.entries(player)
        for code in listed:
            stored = await self.store.get(code)
            entry = stored and await self.store.entry(code, stored.event.edition, player)
            if stored and entry and not entry.left and stored.event.ended_at is None:
                found.append(stored)
        if ended := set(listed) - {stored.event.code for stored in found}:
            await self.entered.remove(
                player, *ended - set(await self.entered.just_added(player, self.clock.now()))
            )
        return found

    async def editions(self, player: str) -> list[tuple[str, int]]:
        """Newest first."""
        return [(name.split()[0], int(name.split()[1])) for name in await self.history.entries(player)]

    async def games_of(self, player: str) -> list[str]:
        """Those that may not be in their career yet."""
        events = [await self.store.get(code) for code in {code for code, _ in await self.editions(player)}]
        return [one.event.game_of(player, n + 1) for one in events if one for n in range(one.event.round)]

    async def copy_account_to_all(self, player: str) -> None:
        for code, edition in await self.editions(player):
            await self._copy_account(player, code, edition)

    async def erase(self, player: str) -> None:
        await self.copy_account_to_all(player)
        for code in {code for code, _ in await self.editions(player)}:
            if await self.store.get(code):
                await self.lifecycle.change(code, lambda event: event.readmitting(player))
        await self.entered.erase(player)
        await self.history.erase(player)

    async def _list(self, player: str, event: Event, is_new: bool) -> None:
        async def still_in(_: list[str]) -> list[str]:
            return [stored.event.code for stored in await self.under_way(player)]

        now, limit = self.clock.now(), self.settings.entries_per_player
        if is_new:
            self.capacity.check()
            allowances.store(_ENTRY_BYTES + allowances.GAME_BYTES * (event.rounds - event.round))
        if not await self.entered.add_within(player, event.code, now, limit, still_in):
            raise Refusal.of("entry_limit", limit=limit)
        await self.history.remove_older(player, now - 2 * self.keep_ms)  # an event may start a year on
        await self.history.add(player, f"{event.code} {event.edition}", now, _NO_LIMIT)

    async def _resign(self, event: Event, player: str) -> None:
        if event.open_round:
            await self.games.resign(event.game_of(player, event.round))

    async def _copy_account(self, player: str, code: str, edition: int) -> None:
        async def write(account: Account) -> None:
            def copied(entry: Entry) -> Entry | None:
                copy = entry._replace(name=account.name, bot=account.bot, banned=account.banned)
                return copy if account.exists else None

            await self._update(code, edition, player, copied)

        await mirror(lambda: self.players.account(player), write)

    async def _update(
        self, code: str, edition: int, player: str, change: Callable[[Entry], Entry | None]
    ) -> None:
        while (entry := await self.store.entry(code, edition, player)) and change(entry) != entry:
            if await self.store.set_entry(code, edition, player, entry, change(entry)):
                return
