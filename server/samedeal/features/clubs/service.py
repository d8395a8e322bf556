"""Finding, making, joining and leaving a club."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile

from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.downloads import STRANGER
from samedeal.core.pages import Preview
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.store import ClubStore
from samedeal.language import Language
from samedeal.model.club import ID_LENGTH, Club, members_at
from samedeal.model.ids import new_id
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal


def new_secret() -> str:
    return new_id(8)


class Clubs(Service):
    store: ClubStore
    database: Database
    players: PlayerStore
    capacity: Capacity
    clock: Clock
    settings: Settings

    async def get(self, player: str, code: str) -> Club:
        """For a member, or for someone who holds the present link."""
        club = await self.store.get(code[:ID_LENGTH])
        if club is None:
            raise Refusal.of("no_such_club")
        club.check_opens(player, code)
        return club

    async def link_holders(self, code: str) -> Sequence[str] | None:
        club = await self.store.get(code[:ID_LENGTH])
        return await self.store.members_since(club.id) if club and code == club.code else None

    async def readable(self, player: str, code: str) -> Club:
        """For a member, or by the read-only link."""
        club = await self.get(player, code)
        if code != club.reader_code:
            club.check_member(player)
        return club

    async def members_on(self, club: Club, date: datetime.date) -> Sequence[str]:
        """Returns those who were members as that day closed, so that a finished day or week stands."""
        if self.clock.now() < (closes_at := self.clock.calendar.close_of(date)):
            return club.members
        return members_at(await self.store.memberships(club.id), closes_at)

    async def preview(self, code: str, language: Language) -> Preview:
        club = await self.get(STRANGER, code)
        if code == club.code:
            return Preview(club.name, language.t("One deal a day, and a board of our own. Tap to join."))
        return Preview(club.name, language.t("One deal a day, and a board of our own."))

    async def of(self, player: str) -> list[Club]:
        return await self.store.of(player)

    async def mates_of(self, player: str) -> set[str]:
        return {member for club in await self.of(player) for member in club.members} - {player}

    async def summaries(self, player: str) -> list[answers.ClubSummary]:
        return [
            {"club": club.code, "name": club.name, "size": len(club.members)}
            for club in await self.of(player)
        ]

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["clubs"] = await self.summaries(caller.player)

    async def create(self, player: str, name: str, key: str | None, language: str | None) -> Club:
        now = self.clock.now()
        club = Club(new_id(ID_LENGTH, key), new_secret(), name, (player,), language=language, founded_at=now)
        if key and await self.store.get(club.id):
            return await self.get(player, club.id)
        self.capacity.take()
        async with self.database.transaction(player, club.id):
            if made := await self.store.get(club.id):
                return made
            await self._admit(player)
            await self.store.write(club, None, now)
        return club

    async def join(self, player: str, code: str) -> Club:
        async with self.database.transaction(player, code[:ID_LENGTH]):
            club = await self.get(player, code)
            if player in club.members:
                return club
            if code != club.code:
                raise Refusal.of("read_only_link")
            await self._admit(player)
            return await self.change(player, code, lambda club: club.joined_by(player))

    async def leave(self, player: str, code: str) -> None:
        """The longest-standing member takes over from an owner who leaves."""
        async with self.database.transaction(code[:ID_LENGTH]):
            club = await self.store.get(code[:ID_LENGTH])
            if club and player in club.members:
                rest = club.without(player)
                if self.settings.invite_only and player == club.owner:  # The banned cannot come in to run it.
                    accounts = await self.players.accounts(rest.members)
                    members = tuple(dropwhile(lambda member: accounts[member].banned, rest.members))
                    rest = replace(rest, members=members or rest.members)
                await self.store.write(rest, club, self.clock.now())

    async def leave_all(self, player: str) -> None:
        for club in await self.of(player):
            await self.leave(player, club.id)

    async def change(self, player: str, code: str, change: Callable[[Club], Club]) -> Club:
        async with self.database.transaction(code[:ID_LENGTH]):
            club = await self.get(player, code)
            if (changed := change(club)) != club:
                await self.store.write(changed, club, self.clock.now())
        return changed

    async def _admit(self, player: str) -> None:
        (await self.players.account(player)).check_not_banned()
        if len(await self.of(player)) >= self.settings.clubs_per_player:
            raise Refusal.of("club_limit", limit=self.settings.clubs_per_player)
        await self.players.keep(player)
