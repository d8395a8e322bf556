"""Playing a game, and looking back at one."""

from collections.abc import Awaitable

from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal_protocol import answers, requests
from samedeal_protocol.options import DealChoice


@handles(requests.Play, cost=2)
async def play(caller: Caller, request: requests.Play) -> answers.Game:
    return await caller.own_game(
        await caller.services.play.practice(caller.player, request.rules, request.deal or DealChoice())
    )


@handles(requests.Daily, cost=2)
async def daily(caller: Caller, request: requests.Daily) -> answers.Game:
    return await caller.own_game(await caller.services.dailies.attempt(caller.player, request.challenge))


@handles(requests.Move)
def move(caller: Caller, request: requests.Move) -> Awaitable[answers.Game]:
    return caller.act(request.game, request.seq, request.move)


@handles(requests.Act)
def act(caller: Caller, request: requests.Act) -> Awaitable[answers.Game]:
    return caller.act(request.game, request.seq, request.type)


@handles(requests.Resume, cost=2)
async def resume(caller: Caller, request: requests.Resume) -> answers.Game:
    game = await caller.services.play.resume(caller.player, request.game)
    if game.header.race and not game.ended:
        caller.services.hub.follow_race(caller.outbox, game.header.race, watching=False).stir()
    return await caller.own_game(game)


@handles(requests.Hint, cost=2)
async def hint(caller: Caller, request: requests.Hint) -> answers.Hint:
    return await caller.services.advice.hint(caller.player, request.game, request.seq)


@handles(requests.Review, cost=20)
async def review(caller: Caller, request: requests.Review) -> answers.Review:
    return await caller.services.advice.review(caller.player, request.game)


@handles(requests.Export, cost=10)
async def export(caller: Caller, request: requests.Export) -> answers.Export:
    return await caller.services.viewing.export(caller.player, request.game)


@handles(requests.Replay, cost=20)
async def replay(caller: Caller, request: requests.Replay) -> answers.Replay:
    return await caller.services.viewing.replay(caller.player, request.game, request.offset)


@handles(requests.Ghosts, cost=15)
async def ghosts(caller: Caller, request: requests.Ghosts) -> answers.Ghosts:
    return await caller.services.ghosts.beside(caller.player, request.game)


@handles(requests.Duel, cost=10)
async def duel(caller: Caller, request: requests.Duel) -> answers.Duel:
    return await caller.services.duels.about(caller.player, request.game)


@handles(requests.DuelFind, cost=20)
async def duel_find(caller: Caller, request: requests.DuelFind) -> answers.Duel:
    return await caller.services.duels.find(caller.player, request.challenge)


@handles(requests.DuelStart, cost=5)
async def duel_start(caller: Caller, request: requests.DuelStart) -> answers.Game:
    return await caller.own_game(await caller.services.duels.start(caller.player, request.game))
