"""What a long past costs: in Redis, on disk, for its player's requests, and to settle and to delete."""

import asyncio
import time
from collections.abc import Sequence
from functools import cache
from statistics import median
from typing import Any

from sqlalchemy import func, select, text

from bench.bystander import timing
from bench.rig import (
    RULES,
    SEEDS,
    Figure,
    Socket,
    Target,
    behind,
    in_batches,
    line,
    node_on,
    own_stores,
    samedeal,
    sockets,
)
from samedeal.app.node import Node
from samedeal.core.games.store import log_key
from samedeal.core.timers import Task, TimerStore
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.leaderboards.store import BoardStore
from samedeal.games import rules_from
from samedeal.model import log
from samedeal.model.calendar import DAY_MS
from samedeal.model.game import Game
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_id

MOVES = 130
PLAYERS = 300
SETTLED = 6_000
_THROUGH_THE_STOCK = ["s-w"] * 8 + ["w-s"]


@cache
def played() -> list[Game]:
    """Games of 130 moves, with a person's pauses, that end in a resignation."""
    games = []
    for seed in [seed for seed in SEEDS[:600] if 80 < len(line(seed)) < MOVES][:20]:
        game = Game.dealt(Header("", "", rules_from(RULES), Deal(seed), 0))
        for number, move in enumerate([*(_THROUGH_THE_STOCK * 6 + line(seed))[:MOVES], log.RESIGN], 1):
            game = game.after(move, 1500 * number)
        games.append(game)
    return games


def _ended(node: Node, player: str, number: int, days_ago: int, is_daily: bool) -> Game:
    game, at = played()[number % len(played())], node.clock.now() - days_ago * DAY_MS - DAY_MS // 24
    daily = node.clock.daily("klondike-3", -days_ago) if is_daily else None
    deal = Deal(f"{game.header.deal.seed:<32}", daily=daily, winnable=is_daily)  # As long as a real seed.
    header = Header(
        new_id(),
        player,
        game.header.rules,
        deal,
        at,
        "daily" if daily else "practice",
        deadline=daily and at + DAY_MS,
    )
    return game._replace(header=header, last_at=at + game.last_at, started_at=at)


async def _players(node: Node, count: int) -> list[str]:
    players = [new_id() for _ in range(count)]
    await in_batches(lambda one: node.services[CredentialStore].create_player(one, "Quiet Heron", 0), players)
    return players


async def _put_in_redis(node: Node, games: Sequence[Game]) -> None:
    async def put(game: Game) -> None:
        dealt = await node.core.games.create(game.header)
        await node.core.redis.call("APPEND", log_key(dealt.header.id), game.log)
        await node.services[TimerStore].put(Task("game", game.header.id), game.last_at)

    await in_batches(put, list(games))


async def _settled(node: Node) -> None:
    while await node.services[TimerStore].sets_with_work(node.clock.now() + 10_000):
        await asyncio.sleep(0.05)


async def _disk_bytes(node: Node) -> int:
    database = node.core.database
    if database.file is None:
        return int(await database.value(select(func.pg_database_size(func.current_database()))))
    async with database.transaction():
        return int(
            await database.value(text("PRAGMA page_count")) * await database.value(text("PRAGMA page_size"))
        )


async def past_size() -> list[Figure]:
    sizes = []
    with samedeal() as target:
        async with behind(target) as node:
            players = await _players(node, PLAYERS)
            for days in (range(1, 2), range(2, 11)):
                for day in days:
                    await _put_in_redis(
                        node, [_ended(node, one, n, day, n == 0) for one in players for n in range(3)]
                    )
                    await _settled(node)
                await node.services[BoardStore].total(node.clock.daily("klondike-3", -1))
                (memory,) = await node.core.redis.info("memory")
                sizes.append((memory["used_memory"] - memory["mem_clients_normal"], await _disk_bytes(node)))
    (small, disk_before), (large, disk_after) = sizes
    a_day = (disk_after - disk_before) / PLAYERS / 9
    measured = f"{large / small:.2f} x ({large / 1e6:.2f} MB; {small / 1e6:.2f} MB)"
    return [
        Figure("Redis's memory, with ten times the past", measured, "1.2 x", large <= 1.2 * small),
        Figure("Disk for a player's day of three games", f"{a_day / 1000:.1f} KB", "4 KB", a_day <= 4000),
    ]


async def past_settling() -> list[Figure]:
    """A node finds the games in Redis, so each is replayed too."""
    with own_stores() as stores:
        async with behind(Target("", [], stores)) as node:
            players = await _players(node, SETTLED // 3)
            await node.services[BoardStore].total(node.clock.daily("klondike-3", -1))
            await _put_in_redis(node, [_ended(node, one, n, 1, n == 0) for one in players for n in range(3)])
            with node_on(stores):
                began = time.monotonic()
                await _settled(node)
                rate = SETTLED / (time.monotonic() - began)
    return [Figure("Games settled a second, by one node", f"{rate:.0f}", "500", rate >= 500)]


async def _ms(socket: Socket, request: dict[str, Any]) -> float:
    began = time.perf_counter()
    await socket.ask(**request)
    return 1000 * (time.perf_counter() - began)


async def past_player() -> list[Figure]:
    figures = []
    with samedeal() as target:
        async with behind(target) as node, sockets(target, 2) as (light, heavy):
            for socket, count, dailies in ((light, 100, 14), (heavy, 10_000, 1_400)):
                await node.core.settlement.record(
                    *(_ended(node, socket.id, n, n % dailies + 2, n < dailies) for n in range(count))
                )
            closed = {"challenge": "klondike-3", "date": str(node.clock.daily("klondike-3", -3).date)}
            requests: dict[str, dict[str, Any]] = {
                "home": {"type": "home"},
                "profile": {"type": "profile"},
                "a closed board": {"type": "leaderboard", **closed},
                "my_data, first page": {"type": "my_data"},
                "my_data, a later page": {"type": "my_data", "after": "7"},
            }
            for name, request in requests.items():
                times = [[await _ms(one, request) for one in (light, heavy)] for _ in range(40)]
                small, large = map(median, zip(*times, strict=True))
                measured = f"{large / small:.2f} x ({large:.1f} ms; {small:.1f} ms)"
                figures.append(
                    Figure(f"10,000 games against 100: {name}", measured, "1.5 x", large <= 1.5 * small)
                )
            async with timing(target) as waits:
                await asyncio.sleep(0.5)
                ms = await _ms(heavy, {"type": "delete_account", "player": heavy.id})
                await asyncio.sleep(0.5)
    return [
        *figures,
        Figure("Deleting that player", f"{ms / 1000:.2f} s", "2 s", ms <= 2000),
        Figure("  another player's move", str(waits), "100 ms", max(waits.ms) < 100),
    ]
