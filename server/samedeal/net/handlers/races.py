"""Races."""

from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal.store import keys
from samedeal_protocol import answers, requests


@handles(requests.RaceCreate, cost=5)
async def race_create(caller: Caller, request: requests.RaceCreate) -> answers.Race:
    return await caller.race(await caller.services.races.create(caller.player, request))


@handles(requests.RaceJoin, cost=2)
async def race_join(caller: Caller, request: requests.RaceJoin) -> answers.Race:
    return await caller.race(await caller.services.races.join(caller.player, request.race))


@handles(requests.RaceStart, cost=2)
async def race_start(caller: Caller, request: requests.RaceStart) -> answers.Race:
    return await caller.race(await caller.services.races.start(caller.player, request.race))


@handles(requests.RaceLeave, cost=2)
async def race_leave(caller: Caller, request: requests.RaceLeave) -> answers.Race:
    races, code = caller.services.races, caller.services.matching.cancel(caller.outbox, request.race)
    state = await (races.leave_lobby if request.lobby_only else races.leave)(caller.player, code)
    if caller.player in state.race.seats:
        return await caller.race(state)
    caller.services.hub.unfollow(caller.outbox, keys.race(code))
    return await caller.services.viewing.race_view(state)


@handles(requests.RaceAddBot, cost=2)
async def race_add_bot(caller: Caller, request: requests.RaceAddBot) -> answers.Race:
    return await caller.race(
        await caller.services.races.add_bot(caller.player, request.race, request.strength)
    )


@handles(requests.RaceKick, cost=2)
async def race_kick(caller: Caller, request: requests.RaceKick) -> answers.Race:
    return await caller.race(await caller.services.races.kick(caller.player, request.race, request.player))


@handles(requests.RaceEnd, cost=2)
async def race_end(caller: Caller, request: requests.RaceEnd) -> answers.Race:
    return await caller.race(await caller.services.races.end(caller.player, request.race))


@handles(requests.RaceRematch, cost=5)
async def race_rematch(caller: Caller, request: requests.RaceRematch) -> answers.Race:
    state = await caller.services.races.rematch(caller.player, request.race)
    caller.services.hub.unfollow(caller.outbox, keys.race(request.race))
    return await caller.race(state)


@handles(requests.RaceReact, cost=15)
async def race_react(caller: Caller, request: requests.RaceReact) -> answers.Ok:
    await caller.services.races.react(caller.player, request.race, request.emoji)
    return {"type": "ok"}


@handles(requests.QuickMatch, cost=10)
async def quick_match(caller: Caller, request: requests.QuickMatch) -> answers.Race:
    return await caller.race(await caller.services.matching.find(caller.outbox, request.challenge))
