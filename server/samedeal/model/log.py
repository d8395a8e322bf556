"""A game's log as bytes: for each event, two varints, its code and the milliseconds since the one before.

The codes are part of the stored format. Each game adds those of its moves that no earlier game has.
"""

from collections.abc import Iterator
from itertools import chain

from samedeal.rules import GAMES

UNDO, FINISH, RESIGN, TIMEOUT = "undo", "finish", "resign", "timeout"
PAUSE = "pause"

_COUNTS = ("", *(f"x{count}" for count in range(2, 14)))
_FIRST_MOVES, *_LATER_MOVES = (
    [f"{source}-{target}{count}" for count in _COUNTS for source in game.piles for target in game.piles]
    for game in GAMES.values()
)
_EVENTS = tuple(dict.fromkeys(chain((UNDO, FINISH, RESIGN, TIMEOUT), _FIRST_MOVES, [PAUSE], *_LATER_MOVES)))


def _varint(number: int) -> bytes:
    if number < 16384:  # nearly every pause
        return bytes((number,) if number < 128 else (number & 127 | 128, number >> 7))
    written = []
    while number > 127:
        written.append(number & 127 | 128)
        number >>= 7
    written.append(number)
    return bytes(written)


_CODES = {event: _varint(code) for code, event in enumerate(_EVENTS)}


def entry(event: str, wait_ms: int) -> bytes:
    return _CODES[event] + _varint(wait_ms)


def entries(log: bytes) -> Iterator[tuple[str, int]]:
    """Each event, with the milliseconds since the one before."""
    event, number, shift = None, 0, 0
    for byte in log:
        number |= (byte & 127) << shift
        if byte > 127:
            shift += 7
            continue
        if event is None:
            event = _EVENTS[number]
        else:
            yield event, number
            event = None
        number = shift = 0
