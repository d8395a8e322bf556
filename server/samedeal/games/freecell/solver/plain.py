"""Plain FreeCell: make whichever move leaves the tidiest table, and never come back to an earlier one.

It judges the table, since its grades are only of use if it wins a fair share of random deals.
"""

from functools import cache

import numpy as np

from samedeal.games.freecell.rules import FreeCell
from samedeal.games.freecell.solver import state as s
from samedeal.games.freecell.solver.solving import WEIGHTS
from samedeal.games.freecell.solver.translation import encode, write_out
from samedeal.rules.position import Position
from samedeal.solver.compiled import Array, compiled, copy_row, mixed, zeros
from samedeal.solver.plain import OVERLOOKS_ONE_IN, Played, slip_seed

_PATIENCE = 150  # choices
_NO_MOVE = 1 << 40


@compiled
def _play(row: Array, child: Array, weights: Array, slips: int, room: Array) -> int:
    """Writes the moves to `room[0]`, and returns their count. `slips` seeds what is overlooked, if any is."""
    line, moves, scratch, seen = room[0], room[1], room[2], room[3]
    count = s.send_safe_home(row, line, 0)
    for turn in range(_PATIENCE):
        seen[turn], best, least = s.key_of(row), 0, _NO_MOVE
        for index in range(s.list_moves(row, moves)):
            copy_row(row, child)
            s.apply(child, moves[index])
            s.send_safe_home(child, scratch, 0)
            mess = s.guess(child, weights, scratch) + s.guess_room(child, weights)
            if slips and mixed(slips + 100 * turn + index) % OVERLOOKS_ONE_IN == 0:
                mess += _NO_MOVE // 2
            if mess < least:
                key, earlier = s.key_of(child), turn
                while earlier >= 0 and seen[earlier] != key:
                    earlier -= 1
                if earlier < 0:
                    best, least = moves[index], mess
        if least == _NO_MOVE:
            break
        line[count] = best
        s.apply(row, best)
        count = s.send_safe_home(row, line, count + 1)
    return count


@cache
def _taste(player: int) -> Array:
    whims = np.random.default_rng(player).uniform(0.7, 1.3, len(WEIGHTS[0]))
    return np.maximum(1, WEIGHTS[0] * whims).astype(np.int64)


def play(rules: FreeCell, start: Position, player: int) -> Played:
    row, room = encode(start), zeros(4, _PATIENCE + rules.goal)
    count = _play(row, row.copy(), _taste(player), slip_seed(player), room)
    return Played(int(row[s.HEIGHTS :].sum()) == rules.goal, write_out(start, room[0, :count].tolist()))
