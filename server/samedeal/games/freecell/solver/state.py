"""FreeCell as a row of bytes. A card is 4 x its rank, plus its suit; 0 is none.

A move packs a source, a target and a count into four bits each. Columns are 0 to 7, then come the cells.
"""

import numpy as np

from samedeal.solver.compiled import Array, compiled

TALLEST = 20
LENGTHS, CELLS, HEIGHTS, ROW_SIZE = 8 * TALLEST, 8 * TALLEST + 8, 8 * TALLEST + 12, 8 * TALLEST + 16
FIRST_CELL, HOME = 8, 12
MOST_MOVES = 96
_IN_CELL = 1
_KEYS = np.random.default_rng(52).integers(1, 1 << 62, (56, 56))

# What the guess at the work left counts.
OUT, ON_LOWER, BREAK, IN_CELLS, COLUMNS_IN_USE, COVERS_NEXT, COVERS_LOW, NO_ROOM, LOW_FOOT, MADE = range(10)


@compiled
def builds(parent: int, card: int) -> bool:
    """Diamonds and hearts, suits 1 and 2, are the red ones."""
    return (parent >> 2 == (card >> 2) + 1) & ((parent + 1 ^ card + 1) & 2 != 0)


@compiled
def top(row: Array, pile: int) -> int:
    if pile >= FIRST_CELL:
        return int(row[CELLS + pile - FIRST_CELL])
    return int(row[TALLEST * pile + row[LENGTHS + pile] - 1]) if row[LENGTHS + pile] else 0


@compiled
def apply(row: Array, move: int) -> None:
    source, target, count = move & 15, move >> 4 & 15, move >> 8 & 15
    if source >= FIRST_CELL:
        start = CELLS + source - FIRST_CELL
    else:
        row[LENGTHS + source] -= count
        start = TALLEST * source + row[LENGTHS + source]
    if target == HOME:
        row[HEIGHTS + (row[start] & 3)] += 1
    elif target >= FIRST_CELL:
        row[CELLS + target - FIRST_CELL] = row[start]
    else:
        for index in range(count):
            row[TALLEST * target + row[LENGTHS + target] + index] = row[start + index]
        row[LENGTHS + target] += count
    if source >= FIRST_CELL:
        row[start] = 0


@compiled
def send_safe_home(row: Array, made: Array, count: int) -> int:
    """Adds the moves to `made` from `count` on, and returns the new count."""
    pile = 0
    while pile < HOME:
        card = top(row, pile)
        rank, suit = card >> 2, card & 3
        if card and row[HEIGHTS + suit] == rank - 1:
            others = min(row[HEIGHTS + (suit ^ 1)], row[HEIGHTS + (suit ^ 2)])
            if rank <= max(2, others + 1):
                made[count] = 1 << 8 | HOME << 4 | pile
                apply(row, made[count])
                count += 1
                pile = -1
        pile += 1
    return count


@compiled
def list_moves(row: Array, moves: Array) -> int:
    """Only to the first free cell and the first empty column, since the others are alike."""
    cell, empty, cells, room, count = -1, -1, 0, 1, 0
    for pile in range(HOME - 1, -1, -1):
        if not top(row, pile):
            if pile >= FIRST_CELL:
                cell, cells = pile, cells + 1
            else:
                empty, room = pile, 2 * room
    room *= cells + 1
    for source in range(HOME):
        card = top(row, source)
        if card and row[HEIGHTS + (card & 3)] == (card >> 2) - 1:
            moves[count], count = 1 << 8 | HOME << 4 | source, count + 1
        if card and cell >= 0 and source < FIRST_CELL:
            moves[count], count = 1 << 8 | cell << 4 | source, count + 1
        length, run = row[LENGTHS + source] if source < FIRST_CELL else 0, 1
        while card and run <= room:
            for target in range(8):
                if builds(top(row, target), card):
                    moves[count], count = run << 8 | target << 4 | source, count + 1
            if empty >= 0 and 2 * run <= room and run != length:
                moves[count], count = run << 8 | empty << 4 | source, count + 1
            run += 1
            parent = row[TALLEST * source + length - run] if run <= length else 0
            card = parent if builds(parent, card) else 0
    return count


@compiled
def key_of(row: Array) -> int:
    """A hash of what each card lies on, which is the same in whatever order columns and cells stand."""
    key = 0
    for column in range(8):
        below = 0
        for index in range(TALLEST * column, TALLEST * column + row[LENGTHS + column]):
            key ^= _KEYS[row[index], below]
            below = row[index]
    for index in range(CELLS, CELLS + 4):
        key ^= _KEYS[row[index], _IN_CELL] if row[index] else 0
    return key + 1  # A set cannot hold 0.


@compiled
def guess_column(row: Array, column: int, weights: Array) -> int:
    length, foot = int(row[LENGTHS + column]), TALLEST * column
    if not length:
        return 0
    lowest_out = min(min(row[HEIGHTS], row[HEIGHTS + 1]), min(row[HEIGHTS + 2], row[HEIGHTS + 3])) + 1
    lowest, below, on_lower, breaks, covers_next, covers_low = 99, 0, 0, -1, 0, 0
    for depth in range(length):
        card = int(row[foot + depth])
        rank, above = card >> 2, length - 1 - depth
        on_lower += rank > lowest
        breaks += not builds(below, card)
        covers_next += above * (row[HEIGHTS + (card & 3)] == rank - 1)
        covers_low += above * (rank == lowest_out)
        lowest, below = min(lowest, rank), card
    total = (
        weights[COLUMNS_IN_USE] + (weights[LOW_FOOT] * (13 - (row[foot] >> 2)) >> 3) + weights[OUT] * length
    )
    total += weights[ON_LOWER] * on_lower + weights[BREAK] * breaks
    return int(total + weights[COVERS_NEXT] * covers_next + weights[COVERS_LOW] * covers_low)


@compiled
def guess_room(row: Array, weights: Array) -> int:
    in_cells, empty = 0, 0
    for index in range(4):
        in_cells += row[CELLS + index] != 0
        empty += (row[LENGTHS + index] == 0) | (row[LENGTHS + 4 + index] == 0)
    return int(
        (weights[OUT] + weights[IN_CELLS]) * in_cells + weights[NO_ROOM] * ((in_cells == 4) & (empty == 0))
    )


@compiled
def guess(row: Array, weights: Array, columns: Array) -> int:
    """The columns' part of the work left, which is also written to `columns`, each apart."""
    total = 0
    for column in range(8):
        columns[column] = guess_column(row, column, weights)
        total += columns[column]
    return total
