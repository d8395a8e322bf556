"""Joining and leaving a club, and what its owner can do."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

from samedeal.core import allowances
from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import PlayerStore
from samedeal.features.clubs.store import ClubStore
from samedeal.language import Language, best_language, languages
from samedeal.model.club import ID_LENGTH, Club, no_such_club
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

_SECRET_LENGTH = 8


@dataclass(kw_only=True)
class Clubs:
    store: ClubStore
    memberships: PlayerList
    players: PlayerStore
    capacity: Capacity
    clock: Clock
    settings: Settings
    on_deleted: list[Callable[[str], Awaitable[None]]] = field(default_factory=list)
    """Steps of other features, which are given the id once the last member has left."""

    async def get(self, player: str, code: str) -> Club:
        """For a member, or for someone who holds the present link."""
        return (await self._read(player, code))[0]

    async def readable(self, player: str, code: str) -> Club:
        """For a member, or by the read-only link."""
        club = await self.get(player, code)
        if code != club.reader_code:
            club.check_member(player)
        return club

    async def members(self, player: str, code: str) -> tuple[str, ...]:
        return (await self.readable(player, code)).members

    async def preview(self, code: str, language: Language) -> tuple[str, str]:
        club = await self.get(STRANGER, code)
        if code == club.code:
            return club.name, language.t("One deal a day, and a board of our own. Tap to join.")
        return club.name, language.t("One deal a day, and a board of our own.")

    async def share(self, player: str, code: str) -> Club:
        secret = new_id(_SECRET_LENGTH)

        def with_reader_link(club: Club) -> Club:
            club.check_member(player)
            return replace(club, reader_secret=club.reader_secret or secret)

        return await self._change(player, code, with_reader_link)

    async def of(self, player: str) -> list[Club]:
        clubs = await asyncio.gather(*map(self.store.get, await self.memberships.entries(player)))
        return [club for club in clubs if club and player in club.members]

    async def summaries(self, player: str) -> list[answers.ClubSummary]:
        return [
            {"club": club.code, "name": club.name, "size": len(club.members)}
            for club in await self.of(player)
        ]

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["clubs"] = await self.summaries(caller.player)

    async def create(self, player: str, name: str, key: str | None, language: str | None) -> Club:
        club = Club(new_id(ID_LENGTH, key), new_id(_SECRET_LENGTH), name, (player,), language=language)
        if key and await self.store.get(club.id):
            return await self.get(player, club.id)
        self.capacity.check()
        allowances.store(allowances.GAME_BYTES)
        async with self._joining(player, club.id):
            await self.store.write(club, b"")
        return await self.store.get(club.id) or club

    async def join(self, player: str, code: str) -> Club:
        club = await self.get(player, code)
        if player in club.members:
            return club
        if code != club.code:
            raise Refusal.of("read_only_link")
        async with self._joining(player, club.id):
            return await self._change(player, code, lambda club: club.joined_by(player))

    async def leave(self, player: str, code: str) -> None:
        """The longest-standing member takes over from an owner who leaves."""
        club_id = code[:ID_LENGTH]
        while True:
            club, read = await self.store.read(club_id)
            if not club or player not in club.members or await self.store.write(club.without(player), read):
                break
        if club is None or club.members == (player,):
            for step in self.on_deleted:
                await step(club_id)
        await self.memberships.remove(player, club_id)

    async def leave_all(self, player: str) -> None:
        for club_id in await self.memberships.entries(player):
            await self.leave(player, club_id)

    async def rename(self, player: str, code: str, name: str) -> Club:
        (await self.players.account(player)).check_not_banned()
        return await self._as_owner(player, code, "rename it", lambda club: replace(club, name=name))

    async def set_language(self, player: str, code: str, tag: str) -> Club:
        language = best_language(tag)
        if language is None:
            raise Refusal.of("unknown_choice", value=tag, choices=", ".join(languages())).about("language")
        return await self._as_owner(
            player, code, "choose its language", lambda club: replace(club, language=language.tag)
        )

    async def remove(self, player: str, code: str, member: str) -> Club:
        return await self._as_owner(player, code, "remove a member", lambda club: club.removing(member))

    async def relink(self, player: str, code: str) -> Club:
        secret = new_id(_SECRET_LENGTH)
        return await self._as_owner(player, code, "replace its link", lambda club: club.relinked(secret))

    async def _as_owner(self, player: str, code: str, action: str, change: Callable[[Club], Club]) -> Club:
        def checked(club: Club) -> Club:
            club.check_owner(player, action)
            return change(club)

        return await self._change(player, code, checked)

    async def _read(self, player: str, code: str) -> tuple[Club, bytes]:
        club, read = await self.store.read(code[:ID_LENGTH])
        if club is None:
            raise no_such_club()
        club.check_opens(player, code)
        return club, read

    async def _change(self, player: str, code: str, change: Callable[[Club], Club]) -> Club:
        while True:
            club, read = await self._read(player, code)
            changed = change(club)
            if changed == club or await self.store.write(changed, read):
                return changed

    @asynccontextmanager
    async def _joining(self, player: str, club_id: str) -> AsyncIterator[None]:
        async def still_joined(_: list[str]) -> list[str]:
            return [club.id for club in await self.of(player)]

        (await self.players.account(player)).check_not_banned()
        limit = self.settings.clubs_per_player
        if not await self.memberships.add_within(player, club_id, self.clock.now(), limit, still_joined):
            raise Refusal.of("club_limit", limit=limit)
        async with self.memberships.removing_if_refused(player, club_id):
            yield
        await self.players.keep(player)
        if not await self.players.exists(player):  # deleted meanwhile, from another socket
            await self.leave(player, club_id)
