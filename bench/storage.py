"""What size costs: large boards, long logs, and the memory that finished games hold."""

import asyncio
import random
import time
from statistics import mean, median
from typing import Any

from bench.rig import SEEDS, Figure, Socket, Target, in_batches, line, node_on, samedeal, sockets
from samedeal.core.games.store import game_key, log_key
from samedeal.features.leaderboards.store import board_games_key, board_key
from samedeal.model.calendar import Calendar
from samedeal.model.daily import Daily
from samedeal.model.result import Result
from samedeal_protocol.fields import ChallengeName

LONG_GAME_MOVES = 200
ATTEMPTS = 2_000
# Every answer holds my rank and the histogram, so the shortest page times those two.
PAGES: dict[str, dict[str, Any]] = {
    "top 50": {},
    "around me": {"around_me": True},
    "rank and histogram": {"limit": 1},
}


def _redis(target: Target) -> Any:
    assert target.redis
    return target.redis.servers[0].client


async def _ms(socket: Socket, **request: Any) -> float:
    began = time.perf_counter()
    await socket.ask(**request)
    return 1000 * (time.perf_counter() - began)


async def boards() -> list[Figure]:
    sizes: dict[ChallengeName, int] = {"klondike-1": 1_000, "klondike-3": 1_000_000}
    chance, figures = random.Random(1), []
    with samedeal() as target:
        redis = _redis(target)
        redis.config_set("auto-aof-rewrite-percentage", 0)
        for challenge, size in sizes.items():
            daily = Daily(challenge, Calendar().date_at(int(time.time() * 1000)))
            for start in range(0, size, 1000):
                players = [f"{number:012}" for number in range(start, start + 1000)]
                results = (
                    Result(chance.choice([52, chance.randrange(52)]), chance.randrange(900_000))
                    for _ in players
                )
                redis.zadd(board_key(daily), {p: r.score for p, r in zip(players, results, strict=True)})
                redis.hset(board_games_key(daily), mapping={player: player for player in players})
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
        assert target.redis
        with node_on(target.redis) as cold:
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


async def memory() -> list[Figure]:
    async def play(socket: Socket) -> str:
        game = (await socket.ask(type="daily", challenge="klondike-3"))["game"]
        for seq in range(LONG_GAME_MOVES):
            await socket.move(game, seq, "w-s" if seq % 9 == 8 else "s-w")
        await socket.ask(type="resign", game=game, seq=LONG_GAME_MOVES)
        return str(game)

    with samedeal() as target:
        redis = _redis(target)
        async with sockets(target, ATTEMPTS) as players:
            games = await in_batches(play, players)
        # A bot's pauses fit in one byte, and a person's take two.
        for game in games:
            redis.set(log_key(game), bytes(redis.strlen(log_key(game)) + LONG_GAME_MOVES), keepttl=True)
        alone = mean(redis.memory_usage(game_key(game)) + redis.memory_usage(log_key(game)) for game in games)
        in_all = sum(redis.memory_usage(key, samples=0) or 0 for key in redis.scan_iter()) / ATTEMPTS
    measured = f"{alone:.0f} B; {in_all:.0f} B with its player and all that it settles into"
    return [Figure("Redis memory for a finished game of 200 moves", measured, "2 KB", alone <= 2000)]
