"""The odds of finishing one foundation if it had the piles to itself, which is a game small enough to solve.

Its cards come in a random order. A pile is open to the first few of them, up to one that it would block.
Judging a position by such part-games follows Tetsuro Tanaka's work on Calculation.
"""

from functools import cache
from itertools import product
from math import ceil, log

import numpy as np

from samedeal.solver.compiled import Array

_RESCUED = 0.06
"""The chance that a card with no open pile is saved, as by giving another card a new slot."""
_REOPENED = 1 / 3
"""The share of the cards left that a pile is taken to be open to, once its top card has gone."""


@cache
def chance(cards: int, open_to: tuple[int, ...]) -> float:
    """`open_to` has for each pile, in rising order, how many of the cards it is open to."""
    if not cards:
        return 1.0

    def then(piles: list[int]) -> float:
        return chance(cards - 1, tuple(sorted(piles)))

    reopened = ceil(_REOPENED * (cards - 1))
    total = then([reopened if count == 1 else max(0, count - 1) for count in open_to])
    total *= 1 if any(open_to) else _RESCUED
    for card in range(1, cards):
        rest = [count - (count > card) for count in open_to]
        ways = [[*rest[:pile], card, *rest[pile + 1 :]] for pile, count in enumerate(open_to) if count > card]
        total += max(map(then, ways), default=_RESCUED * then(rest))
    return total / cards


@cache
def table() -> Array:
    """Minus the log of each chance, at the index whose digits in base 13 are the cards and the four piles."""
    costs = np.zeros((13,) * 5)
    for cards in range(13):
        for open_to in product(range(cards + 1), repeat=4):
            costs[cards, *open_to] = -log(chance(cards, tuple(sorted(open_to))))
    return costs.ravel()
