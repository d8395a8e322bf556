"""What each request does: call a service, start or stop following, and return the answer."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import samedeal_protocol
from samedeal.net.caller import Caller
from samedeal.store import keys
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.options import DealChoice

Handler = Callable[[Caller, Any], Awaitable[answers.Message]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
HANDLERS: dict[type[requests.Request], tuple[Handler, int]] = {}
"""Each request's handler, and how many messages it counts as."""


def handles(request: type[requests.Request], cost: int = 1) -> Callable[[AnyHandler], AnyHandler]:
    def register(handler: AnyHandler) -> AnyHandler:
        HANDLERS[request] = (handler, cost)
        return handler

    return register


@handles(requests.Hello)
async def hello(caller: Caller, request: requests.Hello) -> answers.Welcome:
    services, token = caller.services, request.token
    if request.protocol != samedeal_protocol.VERSION:
        raise Refusal("unsupported_protocol", f"This server speaks protocol {samedeal_protocol.VERSION}.")
    if caller.player and token != caller.token:
        raise Refusal("not_allowed", "This socket already has a player. Open another for a second one.")
    if token is None:
        await services.quotas.spend_new_player(caller.address)
        player, token = await services.accounts.create(request.name)
    else:
        player = await services.accounts.identify(token.strip(), request.name)
    caller.player = caller.outbox.player = player["id"]
    caller.token = token
    return {
        "type": "welcome",
        "player": player,
        "token": token,
        "now": services.clock.now(),
        "release": caller.release,
        "public_url": services.settings.public_url,
    }


@handles(requests.Ping)
async def ping(caller: Caller, request: requests.Ping) -> answers.Pong:
    return {"type": "pong", "now": caller.services.clock.now()}


@handles(requests.Rename, cost=10)
async def rename(caller: Caller, request: requests.Rename) -> answers.Renamed:
    return {"type": "player", "player": await caller.services.accounts.rename(caller.player, request.name)}


@handles(requests.Home, cost=10)
async def home(caller: Caller, request: requests.Home) -> answers.Home:
    return await caller.services.home.of(caller.player)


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
    state = await caller.services.races.leave(caller.player, request.race)
    if caller.player in state.race.seats:
        return await caller.race(state)
    caller.services.hub.unfollow(caller.outbox, keys.race(request.race))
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


@handles(requests.Watch, cost=2)
async def watch(caller: Caller, request: requests.Watch) -> answers.Game | answers.Race | answers.Ok:
    services, outbox = caller.services, caller.outbox
    board = services.boards.daily(request.challenge, request.date) if request.challenge else None
    if request.type == "unwatch":
        game_or_race = keys.log(request.game) if request.game else keys.race(request.race or "")
        services.hub.unfollow(outbox, keys.board(board) if board else game_or_race)
    elif request.game:
        return await services.viewing.named(await caller.watched_game(request.game))
    elif request.race:
        await caller.check_code(request.race)
        state = await services.referee.race(request.race)
        feed = outbox.feeds.get(keys.race(request.race))
        return await caller.race(state, as_watcher=feed is None or outbox in feed.watchers)
    elif board:
        services.hub.check_may_watch(outbox, keys.board(board))
        services.hub.follow_board(outbox, board).stir()
    return {"type": "ok"}


@handles(requests.Live, cost=10)
async def live(caller: Caller, request: requests.Live) -> answers.Live:
    return await caller.services.live.listing(caller.player)


@handles(requests.Leaderboard, cost=5)
async def leaderboard(caller: Caller, request: requests.Leaderboard) -> answers.Leaderboard:
    return await caller.services.boards.page(caller.player, request)
