"""Depth-first search with a set of visited states. It can be paused, so that several can take turns."""

import numpy as np

from samedeal.games.klondike.solver.effort import draws_to
from samedeal.games.klondike.solver.moves import list_moves
from samedeal.games.klondike.solver.state import (
    FROM_STOCK,
    HOME_TO_COLUMN,
    IS_LIMITED,
    MOST_MOVES,
    STATE_SIZE,
    apply,
    is_won,
    key_of,
)
from samedeal.solver.compiled import Array, compiled, is_new, mixed, zeros

WON, EXHAUSTED, PAUSED, TOO_DEEP = range(4)
DEEPEST = 2048
# A row of the stack is a state, how many moves it has, how many of them were tried, and the moves.
COUNT, TRIED, MOVES = STATE_SIZE, STATE_SIZE + 1, STATE_SIZE + 2
LARGEST_TABLE = 1 << 25  # 256 MB, for 22 million states


@compiled
def _wait(deal: Array, row: Array, move: int) -> int:
    if move >> 6 in FROM_STOCK:
        return 1 + draws_to(deal, row, move & 63)
    return 99 if move >> 6 == HOME_TO_COLUMN else 0


@compiled
def _nearest_first(deal: Array, row: Array, moves: Array) -> None:
    """With few passes, the cards that are drawn over are what a move costs."""
    for last in range(1, len(moves)):
        while last and _wait(deal, row, moves[last]) < _wait(deal, row, moves[last - 1]):
            moves[last], moves[last - 1] = moves[last - 1], moves[last]
            last -= 1


@compiled
def open_row(deal: Array, row: Array, may_come_down: bool, whim: int) -> None:
    """Lists a state's moves. A `whim` other than 0 now and then promotes another to first."""
    count = row[COUNT] = list_moves(deal, row, row[MOVES:], may_come_down)
    row[TRIED] = 0
    if deal[IS_LIMITED]:
        _nearest_first(deal, row, row[MOVES : MOVES + count])
    if whim and count > 1:
        other = mixed(key_of(row) + whim) % (2 * count)
        if other < count:
            row[MOVES], row[MOVES + other] = row[MOVES + other], row[MOVES]


@compiled
def advance(
    deal: Array, stack: Array, depth: int, table: Array, states: int, may_come_down: bool, whim: int
) -> tuple[int, int, int]:
    """Visits up to `states` new states. Returns the outcome, the depth to go on from, and the states left."""
    while depth >= 0:
        row = stack[depth]
        if row[TRIED] == row[COUNT]:
            depth -= 1
            continue
        if not states:
            return PAUSED, depth, 0
        if depth + 1 == len(stack):
            return TOO_DEEP, depth, states
        child = stack[depth + 1]
        apply(deal, row, row[MOVES + row[TRIED]], child)
        row[TRIED] += 1
        if is_new(table, key_of(child)):
            depth += 1
            states -= 1
            if is_won(deal, child):
                return WON, depth, states
            open_row(deal, child, may_come_down, whim)
    return EXHAUSTED, depth, states


@compiled
def _rehash(old: Array, new: Array) -> None:
    for key in old:
        if key:
            is_new(new, key)


class Search:
    def __init__(self, deal: Array, state: Array, may_come_down: bool = True, whim: int = 0) -> None:
        self._deal, self._how = deal, (may_come_down, whim)
        self._stack, self._table = np.empty((DEEPEST, MOVES + MOST_MOVES), np.int64), zeros(1 << 11)
        self._depth = self.visited = 0
        self._stack[0, :STATE_SIZE] = state
        open_row(deal, self._stack[0], *self._how)

    def run(self, states: int) -> int:
        """Goes on for about that many states. A full table counts as too deep."""
        while (self.visited + states) * 3 > len(self._table) * 2:
            if len(self._table) == LARGEST_TABLE:
                return TOO_DEEP
            old, self._table = self._table, zeros(min(4 * len(self._table), LARGEST_TABLE))
            _rehash(old, self._table)
        outcome, self._depth, left = advance(
            self._deal, self._stack, self._depth, self._table, states, *self._how
        )
        self.visited += states - left
        return outcome

    def moves(self) -> list[int]:
        """The way to the state that the search stopped at."""
        return [int(row[MOVES + row[TRIED] - 1]) for row in self._stack[: self._depth]]
