"""Kills nodes and Redis at random under mixed play. The crowd's audit fails on any loss or double count."""

import asyncio
import random
from collections import Counter
from contextlib import ExitStack

from bench.rig import Figure, node_on, own_redis
from tools.crowd import Crowd
from tools.redis_servers import free_port

KILLS = 210
NODES = 3


async def soak() -> list[Figure]:
    chance, killed = random.Random(), Counter[str]()
    with own_redis(fsync="always") as redis, ExitStack() as everything:
        nodes = {free_port(): everything.enter_context(ExitStack()) for _ in range(NODES)}

        def start(port: int) -> None:
            nodes[port].enter_context(node_on(redis, port=port))

        for port in nodes:
            start(port)
        async with Crowd(redis.url, [f"ws://127.0.0.1:{port}/ws" for port in nodes], rated=True) as crowd:
            for _ in range(KILLS):
                await crowd.plays_on(games=2)
                await asyncio.sleep(chance.uniform(0, 0.3))
                port, victim = chance.choice([*nodes]), chance.choice(["a node", "a node", "Redis", "both"])
                killed[victim] += 1
                if victim != "Redis":
                    nodes[port].close()
                if victim != "a node":
                    redis.kill()
                    await asyncio.sleep(chance.uniform(0, 0.5))
                    await asyncio.to_thread(redis.servers[0].start)
                if victim != "Redis":
                    await asyncio.to_thread(start, port)
    events = sum(map(len, crowd.acknowledged.values()))
    kills = ", ".join(f"{count} of {victim}" for victim, count in killed.most_common())
    return [
        Figure(f"Soak: {KILLS} kills", kills),
        Figure(
            "  answers lost; refused as unavailable", f"{crowd.errors['lost']}; {crowd.errors['unavailable']}"
        ),
        Figure(
            "  found whole, and counted once",
            f"{events} moves, {len(crowd.acknowledged)} games, {len(crowd.races)} races",
        ),
    ]
