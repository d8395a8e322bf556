"""A new site's first minute, with an empty cache and fresh seeds."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from bench.rig import Figure
from samedeal import Client
from samedeal.store.redis_program import redis_program


async def _first_hint(url: str, began: float) -> float:
    async with Client(url) as client:
        game = await client.play(rules={"game": "klondike"})
        await client.hint(game=game["game"], seq=0)
    return time.monotonic() - began


async def _dailies(url: str, began: float) -> list[float]:
    """When the first was ready, and when all were."""
    times: list[float] = []
    async with Client(url) as client:
        for enough in (any, all):
            while not enough(daily["ready"] for daily in (await client.home())["dailies"]):
                await asyncio.sleep(0.4)
            times.append(time.monotonic() - began)
    return times


async def _first_puzzle(url: str) -> float:
    began = time.monotonic()
    async with Client(url) as client:
        await client.puzzle()
    return time.monotonic() - began


async def first_start() -> list[Figure]:
    redis_program()  # Fetching it is no part of this.
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        command = [sys.executable, "-m", "samedeal", "serve", "--port", "0", "--data-dir", f"{folder}/data"]
        variables = os.environ | {"NUMBA_CACHE_DIR": f"{folder}/cache", "NUMBA_DEBUG_CACHE": "1"}
        began = time.monotonic()
        with subprocess.Popen(
            command, env=variables, stdout=subprocess.PIPE, stderr=log, text=True
        ) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[-1]
                (first, every), hint = await asyncio.gather(_dailies(url, began), _first_hint(url, began))
                puzzle = await _first_puzzle(url)
                await asyncio.sleep(15)  # so that the rest is compiled too
            finally:
                server.terminate()
        log.seek(0)
        saved = Counter(line.partition(" saved to ")[2] for line in log if "[cache] data saved" in line)
    twice = sum(count > 1 for count in saved.values())
    return [
        Figure("The featured daily is ready after", f"{first:.1f} s", "10 s", first <= 10),
        Figure("A first hint in Klondike, asked for at once", f"{hint:.1f} s", "25 s", hint <= 25),
        Figure("All the dailies are ready after", f"{every:.1f} s", "45 s", every <= 45),
        Figure("A first puzzle comes this much later", f"{puzzle:.1f} s", "10 s", puzzle <= 10),
        Figure("Functions compiled twice", f"{twice} of {len(saved)}", "none", bool(saved) and not twice),
    ]
