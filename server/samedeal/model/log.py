"""A game's log as bytes: for each event, two varints, its code and the milliseconds since the one before.

The codes are part of the stored format. New events, and moves with a new pile, go at the end of `_EVENTS`.
"""

from collections.abc import Iterator

UNDO, FINISH, RESIGN, TIMEOUT = "undo", "finish", "resign", "timeout"
PAUSE = "pause"

# Not the piles of the rules: a pile added to this list would make old logs read as other moves.
_FIRST_PILES = ("s", "w", "f1", "f2", "f3", "f4", "t1", "t2", "t3", "t4", "t5", "t6", "t7")
_COUNTS = ("", *(f"x{count}" for count in range(2, 14)))
_EVENTS = (
    *(UNDO, FINISH, RESIGN, TIMEOUT),
    *(f"{source}-{target}{count}" for count in _COUNTS for source in _FIRST_PILES for target in _FIRST_PILES),
    PAUSE,
)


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
