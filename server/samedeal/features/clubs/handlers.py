"""Requests about a club."""

from collections.abc import Awaitable
from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.routes import handles
from samedeal.features.clubs.service import Clubs
from samedeal.features.clubs.views import ClubViews
from samedeal.model.club import Club
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class ClubHandlers:
    clubs: Clubs
    views: ClubViews

    @handles(cost=20)
    async def club_create(self, caller: Caller, request: requests.ClubCreate) -> answers.Club:
        language = caller.language.tag if caller.has_language else None
        return await self._shown(
            caller, self.clubs.create(caller.player, request.name, caller.key_of(request), language)
        )

    @handles(cost=15)
    async def club(self, caller: Caller, request: requests.Club) -> answers.Club:
        return await self.views.view(
            caller.player, await self.clubs.get(caller.player, request.club), request.club
        )

    @handles(cost=15)
    async def club_join(self, caller: Caller, request: requests.ClubJoin) -> answers.Club:
        return await self._shown(caller, self.clubs.join(caller.player, request.club))

    @handles(cost=15)
    async def club_rename(self, caller: Caller, request: requests.ClubRename) -> answers.Club:
        return await self._shown(caller, self.clubs.rename(caller.player, request.club, request.name))

    @handles(cost=15)
    async def club_language(self, caller: Caller, request: requests.ClubLanguage) -> answers.Club:
        return await self._shown(
            caller, self.clubs.set_language(caller.player, request.club, request.language)
        )

    @handles(cost=15)
    async def club_scoring(self, caller: Caller, request: requests.ClubScoring) -> answers.Club:
        return await self._shown(
            caller, self.clubs.set_scoring(caller.player, request.club, request.time_counts)
        )

    @handles(cost=15)
    async def club_remove(self, caller: Caller, request: requests.ClubRemove) -> answers.Club:
        return await self._shown(caller, self.clubs.remove(caller.player, request.club, request.player))

    @handles(cost=15)
    async def club_relink(self, caller: Caller, request: requests.ClubRelink) -> answers.Club:
        return await self._shown(caller, self.clubs.relink(caller.player, request.club))

    @handles(cost=15)
    async def club_share(self, caller: Caller, request: requests.ClubShare) -> answers.Club:
        return await self._shown(caller, self.clubs.share(caller.player, request.club))

    @handles(cost=5)
    async def club_leave(self, caller: Caller, request: requests.ClubLeave) -> answers.Ok:
        await self.clubs.leave(caller.player, request.club)
        return {"type": "ok"}

    async def _shown(self, caller: Caller, club: Awaitable[Club]) -> answers.Club:
        return await self.views.view(caller.player, await club)
