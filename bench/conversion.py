"""Converting a large site of format 2: each player has an account, a career and a day's three games."""

import asyncio
import json
import os
import tempfile
import time
from contextlib import ExitStack, suppress
from typing import Any

import psutil

from bench.past import played
from bench.rig import Figure, node_on, own_stores
from samedeal.model.ids import new_id
from samedeal.store.buckets import FORMAT_KEY, key_of, tag_of_id

PLAYERS = int(os.environ.get("CONVERTED_PLAYERS", 100_000))
_DAILY = ["klondike-3", "2026-01-01"]


def _add_player(redis: Any, number: int) -> None:
    player, recent = new_id(key=f"player {number}"), []
    key = key_of("player", player)
    redis.hset(key, mapping={"name": "Quiet Heron", f"token:{player:0>64}": 0})
    for turn in range(3):
        game, game_id = played()[(number + turn) % len(played())], new_id(key=f"{number} {turn}")
        deal: dict[str, Any] = {"seed": game.header.deal.seed}
        header = {
            "id": game_id,
            "owner": player,
            "rules": game.header.rules.options,
            "deal": deal,
            "dealt_at": 0,
        }
        if not turn:
            deal["daily"], header["ranked"], header["deadline"] = _DAILY, True, 10**9
            redis.hset(
                f"{tag_of_id(game_id)}:archive",
                game_id,
                json.dumps([player, _DAILY, game.seq, game.moves, game.result[:2]]),
            )
            redis.hset(
                f"{key}:history", " ".join(reversed(_DAILY)), json.dumps([game_id, game.result[:2], None])
            )
        redis.mset(
            {
                key_of("game", game_id): json.dumps(header),
                f"{key_of('game', game_id)}:log": b"\x01" + game.log,
            }
        )
        recent.append(
            [0, game_id, "practice" if turn else "daily", "klondike", "klondike-3", game.result[:2]]
        )
    redis.set(
        f"{key}:career", json.dumps({"tallies": {"practice": {"klondike-3": [2, 0, None]}}, "recent": recent})
    )


async def _watch_memory(peak: list[int]) -> None:
    """Notes the most that the node and its helpers hold together."""
    while True:
        with suppress(psutil.Error):
            pythons = [one for one in psutil.Process().children(recursive=True) if "python" in one.name()]
            peak[0] = max(peak[0], sum(one.memory_info().rss for one in pythons))
        await asyncio.sleep(0.5)


async def conversion() -> list[Figure]:
    with own_stores() as stores, tempfile.TemporaryDirectory() as folder:
        redis = stores.redis.servers[0].client
        redis.set(FORMAT_KEY, 2)
        for start in range(0, PLAYERS, 1000):
            with redis.pipeline(transaction=False) as pipeline:
                for number in range(start, start + 1000):
                    _add_player(pipeline, number)
                pipeline.execute()
        began, peak = time.monotonic(), [0]
        watching = asyncio.create_task(_watch_memory(peak))
        with ExitStack() as stack:
            await asyncio.to_thread(stack.enter_context, node_on(stores, SAMEDEAL_DATA_DIR=folder))
            seconds, peak_mb = time.monotonic() - began, peak[0] / 1e6
        watching.cancel()
    measured = f"{seconds:.0f} s, in {peak_mb:.0f} MB"
    return [
        Figure(
            f"Converting {PLAYERS:,} players", measured, "3 min, 300 MB", seconds <= 180 and peak_mb <= 300
        )
    ]
