"""Plays Klondike greedily, and prints how far it got: python bot.py http://127.0.0.1:8000 [SEED]"""

import asyncio
import sys
from collections.abc import Mapping, Sequence

from samedeal import Client


def is_progress(move: str, piles: Mapping[str, Sequence[str]]) -> bool:
    source, target, count = [*move.replace("x", "-").split("-"), "1"][:3]
    uncovers = source[0] == "t" and "??" in piles[source][: -int(count)][-1:]
    return target[0] == "f" or (source == "w" and target != "s") or uncovers


async def main(url: str = "http://127.0.0.1:8000", seed: str | None = None) -> None:
    async with Client(url, name="Greedy bot") as client:
        game, idle = await client.play(rules={"game": "klondike"}, deal={"seed": seed}), 0
        while game["legal"] and idle < 30:
            move = next((move for move in game["legal"] if is_progress(move, game["piles"] or {})), None)
            idle = 0 if move else idle + 1
            game = await client.move(game=game["game"], seq=game["seq"], move=move or game["legal"][-1])
        print(game["home"], "cards home")


asyncio.run(main(*sys.argv[1:]))
