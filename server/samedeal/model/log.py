"""A game's log as bytes: for each event, two varints, its code and the milliseconds since the one before.

The codes are part of the stored format. A move's code follows from how it is written, whatever its game.
"""

from collections.abc import Iterator

from samedeal.rules.position import LONGEST_RUN, ROLES, Move, every_move, numbered, parse

UNDO, FINISH, RESIGN, TIMEOUT = "undo", "finish", "resign", "timeout"
PAUSE = "pause"
OUTAGE, REFUND, OFFLINE = "outage", "refund", "offline"
GAPS = (OUTAGE, REFUND, OFFLINE)
"""Time that is left off the clock. Each goes before the next event, and has no `seq` of its own."""

_ACTIONS = (UNDO, FINISH, RESIGN, TIMEOUT, PAUSE, *GAPS)


def _moves_between(*piles: str) -> list[Move]:
    moves, _ = every_move(piles)
    return [to[count] for count in range(1, LONGEST_RUN + 1) for row in moves for to in row]


# The first codes were given out from a list, which must never change.
_FIRST_MOVES = _moves_between("s", "w", *numbered("f", 4), *numbered("t", 7))
_LATER_MOVES = _moves_between(*numbered("f", 4), *numbered("t", 8), *numbered("c", 4))
_LISTED = tuple(dict.fromkeys((*_ACTIONS[:4], *_FIRST_MOVES, PAUSE, *_LATER_MOVES, *GAPS)))
_PILES = [f"{role}{number or ''}" for number in range(64) for role in ROLES]


def is_move(entry: str) -> bool:
    return entry not in _ACTIONS


def _varint(number: int) -> bytes:
    if number < 16384:  # nearly every pause
        return bytes((number,) if number < 128 else (number & 127 | 128, number >> 7))
    written = []
    while number > 127:
        written.append(number & 127 | 128)
        number >>= 7
    written.append(number)
    return bytes(written)


_CODES = {event: _varint(code) for code, event in enumerate(_LISTED)}


def entry(event: str, wait_ms: int) -> bytes:
    return (_CODES.get(event) or _varint(_code_of(event))) + _varint(wait_ms)


def _code_of(move: Move) -> int:
    """For a move that is not listed. Its digits are its count, whether it is a pair, and its two piles."""
    source, target, count = parse(move)
    form = 2 * (count - 1) + ("+" in move)
    return len(_LISTED) + (form * len(_PILES) + _PILES.index(source)) * len(_PILES) + _PILES.index(target)


def _move_with(code: int) -> Move:
    rest, target = divmod(code - len(_LISTED), len(_PILES))
    form, source = divmod(rest, len(_PILES))
    return f"{_PILES[source]}{'-+'[form % 2]}{_PILES[target]}" + (f"x{form // 2 + 1}" if form > 1 else "")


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
            event = _LISTED[number] if number < len(_LISTED) else _move_with(number)
        else:
            yield event, number
            event = None
        number = shift = 0
