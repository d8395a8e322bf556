"""Clubs."""

from collections.abc import Awaitable

from samedeal.model.club import Club
from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal_protocol import answers, requests


async def _shown(caller: Caller, club: Awaitable[Club]) -> answers.Club:
    return await caller.services.clubs.view(caller.player, await club)


@handles(requests.ClubCreate, cost=20)
async def club_create(caller: Caller, request: requests.ClubCreate) -> answers.Club:
    return await _shown(caller, caller.services.clubs.create(caller.player, request.name))


@handles(requests.Club, cost=15)
async def club(caller: Caller, request: requests.Club) -> answers.Club:
    return await _shown(caller, caller.services.clubs.get(caller.player, request.club))


@handles(requests.ClubJoin, cost=15)
async def club_join(caller: Caller, request: requests.ClubJoin) -> answers.Club:
    return await _shown(caller, caller.services.clubs.join(caller.player, request.club))


@handles(requests.ClubRename, cost=15)
async def club_rename(caller: Caller, request: requests.ClubRename) -> answers.Club:
    return await _shown(caller, caller.services.clubs.rename(caller.player, request.club, request.name))


@handles(requests.ClubRemove, cost=15)
async def club_remove(caller: Caller, request: requests.ClubRemove) -> answers.Club:
    return await _shown(caller, caller.services.clubs.remove(caller.player, request.club, request.player))


@handles(requests.ClubRelink, cost=15)
async def club_relink(caller: Caller, request: requests.ClubRelink) -> answers.Club:
    return await _shown(caller, caller.services.clubs.relink(caller.player, request.club))


@handles(requests.ClubLeave, cost=5)
async def club_leave(caller: Caller, request: requests.ClubLeave) -> answers.Ok:
    await caller.services.clubs.leave(caller.player, request.club)
    return {"type": "ok"}
