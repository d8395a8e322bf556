"""What anyone can look at: games, races, boards and players."""

from samedeal.net.caller import Caller
from samedeal.net.handlers.registry import handles
from samedeal.store import keys
from samedeal_protocol import answers, requests


@handles(requests.Home, cost=10)
async def home(caller: Caller, request: requests.Home) -> answers.Home:
    return await caller.services.home.of(caller.player)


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


@handles(requests.Standings, cost=15)
async def standings(caller: Caller, request: requests.Standings) -> answers.Standings:
    return await caller.services.standings.page(caller.player, request)


@handles(requests.Ladder, cost=15)
async def ladder(caller: Caller, request: requests.Ladder) -> answers.Ladder:
    return await caller.services.ladders.page(caller.player, request)


@handles(requests.Profile, cost=15)
async def profile(caller: Caller, request: requests.Profile) -> answers.Profile:
    return await caller.services.profiles.of(caller.player, request.player or caller.player, request.date)
