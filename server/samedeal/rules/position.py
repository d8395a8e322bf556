"""Where every card lies, and the table of moves between piles."""

from typing import NamedTuple

from samedeal.rules.cards import CardSet, Pile

PILE_NAMES = (
    "s",
    "w",
    "f1",
    "f2",
    "f3",
    "f4",
    "t1",
    "t2",
    "t3",
    "t4",
    "t5",
    "t6",
    "t7",
    "t8",
    "c1",
    "c2",
    "c3",
    "c4",
)
"""Of every game. A position has as many as it needs, from the first."""
STOCK, WASTE, F1, T1 = 0, 1, 2, 6
FOUNDATIONS = range(F1, T1)
CELLS = range(T1 + 8, T1 + 12)
LONGEST_RUN = 13
DRAW, TURN_OVER = "s-w", "w-s"

Move = str

# MOVE[source][target][count] is a move's notation, and PARTS[move] the way back.
MOVE = [
    [
        [f"{source}-{target}" + (f"x{count}" if count != 1 else "") for count in range(LONGEST_RUN + 1)]
        for target in PILE_NAMES
    ]
    for source in PILE_NAMES
]
PARTS = {
    MOVE[source][target][count]: (source, target, count)
    for source in range(len(PILE_NAMES))
    for target in range(len(PILE_NAMES))
    for count in range(1, LONGEST_RUN + 1)
}


class Position(NamedTuple):
    piles: tuple[Pile, ...]
    """In the order of PILE_NAMES, top card last."""
    down: tuple[int, ...]
    """How many cards of each column lie face down, indexed like `piles`."""
    unshown: CardSet
    """The cards that the moves leading here have not shown."""
    home: int
    turnovers: int
    points: int
