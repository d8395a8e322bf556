"""A game's log as bytes: for each event, two varints, its code and the milliseconds since the one before.

The codes are part of the stored format. Each game adds those of its moves that no earlier game has.
"""

from collections.abc import Iterator
from itertools import chain

from samedeal.rules import GAMES

UNDO, FINISH, RESIGN, TIMEOUT = "undo", "finish", "resign", "timeout"
PAUSE = "pause"
OUTAGE, REFUND, OFFLINE = "outage", "refund", "offline"
GAPS = (OUTAGE, REFUND, OFFLINE)
"""Time that is left off the clock. Each goes before the next event, and has no `seq` of its own."""

_COUNTS = ("", *(f"x{count}" for count in range(2, 14)))
_KLONDIKE, _CALCULATION, _FREECELL, *_LATER_GAMES = (
    [f"{source}-{target}{count}" for count in _COUNTS for source in game.piles for target in game.piles]
    for game in GAMES.values()
)
_ADDED_IN_ORDER = (
    *([UNDO, FINISH, RESIGN, TIMEOUT], _KLONDIKE, [PAUSE]),
    *(_CALCULATION, _FREECELL, GAPS, *_LATER_GAMES),
)
_EVENTS = tuple(dict.fromkeys(chain(*_ADDED_IN_ORDER)))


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


def events(log: bytes) -> Iterator[tuple[str, int]]:
    """The entries without the gaps."""
    return (entry for entry in entries(log) if entry[0] not in GAPS)


def entries(log: bytes) -> Iterator[tuple[str, int]]:
    """Each event or gap, with the milliseconds since the entry before."""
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
