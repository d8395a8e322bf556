"""What a move costs: in the engine, in CPU from end to end, and in waiting among 5,000 players."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import mean, median, quantiles

from bench.rig import (
    METERED,
    RULES,
    SEEDS,
    Figure,
    Socket,
    Target,
    baseline,
    in_batches,
    line,
    playing,
    samedeal,
    sockets,
)
from samedeal.games import rules_from
from samedeal.model.header import Deal

BUSY_SOCKETS = 200
ROUNDS = 7
SECONDS = 2
PLAYERS = 5_000
PACE_S = 2
CROWD_SECONDS = 40


async def engine() -> list[Figure]:
    rules, costs = rules_from(RULES), []
    games = [(Deal(seed).position(rules), line(seed)) for seed in SEEDS]
    for _ in range(3):
        began = time.process_time()
        for position, moves in games:
            for move in moves:
                position = rules.after(position, move)
                rules.legal(position)
        costs.append(1e6 * (time.process_time() - began) / sum(len(moves) for _, moves in games))
    return [
        Figure(
            "Engine: a move and its legal list", f"{median(costs):.1f} us", "about 10 us", median(costs) < 12
        )
    ]


async def echoing(socket: Socket) -> AsyncIterator[None]:
    message = "x" * 700
    while True:
        yield
        await socket.connection.send(message)
        await socket.connection.recv(decode=False)


async def _only_moving(socket: Socket, seeds: list[str]) -> AsyncIterator[None]:
    """Its games are all dealt before the measuring begins, and none is ended."""
    for game, seed in [(await socket.deal(seed), seed) for seed in seeds]:
        for seq, move in enumerate(line(seed)[:-1]):
            yield
            await socket.move(game, seq, move)


async def _cpu_per_message(target: Target, only_moves: bool = False) -> list[float]:
    """Microseconds of each process. That includes dealing and settling the games, unless `only_moves`."""
    count, running = 0, True

    async def keep_busy(steps: AsyncIterator[None]) -> None:
        nonlocal count
        async for _ in steps:
            count += 1
            if not running:
                return

    async with sockets(target, BUSY_SOCKETS, hello=bool(target.stores)) as opened:
        work = [playing(socket) if target.stores else echoing(socket) for socket in opened]
        if only_moves:
            work = [_only_moving(socket, SEEDS[n::BUSY_SOCKETS][:8]) for n, socket in enumerate(opened)]
            await asyncio.gather(*map(anext, work))
        busy = asyncio.gather(*map(keep_busy, work))
        await asyncio.sleep(0.7)
        count, before = 0, target.cpu_us()
        await asyncio.sleep(SECONDS)
        costs = [(after - earlier) / count for after, earlier in zip(target.cpu_us(), before, strict=True)]
        running = False
        await busy
    return costs


async def _beside_echo(name: str, target: Target, limit: float | None, only_moves: bool = False) -> Figure:
    rounds = []
    with baseline("echo") as bare:
        for _ in range(ROUNDS):
            (echo,), (node, *redis) = await _cpu_per_message(bare), await _cpu_per_message(target, only_moves)
            rounds.append(((node + sum(redis)) / echo, node, sum(redis), echo))
    ratio, node, in_redis, echo = sorted(rounds)[ROUNDS // 2]
    spread = f"rounds {min(rounds)[0]:.1f} to {max(rounds)[0]:.1f}"
    measured = f"{ratio:.2f} x ({node:.0f} us node + {in_redis:.0f} us Redis; echo {echo:.0f} us; {spread})"
    return Figure(
        f"CPU for a move, {name}", measured, f"{limit} x" if limit else "", ratio <= (limit or ratio)
    )


async def cpu() -> list[Figure]:
    with samedeal() as target:
        whole = await _beside_echo("with its share of a deal and an end", target, 2.5)
        alone = await _beside_echo("alone", target, 2.5, only_moves=True)
    with samedeal(**METERED) as target:
        return [whole, alone, await _beside_echo("alone, with shares metered", target, None, only_moves=True)]


async def cpu_elsewhere() -> list[Figure]:
    with samedeal(fsync="always") as target:
        always = await _beside_echo("appendfsync always", target, None)
    with samedeal(cluster=True) as target:
        return [always, await _beside_echo("Cluster of 3", target, None)]


async def crowd() -> list[Figure]:
    waits: list[float] = []

    async def keep_pace(steps: AsyncIterator[None], due: float, until: float) -> None:
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            await anext(steps)
            waits.append(1000 * max(0, time.monotonic() - due))
            due += PACE_S

    with samedeal() as target:
        empty = target.processes[0].memory_info().rss
        async with sockets(target, PLAYERS) as opened:
            games = [playing(socket) for socket in opened]

            async def get_into_the_game(n: int) -> None:
                for _ in range(1 + n % 50):
                    await anext(games[n])

            await in_batches(get_into_the_game, list(range(PLAYERS)))
            start, before = time.monotonic() + 1, target.cpu_us()
            until = start + CROWD_SECONDS
            await asyncio.gather(
                *(keep_pace(g, start + PACE_S * n / PLAYERS, until) for n, g in enumerate(games))
            )
            node, redis = ((after - b) / len(waits) for after, b in zip(target.cpu_us(), before, strict=True))
            each_kb = (target.processes[0].memory_info().rss - empty) / PLAYERS / 1000
    p99 = quantiles(waits, n=100)[98]
    spread = f"{p99:.1f} ms (median {median(waits):.1f}, mean {mean(waits):.1f}, worst {max(waits):.0f})"
    return [
        Figure("5,000 players, a move in 2 s: p99 from when due", spread, "50 ms", p99 < 50),
        Figure("  memory for a player", f"{each_kb:.1f} KB", "50 KB", each_kb <= 50),
        Figure("  CPU for a move at that pace", f"{node:.0f} us node + {redis:.0f} us Redis"),
    ]
