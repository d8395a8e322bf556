"""What a socket is pushed, as the requests that would make a new socket follow the same things."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Message = dict[str, Any]

_SUBJECTS = ("game", "race", "event", "challenge", "date")
_OWN_AT_MOST = 32  # The server pushes no more of a socket's own games and races.


class Following:
    def __init__(self) -> None:
        self._watched: dict[str, Message] = {}
        self._own: dict[str, Message] = {}

    def requests(self) -> list[Message]:
        return [*self._watched.values(), *self._own.values()]

    def note_request(self, request: Mapping[str, Any]) -> None:
        """Is told of each request that has succeeded."""
        if request["type"] not in ("watch", "unwatch"):
            return
        subject = " ".join(str(request[name]).lower() for name in _SUBJECTS if request.get(name))
        self._watched.pop(subject, None)
        if request["type"] == "watch":
            self._watched[subject] = dict(request)
        else:
            self._own.pop(subject, None)

    def note_message(self, message: Mapping[str, Any], player: str) -> None:
        """Is told of each answer and each push."""
        kind = message["type"]
        if kind not in ("game", "race", "gone"):
            return
        subject = message["race" if kind == "race" else "game"].lower()
        self._own.pop(subject, None)
        if kind == "gone":
            self._watched.pop(subject, None)
        elif request := _way_back(message, player):
            self._own[subject] = request
            if len(self._own) > _OWN_AT_MOST:
                del self._own[next(iter(self._own))]


def _way_back(snapshot: Mapping[str, Any], player: str) -> Message | None:
    if snapshot["type"] == "game":
        is_mine = snapshot["owner"] == player and snapshot["status"] == "playing"
        return {"type": "resume", "game": snapshot["game"]} if is_mine else None
    if snapshot["status"] == "finished" or all(racer["id"] != player for racer in snapshot["players"]):
        return None
    if snapshot["kind"] == "rated" and snapshot["status"] == "lobby":  # That seat goes with the socket.
        return {"type": "quick_match", "challenge": snapshot["ladder"]}
    return {"type": "race_join", "race": snapshot["race"]}
