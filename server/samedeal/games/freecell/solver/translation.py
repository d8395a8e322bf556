"""Between the engine's positions and moves, and the search's."""

import numpy as np

from samedeal.games.freecell.rules import CELLS, F1, FOUNDATIONS, MOVE, T1
from samedeal.games.freecell.solver import state as s
from samedeal.rules.cards import DECK, RANK, SUIT
from samedeal.rules.position import Move, Position
from samedeal.solver.compiled import Array

_NUMBER = {card: 4 * RANK[card] + SUIT[card] for card in DECK}


def encode(position: Position) -> Array:
    piles, row = position.piles, bytearray(s.ROW_SIZE)
    for column, pile in enumerate(piles[T1 : CELLS.start]):
        row[s.TALLEST * column : s.TALLEST * column + len(pile)] = map(_NUMBER.__getitem__, pile)
        row[s.LENGTHS + column] = len(pile)
    row[s.CELLS : s.HEIGHTS] = (_NUMBER[piles[cell][0]] if piles[cell] else 0 for cell in CELLS)
    row[s.HEIGHTS :] = (len(piles[foundation]) for foundation in FOUNDATIONS)
    return np.frombuffer(row, np.int8)


def write_out(position: Position, found: list[int]) -> list[Move]:
    piles, line = [list(pile) for pile in position.piles[T1:]], []
    for move in found:
        source, target, count = move & 15, move >> 4 & 15, move >> 8
        if target == s.HOME:
            line.append(MOVE[T1 + source][F1 + SUIT[piles[source].pop()]][1])
        else:
            piles[target] += piles[source][-count:]
            del piles[source][-count:]
            line.append(MOVE[T1 + source][T1 + target][count])
    return line
