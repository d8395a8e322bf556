"""The site's week and month with 100,000 players a day, under the limits as shipped."""

import asyncio
import datetime
import os
import random
import time
from statistics import median

from bench.bystander import timing
from bench.rig import Figure, Socket, add_attempts, behind, samedeal, sockets
from samedeal.model.daily import Daily
from samedeal.model.result import Result

PLAYERS, ASKERS, SECONDS = int(os.environ.get("TABLE_PLAYERS", 100_000)), 10, 30


async def _wait_for(socket: Socket, period: str, offset: int = 0) -> float:
    began = time.monotonic()
    assert (await socket.ask(type="season", period=period, offset=offset))["total"] == PLAYERS
    return time.monotonic() - began


async def site_table() -> list[Figure]:
    chance, waits_s = random.Random(1), list[float]()

    async def keep_asking(socket: Socket) -> None:
        while time.monotonic() < until:
            waits_s.append(
                await _wait_for(socket, chance.choice(("week", "month")), chance.randrange(PLAYERS))
            )
            await asyncio.sleep(1)

    with samedeal(limits=True) as target:
        async with behind(target) as node:
            today = node.clock.today()
            for back in range(today.day):
                results = [
                    Result(chance.choice((52, 52, 52, 20)), chance.randrange(60_000, 600_000))
                    for _ in range(PLAYERS)
                ]
                await add_attempts(node, {Daily("klondike-1", today - datetime.timedelta(back)): results})
        async with sockets(target, ASKERS) as askers, timing(target) as moves:
            storing, week = await _wait_for(askers[0], "month"), await _wait_for(askers[0], "week")
            until = time.monotonic() + SECONDS
            await asyncio.gather(*map(keep_asking, askers))
    return [
        Figure(f"A month of {today.day} days, none of them stored yet", f"{storing:.1f} s"),
        Figure("The week, from stored days and today's results", f"{week:.2f} s"),
        Figure(
            "Any page of either, while people keep asking",
            f"median {1000 * median(waits_s):.0f} ms, worst {1000 * max(waits_s):.0f} ms",
        ),
        Figure("  a bystander's moves, all along", str(moves), "p99 50 ms", moves.p99 < 50),
    ]
