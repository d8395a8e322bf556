"""What size costs: large boards, and long logs."""

import asyncio
import random
import time
from statistics import median
from typing import Any

from bench.rig import (
    SEEDS,
    Figure,
    Socket,
    add_attempts,
    behind,
    line,
    node_on,
    samedeal,
    sockets,
)
from samedeal.features.leaderboards.store import BoardStore
from samedeal.model.result import Result
from samedeal_protocol.fields import ChallengeName

# Every answer holds my rank and the histogram, so the shortest page times those two.
PAGES: dict[str, dict[str, Any]] = {
    "top 50": {},
    "around me": {"around_me": True},
    "rank and histogram": {"limit": 1},
}


async def _ms(socket: Socket, **request: Any) -> float:
    began = time.perf_counter()
    await socket.ask(**request)
    return 1000 * (time.perf_counter() - began)


async def boards() -> list[Figure]:
    sizes: dict[ChallengeName, int] = {"klondike-1": 1_000, "klondike-3": 1_000_000}
    chance, figures = random.Random(1), []
    with samedeal() as target:
        async with behind(target) as node:
            results = {
                node.clock.daily(challenge): [
                    Result(chance.choice([52, chance.randrange(52)]), chance.randrange(900_000))
                    for _ in range(size)
                ]
                for challenge, size in sizes.items()
            }
            await add_attempts(node, results)
            began = time.perf_counter()
            await node.services[BoardStore].total(node.clock.daily("klondike-3"))
            figures.append(
                Figure(
                    "Building a board of 1,000,000 from the database", f"{time.perf_counter() - began:.0f} s"
                )
            )
        async with sockets(target, 1) as (reader,):
            for challenge in sizes:
                game = await reader.ask(type="daily", challenge=challenge)
                await reader.ask(type="resign", game=game["game"], seq=0)
            for name, page in PAGES.items():
                times = [
                    [await _ms(reader, type="leaderboard", challenge=c, **page) for c in sizes]
                    for _ in range(400)
                ]
                small, large = map(median, zip(*times, strict=True))
                measured = f"{large / small:.2f} x ({large:.2f} ms; {small:.2f} ms)"
                figures.append(
                    Figure(f"Board of 1,000,000 against 1,000: {name}", measured, "2 x", large <= 2 * small)
                )
    return figures


async def _game_of(socket: Socket, events: int) -> str:
    """A game with that many events. Half of the later ones are undos, which cost the most to replay."""
    seed = next(seed for seed in SEEDS if len(line(seed)) > 64)
    game, moves = await socket.deal(seed), line(seed)
    for seq in range(events):
        if seq < 62 or seq % 2 == 0:
            await socket.move(game, seq, moves[min(seq, 62)])
        else:
            await socket.ask(type="undo", game=game, seq=seq)
    return game


async def resume() -> list[Figure]:
    with samedeal() as target:
        async with sockets(target, 1) as (owner,):
            games = [[await _game_of(owner, events) for events in (200, 2_000)] for _ in range(7)]
        assert target.stores
        with node_on(target.stores) as cold:
            async with sockets(cold, 2, hello=False) as (returning, bystander):
                await returning.hello(owner.token)
                await bystander.hello()
                stalls: list[float] = []

                async def ping() -> None:
                    while True:
                        stalls.append(await _ms(bystander, type="ping"))
                        await asyncio.sleep(0.002)

                pinging = asyncio.create_task(ping())
                times = [[await _ms(returning, type="resume", game=game) for game in pair] for pair in games]
                pinging.cancel()
    short, long = map(median, zip(*times, strict=True))
    measured = f"{long / short:.1f} x ({long:.1f} ms; {short:.1f} ms)"
    return [
        Figure("Resuming 2,000 events against 200", measured, "12 x", long <= 12 * short),
        Figure("  longest wait of another player", f"{max(stalls):.1f} ms", "50 ms", max(stalls) <= 50),
    ]
