"""Calculation without peeking: give the cards in sight slots, and play each way out on shuffled stocks."""

from collections import Counter
from functools import cache

import numpy as np

from samedeal.games.calculation.rules import STOCK, Calculation
from samedeal.games.calculation.solver import odds
from samedeal.games.calculation.solver import state as s
from samedeal.games.calculation.solver.search import Beam
from samedeal.games.calculation.solver.translation import encode, write_out
from samedeal.rules.cards import RANK, CardSet
from samedeal.rules.position import DRAW, Move, Position
from samedeal.solver.compiled import Array, compiled, copy_row, lowest_bit, mixed, shuffle, zeros
from samedeal.solver.halving import best_choice

TRIALS = {"easy": 0, "medium": 24, "hard": 2000}
MOST_CHOICES, MOST_ALIKE = 12, 4
STRONG_FROM = 100  # trials
STRONG_CHOICES, STRONG_ALIKE = 32, 12


_NO_WAY = 1e300


@compiled
def _place_best(
    row: Array, rank: int, must_play: bool, weights: Array, least: float, child: Array, best: Array
) -> float:
    """Puts the least cramped way to place a card into `best`, if its strain is below `least`."""
    slots = s.SLOTS_OF[rank] & ~row[s.TAKEN]
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        for pile in range(s.DIRECT + 1):
            if s.may_place(row, slot, pile, True, must_play):
                copy_row(row, child)
                s.place(child, slot, pile)
                s.play_all(child)
                strain = s.strain(child, s.UNKNOWN_ORDER, weights)
                if strain < least:
                    least = strain
                    copy_row(child, best)
    return least


@compiled
def _place_after_rethinking(row: Array, rank: int, must_play: bool, weights: Array, room: Array) -> float:
    """For a card with no place: a waiting card gets another slot, as when a player changes their plan."""
    waiting, least = row[s.TAKEN] & ~row[s.PLAYED], _NO_WAY
    while waiting:
        old = lowest_bit(waiting)
        waiting &= waiting - 1
        others = s.SLOTS_OF[s.RANK_AT[old]] & ~row[s.TAKEN]
        while others:
            if s.reassign(row, old, lowest_bit(others), room[4]):
                least = _place_best(room[4], rank, must_play, weights, least, room[1], room[2])
            others &= others - 1
    return least


@compiled
def play_out(
    start: Array, stock: Array, must_play: bool, weights: Array, first: int, count: int, room: Array
) -> float:
    """Plays `count` shuffles of `stock`, always the least cramped way. A loss scores a little for lasting
    long."""
    row, child, best, ranks = room[0], room[1], room[2], room[3]
    score = 0.0
    for trial in range(first, first + count):
        copy_row(start, row)
        copy_row(stock, ranks)
        shuffle(ranks, len(stock), trial)
        placed = 0
        while placed < len(stock):
            least = _place_best(row, ranks[placed], must_play, weights, _NO_WAY, child, best)
            if least == _NO_WAY and weights[s.CLOSED]:
                least = _place_after_rethinking(row, ranks[placed], must_play, weights, room)
            if least == _NO_WAY:
                break
            copy_row(best, row)
            placed += 1
        score += 1.0 if placed == len(stock) else 0.2 * placed / len(stock)
    return score


@cache
def _strongest_weights(must_play: bool) -> Array:
    return np.concatenate((s.STRONGEST[must_play], odds.table()))


def plan(
    rules: Calculation, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    legal = rules.legal(position)
    if len(legal) < 2:
        return legal
    start, cards, arriving = encode(position, with_stock=False)
    weights, most_choices, most_alike = s.BLIND, MOST_CHOICES if trials else 2, MOST_ALIKE
    if trials >= STRONG_FROM:
        weights, most_choices, most_alike = _strongest_weights(rules.must_play), STRONG_CHOICES, STRONG_ALIKE
        trials += rules.must_play * trials // 2  # its trials are shorter, and differ more
    beam = Beam(start, cards, rules.must_play, arriving, weights, width=300 if trials else 20)
    if not beam.best_first:  # lost for certain, so bring home what can be
        return legal[:1]

    choices: list[tuple[int, tuple[Move, ...]]] = []
    alike = Counter[tuple[Move, ...]]()
    for index in beam.best_first[:100]:
        line = tuple(write_out(position, beam.choices(index)))
        alike[line] += 1
        if alike[line] <= most_alike and len(choices) < most_choices:
            choices.append((index, line))
    stock, room = zeros(len(position.piles[STOCK])), zeros(5, s.STATE_SIZE)
    stock[:] = [RANK[card] for card in position.piles[STOCK]]

    def score(choice: int, first: int, count: int) -> float:
        return play_out(
            beam.rows[choices[choice][0]], stock, rules.must_play, weights, seed + first, count, room
        )

    if not trials:  # now and then the second best
        chosen = int(len(choices) > 1 and mixed(seed + unseen) % 8 == 0)
    else:
        chosen = best_choice(len(choices), trials, score) if len({line for _, line in choices}) > 1 else 0
    return [*choices[chosen][1], *([DRAW] if position.piles[STOCK] else [])]
