"""A short win, by a beam search on the moves made plus a guess at those to come."""

from collections.abc import Callable

import numpy as np

from samedeal.games.klondike.rules import Klondike
from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.effort import COST, MOST_STEPS, ON_ODD, ROW_SIZE, list_steps, take_step
from samedeal.games.klondike.solver.translation import CARD, encode_with_effort, moves_of, write_out
from samedeal.games.klondike.solver.winnable import Memory, can_win, new_memory, remember_win
from samedeal.rules.position import Move, Position
from samedeal.solver.compiled import Array, compiled, count_bits, is_new, lowest_bit, mixed, zeros

UNIT = 16
"""Guesses are in sixteenths of a move."""
LONGEST_LINE, LEVELS, CHILDREN_EACH = 150, 8192, 12
# What a card adds to the guess, beyond its own move home.
DEALT, BLOCKING, UNDRAWN, DRAWN, DRAWN_BLOCKING = range(5)
WEIGHTS = {1: np.array([14, 16, 20, 20, 8]), 3: np.array([28, 16, 22, 20, 4])}
"""For each size of draw. They were tuned on seeds of our own."""
SECOND_OPINION = np.array([6, 18, 24, 14, 8])
"""Nearer to a lower bound, which finds fewer wins but can find a shorter one."""
GROUPS = 32
"""States that have uncovered the same cards are often lost together, so they get only part of a beam."""


def _column_guesses(deal: Array, state: Array, weights: Array) -> Array:
    """For each column and each count of dealt cards left. One that lies on a lower card of its suit must
    move twice."""
    guesses = zeros(7, 16)
    for column in range(7):
        numbers = deal[s.COLUMN_CARDS + 8 * column :][: state[s.DEPTHS] >> 4 * column & 15].tolist()
        for depth, number in enumerate(numbers):
            blocks = any(below < number and CARD[below][1] == CARD[number][1] for below in numbers[:depth])
            guesses[column, depth + 1] = guesses[column, depth] + weights[BLOCKING if blocks else DEALT]
    return guesses


@compiled
def _guess(deal: Array, row: Array, columns: Array, weights: Array) -> int:
    waste = row[s.WASTE_SIZE]
    guess = UNIT * (row[COST] + 52 - count_bits(row[s.HOME]))
    guess += weights[UNDRAWN] * (count_bits(row[s.STOCK]) - waste) + weights[DRAWN] * waste
    for column in range(7):
        guess += columns[column, row[s.DEPTHS] >> 4 * column & 15]
    places, waiting = row[s.STOCK], 0
    for _ in range(waste if weights[DRAWN_BLOCKING] else 0):
        card = deal[s.STOCK_ORDER + lowest_bit(places)]
        places &= places - 1
        guess += weights[DRAWN_BLOCKING] * (waiting & _LOWER_IN_SUIT[card] != 0)
        waiting |= 1 << card
    return int(guess)


_LOWER_IN_SUIT = np.array(
    [sum(1 << low for low in range(card) if CARD[low][1] == CARD[card][1]) for card in range(52)]
)


@compiled
def _expand(
    deal: Array,
    parents: Array,
    bound: int,
    columns: Array,
    weights: Array,
    children: Array,
    firsts: Array,
    room: Array,
) -> None:
    """Chains each parent's steps into the list for its guess, which begins at `firsts`."""
    child, steps, count = room[0], room[1], 0
    for level in range(LEVELS):
        firsts[level] = -1
    for parent in range(len(parents) - 1, -1, -1):  # so that the best parent's come first
        for index in range(list_steps(deal, parents[parent], steps)):
            take_step(deal, parents[parent], steps[index], child)
            undrawn = count_bits(child[s.STOCK]) - child[s.WASTE_SIZE]
            least = child[COST] + 52 - count_bits(child[s.HOME]) + undrawn // deal[s.DRAW]
            if least < bound and count < len(children):
                level = min(LEVELS - 1, _guess(deal, child, columns, weights))
                children[count] = firsts[level] << 32 | parent << 10 | steps[index]
                firsts[level] = count
                count += 1


@compiled
def _select(
    deal: Array,
    parents: Array,
    children: Array,
    firsts: Array,
    kept: Array,
    trail: Array,
    table: Array,
    alike: Array,
    memory: Memory,
    is_guarded: bool,
) -> int:
    """Fills `kept` with the best distinct children, and returns their count."""
    count, most_alike = 0, max(4, len(kept) // GROUPS)
    for level in range(LEVELS):
        at = firsts[level]
        while at >= 0 and count < len(kept):
            origin, at, row = children[at] & 0xFFFFFFFF, children[at] >> 32, kept[count]
            take_step(deal, parents[origin >> 10], origin & 1023, row)
            group = mixed(row[s.DEPTH_CODE]) % len(alike)
            if alike[group] == most_alike or not is_new(table, mixed(s.key_of(row)) ^ mixed(row[ON_ODD]) | 1):
                continue
            if not is_guarded or can_win(deal, row, memory):
                alike[group] += 1
                trail[count] = origin
                count += 1
    return count


def _beam(
    deal: Array,
    start: Array,
    weights: Array,
    width: int,
    bound: int,
    memory: Memory,
    is_guarded: bool,
    has_time: Callable[[], bool],
) -> list[int]:
    """The steps of the shortest win that it finds in under `bound` moves, or none."""
    rows, trails = np.empty((2, width, ROW_SIZE), np.int64), np.empty((LONGEST_LINE, width), np.int32)
    children, firsts = np.empty(CHILDREN_EACH * width + MOST_STEPS, np.int64), zeros(LEVELS)
    room, size = zeros(2, MOST_STEPS), 1
    best: list[int] = []
    columns = _column_guesses(deal, start, weights)
    rows[0, 0] = start
    for depth in range(LONGEST_LINE):
        parents, kept = rows[depth & 1, :size], rows[~depth & 1]
        if not (depth and is_guarded):  # with few states to choose from, a guarded beam would go in circles
            table = zeros((2048 if is_guarded else 16) << width.bit_length())
        _expand(deal, parents, bound, columns, weights, children, firsts, room)
        size = _select(
            deal, parents, children, firsts, kept, trails[depth], table, zeros(width), memory, is_guarded
        )
        if (won := np.flatnonzero(kept[:size, s.HOME] == s.ALL)).size:
            at, bound, best = int(won[0]), int(kept[won[0], COST]), []
            for trail in trails[depth::-1]:
                at, step = divmod(int(trail[at]), 1024)
                best.insert(0, step)
        if not (size and has_time()):
            break
    return best


def shorten(
    rules: Klondike, position: Position, line: list[Move], has_time: Callable[[], bool], widest: int
) -> list[Move]:
    """A win no longer than `line`. On a hard deal the cheapest states are all lost, so until a plain beam
    has won, another keeps to states that can be won."""
    (deal, start), memory = encode_with_effort(rules, position), new_memory()
    remember_win(deal, start[: s.STATE_SIZE], moves_of(rules, position, line), memory)
    weights, width, has_won = WEIGHTS[rules.draw], 128, False
    while width <= widest and has_time():
        steps = _beam(deal, start, weights, width, len(line), memory, False, has_time)
        line, has_won = write_out(rules, position, steps)[0] or line, has_won or bool(steps)
        how = (SECOND_OPINION, width // 2) if has_won else (weights, width // 4)
        steps = _beam(deal, start, *how, len(line), memory, not has_won, has_time)
        line = write_out(rules, position, steps)[0] or line
        width *= 4
    return line
