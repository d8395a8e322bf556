"""The solver on fresh seeds, and what its work does to other players' moves."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import sqrt
from statistics import median, quantiles
from typing import Any

from bench.rig import SEEDS, Figure, Socket, line, playing, samedeal, sockets
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.games import rules_from
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed

DRAW_3, DRAW_1 = {"game": "klondike", "draw": 3}, {"game": "klondike", "draw": 1}
CALCULATION = {"game": "calculation", "must_play": True}
CORES = os.cpu_count() or 1


@asynccontextmanager
async def _pool() -> AsyncIterator[SolverPool]:
    pool = SolverPool(CORES, queue_size=10_000)
    try:
        yield pool
    finally:
        await pool.close()


async def _on_fresh_deals(
    pool: SolverPool, job: str, options: dict[str, Any], count: int, *more: Any
) -> list[Any]:
    rules = rules_from(options)
    jobs = [pool.run(BACKGROUND, job, rules, Deal(new_seed()).position(rules), *more) for _ in range(count)]
    return await asyncio.gather(*jobs)


def share(part: int, whole: int) -> tuple[float, float]:
    """In per cent, with the half-width of its 95% interval."""
    share = part / whole
    return 100 * share, 196 * sqrt(share * (1 - share) / whole)


async def solver() -> list[Figure]:
    figures = []
    async with _pool() as pool:
        for name, options, count, published in [
            ("draw 3", DRAW_3, 5000, 81.9),
            ("draw 1", DRAW_1, 5000, 90.5),
            ("Calculation", CALCULATION, 1000, None),
        ]:
            results = await _on_fresh_deals(pool, "solve", options, count, 1.0)
            verdicts, times = [verdict.winnable for verdict, _ in results], [ms for _, ms in results]
            (won, error), open_share = share(verdicts.count(True), count), 100 * verdicts.count(None) / count
            spread = f"median {median(times):.1f} ms, p90 {quantiles(times, n=10)[8]:.1f} ms"
            figures.append(
                Figure(
                    f"Solver, {name}: decided in 1 s",
                    f"{100 - open_share:.1f}% ({spread})",
                    "97%",
                    open_share <= 3,
                )
            )
            agrees = published is None or won - error <= published <= won + error + open_share
            figures.append(
                Figure(
                    f"  winnable, of {count}",
                    f"{won:.1f}% ± {error:.1f}",
                    f"{published}%" if published else "",
                    agrees,
                )
            )
    return figures


async def _lost_game(socket: Socket, options: dict[str, Any]) -> str | None:
    """A game of taking the first move that gains something, or else the last one listed."""
    game = await socket.ask(type="play", rules=options, deal={"seed": (seed := new_seed())})
    moves = iter(line(seed)) if options == DRAW_3 else None
    while game["legal"] and (move := next(moves, None) if moves else game["legal"][0]):
        game = await socket.ask(type="move", game=game["game"], seq=game["seq"], move=move)
    if game["status"] == "won":
        return None
    return str((await socket.ask(type="resign", game=game["game"], seq=game["seq"]))["game"])


async def review() -> list[Figure]:
    figures = []
    with samedeal() as target:
        async with sockets(target, 1) as (player,):
            for name, options in (("draw 3", DRAW_3), ("Calculation", CALCULATION)):
                times: list[float] = []
                unsure = 0
                while len(times) < 21:
                    if game := await _lost_game(player, options):
                        began = time.monotonic()
                        found = await player.ask(type="review", game=game)
                        times.append(time.monotonic() - began)
                        unsure += len(times) > 1 and (not found["certain"] or found["winnable"] is None)
                del times[0]  # it starts the worker
                measured = (
                    f"median {median(times):.2f} s, worst {max(times):.1f} s; {unsure} of 20 not certain"
                )
                figures.append(Figure(f"Review of a lost game, {name}", measured, "5 s", median(times) < 5))
    return figures


async def _p99_ms(players: list[Socket]) -> float:
    waits: list[float] = []

    async def play(number: int, start: float) -> None:
        steps = playing(players[number])
        await anext(steps)
        for turn in range(20):
            due = start + (turn + number / len(players)) / 2
            await asyncio.sleep(due - time.monotonic())
            await anext(steps)
            waits.append(1000 * max(0, time.monotonic() - due))

    await asyncio.gather(*(play(number, time.monotonic() + 1) for number in range(len(players))))
    return quantiles(waits, n=100)[98]


async def busy_solver() -> list[Figure]:
    async def keep_asking(socket: Socket, hints: int | None = None) -> None:
        for seed in SEEDS[:hints]:
            game = await socket.ask(type="play", rules=CALCULATION, deal={"seed": seed})
            await socket.move(game["game"], 0, "s-w")
            await socket.ask(type="hint", game=game["game"], seq=1)
            await socket.ask(type="resign", game=game["game"], seq=1)

    with samedeal() as target:
        async with sockets(target, 504) as opened:
            await asyncio.gather(*(keep_asking(socket, 2) for socket in opened[:4]))  # starts the workers
            idle = await _p99_ms(opened[4:])
            asking = asyncio.gather(*map(keep_asking, opened[:4]))
            busy = await _p99_ms(opened[4:])
            asking.cancel()
            with suppress(asyncio.CancelledError):
                await asking
    return [Figure("p99 of 1,000 moves a second, solver busy", f"{busy:.1f} ms (idle: {idle:.1f} ms)")]
