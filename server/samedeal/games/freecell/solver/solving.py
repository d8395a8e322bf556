"""Solves FreeCell."""

from collections.abc import Callable
from functools import cache

import numpy as np

from samedeal.games.freecell.rules import FreeCell
from samedeal.games.freecell.solver.search import EXHAUSTED, WON, search
from samedeal.games.freecell.solver.state import MADE
from samedeal.games.freecell.solver.translation import encode, write_out
from samedeal.rules.position import Move, Position
from samedeal.solver.compiled import Array
from samedeal.solver.verdict import Verdict

WEIGHTS = np.array([[22, 15, 33, 65, 46, 14, 6, 40, 8, 12], [29, 57, 54, 28, 117, 3, 1, 70, 11, 23]])
"""For the features in state.py. The first was tuned on seeds of our own, and the second on those that the
first found hard."""
FOR_BEAMS = np.array([11, 7, 59, 56, 54, 11, 5, 68, 12, 17])
FIRST_STATES, MOST_STATES = 400, 700_000  # 256 MB
_MANY_STATES = 30_000
_WIDEST, _LONGEST_BEAM = 4096, 90


@cache
def _weights_for(turn: int) -> Array:
    if turn < len(WEIGHTS):
        return WEIGHTS[turn]
    factors = np.exp(np.random.default_rng(turn).uniform(-1, 1, WEIGHTS.shape[1]))
    factors[MADE] *= 2
    return np.maximum(1, WEIGHTS[turn % len(WEIGHTS)] * factors).astype(np.int64)


def solve(rules: FreeCell, position: Position, has_time: Callable[[], bool]) -> Verdict:
    """Ever larger searches, each with other weights, since few deals are hard for all of them."""
    start, states, turn = encode(position), FIRST_STATES, 0
    while True:
        outcome, found = search(start, _weights_for(turn), states)
        if outcome == WON:
            return Verdict(True, write_out(position, found))
        if outcome == EXHAUSTED:
            return Verdict(False)
        if states == MOST_STATES or not has_time():
            return Verdict(None)
        growth = 1.4 if states < _MANY_STATES else 3  # by then it is probably lost, and a proof needs room
        states, turn = min(MOST_STATES, int(growth * states)), turn + 1


def shorten(
    rules: FreeCell, position: Position, line: list[Move], has_time: Callable[[], bool], widest: int
) -> list[Move]:
    start, width = encode(position), 8
    while width <= min(widest // 4, _WIDEST) and has_time():
        outcome, found = search(start, FOR_BEAMS, _LONGEST_BEAM * width, width)
        if outcome == WON and len(found) < len(line):
            line = write_out(position, found)
        width *= 2
    return line


def warm_up(rules: FreeCell, position: Position) -> None:
    solve(rules, position, lambda: True)
