"""Solves TriPeaks. A state is the places left and the waste's rank, and its time is the cards drawn."""

from functools import partial
from itertools import pairwise

from samedeal.games.tripeaks.rules import MOVE, STOCK, WASTE, TriPeaks
from samedeal.rules.cards import KING, RANK
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver import layers
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit
from samedeal.solver.layers import COST, KEY, MOVES, PARENT, PLACES, TIME
from samedeal.solver.places import FIRST_IN_STOCK, bits_of, cards_in, covers_of, ranks_of, uncovered
from samedeal.solver.solving import HasTime
from samedeal.solver.verdict import Verdict

COVERS = covers_of(TriPeaks)
_MOST_IN_PLAY, _ALL_STATES = 10, 1 << 17


@compiled
def fits(rank: int, onto: int) -> bool:
    return abs(rank - onto) == 1 or abs(rank - onto) == KING - 1


@compiled
def _expand(covers: Array, ranks: Array, states: Array, children: Array) -> int:
    count = 0
    for parent in range(len(states)):
        state = states[parent]
        free = uncovered(covers, state[KEY])
        while free:
            place, time, top = lowest_bit(free), state[TIME], state[KEY] >> FIRST_IN_STOCK
            free &= free - 1
            while not fits(ranks[place], top) and FIRST_IN_STOCK + time < len(ranks):
                top, time = ranks[FIRST_IN_STOCK + time], time + 1
            if fits(ranks[place], top):
                child, left = children[count], state[KEY] & PLACES ^ 1 << place
                child[KEY], child[TIME], child[PARENT] = left | ranks[place] << FIRST_IN_STOCK, time, parent
                child[MOVES] = state[MOVES] + 1 + time - state[TIME]
                child[COST] = 3 * time - count_bits(uncovered(covers, left))
                count += 1
    return count


def _steps(position: Position) -> layers.Steps:
    cards = cards_in(position, position.piles[STOCK][::-1])
    key = bits_of(cards) & PLACES | RANK[position.piles[WASTE][-1]] << FIRST_IN_STOCK
    return layers.Steps([key, 0], partial(_expand, COVERS, ranks_of(cards)), _MOST_IN_PLAY)


def _line(rules: TriPeaks, position: Position, found: layers.Found) -> list[Move]:
    line = []
    for before, after in pairwise(found.keys):
        wanted, move = MOVE[WASTE + ((before ^ after) & PLACES).bit_length()], None
        while move != wanted:
            line.append(move := DRAW if rules.broken_rule(position, wanted) else wanted)
            position = rules.after(position, move)
    return line


def solve(rules: TriPeaks, position: Position, has_time: HasTime) -> Verdict:
    """There are so few states that it always decides."""
    found = layers.widening(_steps(position), lambda: True)
    return Verdict(True, _line(rules, position, found)) if found.won else Verdict(False)


def shorten(
    rules: TriPeaks, position: Position, line: list[Move], has_time: HasTime, widest: int
) -> list[Move]:
    """The fewest moves that there are."""
    return best_line(rules, position)


def best_line(rules: TriPeaks, position: Position) -> list[Move]:
    """It clears as many places as can be cleared."""
    return _line(rules, position, layers.search(_steps(position), _ALL_STATES))


def warm_up(rules: TriPeaks, position: Position) -> None:
    solve(rules, position, lambda: True)
