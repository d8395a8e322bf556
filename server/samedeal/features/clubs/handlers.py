"""Requests about a club."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs, new_secret
from samedeal.features.clubs.views import ClubViews
from samedeal.language.catalogues import best_language, languages
from samedeal.model.club import Club
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class ClubHandlers(Service):
    clubs: Clubs
    views: ClubViews
    players: PlayerStore
    clock: Clock

    @handles(cost=20)
    async def club_create(self, caller: Caller, request: requests.ClubCreate) -> answers.Club:
        language = caller.language.tag if caller.has_language else None
        club = await self.clubs.create(caller.player, request.name, caller.key_of(request), language)
        return await self.views.view(caller.player, club)

    @handles(cost=15)
    async def club(self, caller: Caller, request: requests.Club) -> answers.Club:
        return await self.views.view(
            caller.player, await self.clubs.get(caller.player, request.club), request.club
        )

    @handles(cost=15)
    async def club_join(self, caller: Caller, request: requests.ClubJoin) -> answers.Club:
        return await self.views.view(caller.player, await self.clubs.join(caller.player, request.club))

    @handles(cost=15)
    async def club_rename(self, caller: Caller, request: requests.ClubRename) -> answers.Club:
        (await self.players.account(caller.player)).check_not_banned()
        return await self._as_owner(caller, request.club, "rename it", partial(replace, name=request.name))

    @handles(cost=15)
    async def club_language(self, caller: Caller, request: requests.ClubLanguage) -> answers.Club:
        if (language := best_language(request.language)) is None:
            choices = ", ".join(languages())
            raise Refusal.of("unknown_choice", value=request.language, choices=choices).about("language")
        change = partial(replace, language=language.tag)
        return await self._as_owner(caller, request.club, "choose its language", change)

    @handles(cost=15)
    async def club_scoring(self, caller: Caller, request: requests.ClubScoring) -> answers.Club:
        def change(club: Club) -> Club:
            return club.with_time_counting(request.time_counts, self.clock.today())

        return await self._as_owner(caller, request.club, "choose its scoring", change)

    @handles(cost=15)
    async def club_remove(self, caller: Caller, request: requests.ClubRemove) -> answers.Club:
        return await self._as_owner(
            caller, request.club, "remove a member", lambda club: club.removing(request.player)
        )

    @handles(cost=15)
    async def club_relink(self, caller: Caller, request: requests.ClubRelink) -> answers.Club:
        return await self._as_owner(
            caller, request.club, "replace its link", lambda club: club.relinked(new_secret())
        )

    @handles(cost=15)
    async def club_share(self, caller: Caller, request: requests.ClubShare) -> answers.Club:
        def with_reader_link(club: Club) -> Club:
            club.check_member(caller.player)
            return replace(club, reader_secret=club.reader_secret or new_secret())

        club = await self.clubs.change(caller.player, request.club, with_reader_link)
        return await self.views.view(caller.player, club)

    @handles(cost=5)
    async def club_leave(self, caller: Caller, request: requests.ClubLeave) -> answers.Ok:
        await self.clubs.leave(caller.player, request.club)
        return {"type": "ok"}

    async def _as_owner(
        self, caller: Caller, code: str, action: str, change: Callable[[Club], Club]
    ) -> answers.Club:
        def checked(club: Club) -> Club:
            club.check_owner(caller.player, action)
            return change(club)

        return await self.views.view(caller.player, await self.clubs.change(caller.player, code, checked))
