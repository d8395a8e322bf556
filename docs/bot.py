"""Plays Klondike greedily, and prints how far it got: python bot.py ws://127.0.0.1:8000/ws [SEED]"""

import json
import sys
from typing import Any

from websockets.sync.client import connect


def is_progress(move: str, piles: dict[str, list[str]]) -> bool:
    source, target, count = [*move.replace("x", "-").split("-"), "1"][:3]
    uncovers = source[0] == "t" and piles[source][: -int(count)][-1:] == ["??"]
    return target[0] == "f" or (source == "w" and target != "s") or uncovers


with connect(sys.argv[1]) as socket:

    def ask(**request: Any) -> Any:
        socket.send(json.dumps({"id": 1, **request}))
        return next(answer for answer in map(json.loads, socket) if "re" in answer)  # skips pushes

    ask(type="hello", protocol=1, name="Greedy bot", bot=True)
    game, idle = ask(type="play", rules={"game": "klondike"}, deal={"seed": "".join(sys.argv[2:]) or None}), 0
    while game["legal"] and idle < 30:
        move = next((move for move in game["legal"] if is_progress(move, game["piles"])), None)
        idle = 0 if move else idle + 1
        game = ask(type="move", game=game["game"], seq=game["seq"], move=move or game["legal"][-1])
    print(game["home"], "cards home")
