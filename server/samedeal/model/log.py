"""A game's log as bytes: for each event, two varints, its code and the milliseconds since the one before.

The codes are part of the stored format. New events go at the end.
"""

from collections.abc import Iterator

from samedeal.rules.position import LONGEST_RUN, MOVE, PILE_NAMES

UNDO, FINISH, RESIGN, TIMEOUT = "undo", "finish", "resign", "timeout"

_PILES = range(len(PILE_NAMES))
_EVENTS = (
    *(UNDO, FINISH, RESIGN, TIMEOUT),
    *(MOVE[s][t][count] for count in range(1, LONGEST_RUN + 1) for s in _PILES for t in _PILES),
)


def _varint(number: int) -> bytes:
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
