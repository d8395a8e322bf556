"""Clubs: joining by a link, what the owner can do, and the members' open races."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from samedeal.model import view
from samedeal.model.account import Account
from samedeal.model.club import ID_LENGTH, Club, no_such_club
from samedeal.model.ids import new_id
from samedeal.model.race import Race
from samedeal.services.base import Service, Surroundings
from samedeal.services.recent import Recent
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

RACES_SHOWN = 12
_SECRET_LENGTH = 8
_WORTH_CACHING = 20  # members
_CACHED_MS = 3_000


class Clubs(Service):
    def __init__(self, shared: Surroundings) -> None:
        super().__init__(shared)
        self._recent = Recent[answers.Club](self.clock, _CACHED_MS)

    async def create(self, player: str, name: str) -> Club:
        club = Club(new_id(ID_LENGTH), new_id(_SECRET_LENGTH), name, (player,))
        await self._note_member(player, club.id)
        await self.store.clubs.write(club, b"")
        return club

    async def get(self, player: str, code: str) -> Club:
        """For a member, or for someone who holds the present link."""
        return await self._change(player, code, lambda club: club)

    async def members(self, player: str, code: str) -> tuple[str, ...]:
        club = await self.get(player, code)
        club.check_member(player)
        return club.members

    async def of(self, player: str) -> list[Club]:
        clubs = await asyncio.gather(
            *map(self.store.clubs.get, await self.store.players.open(player, "club"))
        )
        return [club for club in clubs if club and player in club.members]

    async def summaries(self, player: str) -> list[answers.ClubSummary]:
        return [
            {"club": club.code, "name": club.name, "size": len(club.members)}
            for club in await self.of(player)
        ]

    async def join(self, player: str, code: str) -> Club:
        club = await self.get(player, code)
        if player in club.members:
            return club
        await self._note_member(player, club.id)
        return await self._change(player, code, lambda club: club.joined_by(player))

    async def leave(self, player: str, code: str) -> None:
        """The longest-standing member takes over from an owner who leaves."""
        club_id = code[:ID_LENGTH]
        while True:
            club, read = await self.store.clubs.read(club_id)
            if (
                not club
                or player not in club.members
                or await self.store.clubs.write(club.without(player), read)
            ):
                return await self.store.players.note_closed(player, "club", club_id)

    async def rename(self, player: str, code: str, name: str) -> Club:
        (await self.store.players.account(player)).check_not_banned()
        return await self._as_owner(player, code, "rename it", lambda club: replace(club, name=name))

    async def remove(self, player: str, code: str, member: str) -> Club:
        return await self._as_owner(player, code, "remove a member", lambda club: club.removing(member))

    async def relink(self, player: str, code: str) -> Club:
        secret = new_id(_SECRET_LENGTH)
        return await self._as_owner(player, code, "replace its link", lambda club: club.relinked(secret))

    async def view(self, viewer: str, club: Club) -> answers.Club:
        shown = (self._recent.get(club) or await self._view(club)).copy()
        if viewer not in club.members:
            shown["races"] = []
        return shown

    async def _view(self, club: Club) -> answers.Club:
        accounts = await self.store.players.accounts(club.members)
        shown: answers.Club = {
            "type": "club",
            "club": club.code,
            "name": club.name,
            "owner": club.owner,
            "members": [view.player_view(account) for account in accounts.values()],
            "races": await self._open_races(accounts),
        }
        if len(club.members) >= _WORTH_CACHING:
            self._recent.put(club, shown)
        return shown

    async def _open_races(self, members: dict[str, Account]) -> list[answers.ClubRace]:
        lists = await asyncio.gather(*(self.store.players.open(member, "race") for member in members))
        states = await asyncio.gather(*map(self.store.races.get, {code for codes in lists for code in codes}))
        races = sorted(
            (state.race for state in states if state), key=lambda race: (race.dealt, -race.created_at)
        )
        listed: list[answers.ClubRace] = [
            {
                "race": race.code,
                "status": race.status,
                "rules": race.rules.options,
                "seats": len(race.seats),
                "member": view.player_view(member),
            }
            for race in races
            if (member := _shown_by(race, members))
        ]
        return listed[:RACES_SHOWN]

    async def _as_owner(self, player: str, code: str, action: str, change: Callable[[Club], Club]) -> Club:
        def checked(club: Club) -> Club:
            club.check_owner(player, action)
            return change(club)

        return await self._change(player, code, checked)

    async def _change(self, player: str, code: str, change: Callable[[Club], Club]) -> Club:
        while True:
            club, read = await self.store.clubs.read(code[:ID_LENGTH])
            if club is None:
                raise no_such_club()
            club.check_opens(player, code)
            changed = change(club)
            if changed == club or await self.store.clubs.write(changed, read):
                return changed

    async def _note_member(self, player: str, club_id: str) -> None:
        async def joined(_: list[str]) -> list[str]:
            return [club.id for club in await self.of(player)]

        (await self.store.players.account(player)).check_not_banned()
        limit = self.settings.clubs_per_player
        if not await self.note_open(player, "club", club_id, limit, joined):
            raise Refusal("not_allowed", f"You are in {limit} clubs already. Leave one first.")
        await self.store.players.keep(player)


def _shown_by(race: Race, members: dict[str, Account]) -> Account | None:
    """The member that a race is listed under. A lobby's code is its host's to give away, not a guest's."""
    if race.status == "lobby":
        host = members.get(race.host or "")
        return host if host and not host.banned else None
    racing = (members[player] for player in race.seats if player in members)
    return (
        next((member for member in racing if member.is_on_show), None) if race.status != "finished" else None
    )
