"""Kills nodes and both stores at random under mixed play. The audit fails on any loss or double count."""

import asyncio
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing

from bench.rig import QUIET, Figure, Stores, node_on, own_stores
from tools.crowd import Crowd
from tools.redis_servers import free_port

KILLS = int(os.environ.get("SOAK_KILLS", 210))
NODES = 3


_BETWEEN = "a node between its two writes"
_VICTIMS = ("a node", "a node", "Redis", "both", "the database", _BETWEEN)
_DIES_AFTER_A_COMMIT = """
import os, signal
from samedeal.cli import main
from samedeal.core.games.settlement import Settlement
Settlement.close = lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


def _die_after_a_commit(stores: Stores, port: int) -> None:
    """Runs a node that dies once the database has a game, before Redis has forgotten it."""
    flags = ("--port", str(port), "--redis-url", stores.redis.url, "--database-url", stores.database_url)
    command = [sys.executable, "-c", _DIES_AFTER_A_COMMIT, "serve", *flags, "--no-rate-limits"]
    quiet = os.environ | QUIET
    assert (
        subprocess.run(command, env=quiet, stdout=subprocess.DEVNULL, timeout=120).returncode
        == -signal.SIGKILL
    )


def _break_database(stores: Stores) -> None:
    """SQLite dies with every node that is killed, so here it is locked for longer than a node waits."""
    if stores.postgres:
        stores.postgres.kill()
        stores.postgres.start()
    else:
        with closing(sqlite3.connect(stores.database_url.removeprefix("sqlite:///"), timeout=60)) as other:
            other.execute("BEGIN EXCLUSIVE")
            time.sleep(2.5)


async def soak() -> list[Figure]:
    chance, killed = random.Random(), Counter[str]()
    with own_stores(fsync="always") as stores, ExitStack() as everything:
        nodes = {free_port(): everything.enter_context(ExitStack()) for _ in range(NODES)}

        def start(port: int) -> None:
            nodes[port].enter_context(node_on(stores, port=port))

        for port in nodes:
            start(port)
        async with Crowd(
            stores.redis.url, stores.database_url, [f"ws://127.0.0.1:{port}/ws" for port in nodes], rated=True
        ) as crowd:
            for _ in range(KILLS):
                await crowd.plays_on(games=2)
                await asyncio.sleep(chance.uniform(0, 0.3))
                port, victim = chance.choice([*nodes]), chance.choice(_VICTIMS)
                killed[victim] += 1
                if victim == _BETWEEN:
                    nodes[port].close()
                    await asyncio.to_thread(_die_after_a_commit, stores, port)
                if victim in ("a node", "both"):
                    nodes[port].close()
                if victim in ("Redis", "both"):
                    stores.redis.kill()
                    await asyncio.sleep(chance.uniform(0, 0.5))
                    await asyncio.to_thread(stores.redis.servers[0].start)
                if victim == "the database":
                    await asyncio.to_thread(_break_database, stores)
                if victim not in ("Redis", "the database"):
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
