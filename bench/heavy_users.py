"""One address repeats each request as fast as it can, under the limits as shipped."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from statistics import median
from typing import Any, get_args

from sqlalchemy import func, select

from bench.bystander import idle, timing
from bench.rig import RULES, Figure, Socket, Target, behind, node_on, samedeal, sockets
from samedeal.app.node import Node
from samedeal.core.games.past import GAMES
from samedeal.core.players.store import PLAYERS
from samedeal.features.insights.store import FINDINGS, WISHES
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_id
from samedeal.model.summary import Summary
from samedeal.solver import plain
from samedeal_protocol.requests import AnyRequest

SOCKETS = 40
LONG_GAME = 4_900
_GLANCE_S = (1, 1.5)  # to let an address spend its savings, and then to measure
_CLOSE_LOOK_S = (5, 10)
_CLOSE_LOOKS = 6
_addresses = (f"203.0.113.{number}" for number in itertools.count(1))
Attack = Callable[[Socket], Awaitable[object]]


async def _try(socket: Socket, **request: Any) -> Any:
    with suppress(RuntimeError):
        return await socket.ask(**request)
    return {}


async def _long_game(socket: Socket) -> str:
    """As fast as a socket may, which takes minutes under the limits; so this is for a node without."""
    game = await socket.deal("long")
    for seq in range(LONG_GAME):
        await socket.move(game, seq, "w-s" if seq % 9 == 8 else "s-w")
    await socket.ask(type="resign", game=game, seq=LONG_GAME)
    return game


def _requests(game: str, race: str, event: str, club: str, player: str) -> dict[str, dict[str, Any]]:
    """The dearest form of each request that is known. The others all get the same fields."""
    challenge = {"challenge": "klondike-3", "limit": 100}
    fields: dict[str, dict[str, Any]] = {
        "play": {"rules": RULES, "deal": {"game": game, "moves": LONG_GAME - 1}},
        "race_create": {"rules": RULES, "deal": {"winnable": True}},
        "race_add_bot": {"race": race, "strength": "hard"},
        "race_react": {"race": race, "emoji": "👏"},
        "move": {"game": game, "seq": LONG_GAME - 1, "move": "s-w"},
        "admin_act": {"verb": "ban", "subject": player},
        "admin_undo": {"number": 1},
        "hello": {"protocol": 1},
        "sign_in": {"code": new_id(28)},
        "delete_account": {"player": "nobody"},
        "club_leave": {"club": "NOSUCH"},
        "club_relink": {"club": "NOSUCH"},
        "event_create": {"name": "Heavy", "rules": RULES, "rounds": 20},
        "watch": {"game": game},
        "unwatch": {"game": game},
    }
    usual = {"game": game, "seq": LONG_GAME, "race": race, "club": club, "player": player, "name": "Mallory"}
    usual |= {"event": event, "url": None}
    models = get_args(get_args(AnyRequest)[0])
    kinds = [kind for model in models for kind in get_args(model.model_fields["type"].annotation)]
    return {kind: {"type": kind, **fields.get(kind, usual | challenge)} for kind in kinds}


async def _play_and_resign(socket: Socket) -> None:
    if game := await _try(socket, type="play", rules=RULES):
        await _try(socket, type="move", game=game["game"], seq=0, move="s-w")
        await _try(socket, type="resign", game=game["game"], seq=1)


async def _fresh_hint(socket: Socket) -> None:
    if game := await _try(socket, type="play", rules={"game": "calculation"}):
        await _try(socket, type="hint", game=game["game"], seq=0)
        await _try(socket, type="resign", game=game["game"], seq=0)
        await _try(socket, type="review", game=game["game"])


async def _rare_deal(socket: Socket) -> None:
    await _try(socket, type="play", rules={"game": "klondike", "passes": 1}, deal={"difficulty": 1})


async def _ping_frames(socket: Socket) -> None:
    await (await socket.connection.ping())


async def _qr_code(socket: Socket) -> None:
    assert socket.connection.request
    address = socket.connection.request.headers["X-Forwarded-For"]
    reader, writer = await asyncio.open_connection(*socket.connection.remote_address)
    head = f"Host: here\r\nX-Forwarded-For: {address}\r\nConnection: close"
    writer.write(f"GET /race/{new_id(8)}/qr.svg HTTP/1.1\r\n{head}\r\n\r\n".encode())
    await reader.read()
    writer.close()


async def _share(target: Target, attack: Attack, token: str | None, wait_s: float, seconds: float) -> float:
    """Of one core, in the node and its Redis."""

    async def repeat(socket: Socket) -> None:
        while True:
            await attack(socket)

    async with sockets(target, SOCKETS, address=next(_addresses), token=token) as opened:
        tasks = [asyncio.create_task(repeat(socket)) for socket in opened]
        await asyncio.sleep(wait_s)
        began, before = time.monotonic(), sum(target.cpu_us())
        await asyncio.sleep(seconds)
        share = (sum(target.cpu_us()) - before) / 1e6 / (time.monotonic() - began)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return share


def _asking(request: dict[str, Any]) -> Attack:
    return lambda socket: _try(socket, **request)


async def heavy_requests() -> list[Figure]:
    with samedeal() as unlimited:
        async with sockets(unlimited, 1) as (owner,):
            game = await _long_game(owner)
            race = (await owner.ask(type="race_create", rules=RULES))["race"]
            event = (await owner.ask(type="event_create", name="Heavy", rules=RULES, rounds=20))["event"]
            club = (await owner.ask(type="club_create", name="Heavy"))["club"]
        assert unlimited.stores
        requests = _requests(game, race, event, club, owner.id)
        attacks = {kind: _asking(request) for kind, request in requests.items()}
        attacks |= {"play and resign": _play_and_resign, "ping frames": _ping_frames, "QR codes": _qr_code}
        stores = unlimited.stores

        async def share_of(name: str, times: tuple[float, float]) -> float:
            with node_on(stores, limits=True) as node:  # one each, since the last has a backlog
                target = Target(node.url, node.processes + unlimited.processes[1:])
                return await _share(target, attacks[name], owner.token, *times)

        glances = {name: await share_of(name, _GLANCE_S) for name in attacks}
        dearest = sorted(glances, key=glances.__getitem__, reverse=True)[:_CLOSE_LOOKS]
        shares = {name: await share_of(name, _CLOSE_LOOK_S) for name in dearest}
    figures = ", ".join(f"{name} {share:.0%}" for name, share in shares.items())
    return [
        Figure(
            f"Share of a node: median of {len(glances)} loops on {SOCKETS} sockets",
            f"{median(glances.values()):.0%}",
        ),
        Figure("  the dearest again, for longer", figures, "20%", max(shares.values()) <= 0.2),
    ]


async def heavy_solver() -> list[Figure]:
    figures = []
    with samedeal(limits=True) as target:
        async with sockets(target, 1) as (socket,):
            await _fresh_hint(socket)  # starts the solver
            waits = []
            for _ in range(6):
                began = time.monotonic()
                await _rare_deal(socket)
                waits.append(time.monotonic() - began)
        slowest = max(waits[1:])
        figures.append(
            Figure("An easy deal with one pass: slowest of 5", f"{slowest:.1f} s", "3 s", slowest <= 3)
        )
        calm = await idle(target, "hints")
        for name, attack in {"hints and reviews": _fresh_hint, "rare deals": _rare_deal}.items():
            async with timing(target, "hints"):  # starts the other solver processes
                await _share(target, attack, None, 1, 2.5)
            async with timing(target, "hints") as hints:
                await _share(target, attack, None, 1, 15)
            ratio = median(hints.ms) / median(calm.ms)
            figures.append(
                Figure(
                    f"Another's hint, while one loops {name}", f"{hints} (idle: {calm})", "2 x", ratio <= 2
                )
            )
    return figures + await _beside_spare_work()


async def _deal_ms(target: Target) -> float:
    """A deal that is found on request goes the way that a missing daily does."""
    waits = []
    async with sockets(target, 1) as (socket,):
        for _ in range(30):
            began = time.perf_counter()
            game = await socket.ask(type="play", rules=RULES | {"passes": 3}, deal={"winnable": True})
            waits.append(1000 * (time.perf_counter() - began))
            await socket.ask(type="resign", game=game["game"], seq=0)
    return median(waits)


async def _add_losses(node: Node) -> None:
    """200 players have each lost 50 games, and have opened their insights."""
    rules, database, rows = CHALLENGES["klondike-1"], node.core.database, []
    plays = ((seed, plain.play(rules, rules.deal_seed(seed), 0)) for seed in map(str, count()))
    players = [f"{number:012}" for number in range(200)]
    for seed, (_, moves) in islice(((seed, play) for seed, play in plays if not play.won), 50):
        game = Game.dealt(Header("", "", rules, Deal(seed), node.clock.now()))
        for event in (*moves, "resign"):
            game = game.after(event, game.last_at)
        headers = (replace(game.header, id=f"{player}{seed}", owner=player) for player in players)
        rows += [node.core.past_games.row_of(one, game.log, Summary.of(game)) for one in headers]
    async with database.transaction(is_long=True):
        await database.execute_each(PLAYERS.insert(), [{"id": one, "name": one} for one in players])
        await database.execute_each(GAMES.insert(), rows)
        await database.execute_each(
            WISHES.insert(), [{"player": one, "challenge": "klondike-1"} for one in players]
        )


async def _beside_spare_work() -> list[Figure]:
    with samedeal() as target:
        calm, calm_ms = await idle(target, "hints"), await _deal_ms(target)
    with samedeal(SAMEDEAL_SPARE_TIME="true") as target:
        async with behind(target) as node:
            await _add_losses(node)
            await asyncio.sleep(8)
            hints, deal_ms = await idle(target, "hints"), await _deal_ms(target)
            done = await node.core.database.value(select(func.count()).select_from(FINDINGS))
    ratio = median(hints.ms) / median(calm.ms)
    return [
        Figure("A hint, with 10,000 games to review", f"{hints} (idle: {calm})", "1.2 x", ratio <= 1.2),
        Figure("  a deal that is found on request", f"{deal_ms:.1f} ms (idle: {calm_ms:.1f})"),
        Figure("  games reviewed meanwhile", str(done)),
    ]


async def heavy_storage() -> list[Figure]:
    with samedeal(limits=True) as target:
        assert target.stores
        redis = target.stores.redis.servers[0].client
        before = redis.info()["used_memory"]
        await _share(target, _play_and_resign, None, 0, 150)
        stored_mb = (redis.info()["used_memory"] - before) / 1e6
        games = sum(1 for _ in redis.scan_iter("*:log", count=1000))
    return [Figure("One address deals and resigns for 150 s", f"{games} games, {stored_mb:.1f} MB")]
