"""Where every card lies, and how piles and moves are written.

A pile's letter is its role: stock, waste, foundation, tableau column, cell, or a place that others may cover.
A move is `t1-t2`, a run `t1-t2x3`, a pair `p1+p2`, and `s-t` deals to every column.
"""

import re
from collections.abc import Sequence
from itertools import permutations, product
from typing import NamedTuple

from samedeal.rules.cards import CardSet, Pile

ROLES = "swftcp"
LONGEST_RUN = 13
DRAW, TURN_OVER, ROW = "s-w", "w-s", "s-t"

Move = str
_MOVE = re.compile(r"([a-z]\d*)[-+]([a-z]\d*)(?:x(\d{1,2}))?")


class Position(NamedTuple):
    piles: tuple[Pile, ...]
    """In the order of the game's `piles`, top card last."""
    down: tuple[int, ...]
    """How many cards of each pile but the stock lie face down, indexed like `piles`."""
    unshown: CardSet
    """The cards that the moves leading here have not shown."""
    home: int
    turnovers: int = 0
    points: int = 0


def numbered(role: str, count: int) -> tuple[str, ...]:
    return tuple(f"{role}{number + 1}" for number in range(count))


def parse(move: Move) -> tuple[str, str, int]:
    """Its two piles and its count of cards. They are empty for text that is no move."""
    found = _MOVE.fullmatch(move)
    return (found[1], found[2], int(found[3] or 1)) if found else ("", "", 0)


def is_draw(move: Move) -> bool:
    return move.startswith((DRAW, ROW, TURN_OVER))


def every_move(piles: Sequence[str]) -> tuple[list[list[list[Move]]], dict[Move, tuple[int, int, int]]]:
    """`moves[source][target][count]` for piles by their index, and the way back from each move."""
    counts = [f"x{count}" if count != 1 else "" for count in range(LONGEST_RUN + 1)]
    moves = [[[f"{source}-{target}{count}" for count in counts] for target in piles] for source in piles]
    every = product(permutations(range(len(piles)), 2), range(1, len(counts)))
    return moves, {moves[source][target][count]: (source, target, count) for (source, target), count in every}
