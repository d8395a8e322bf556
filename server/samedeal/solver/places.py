"""The games of rules/places.py as numbers. A card is known by where it lies: places first, then the stock."""

from collections.abc import Sequence

import numpy as np

from samedeal.rules.cards import BIT, RANK, Card, CardSet
from samedeal.rules.places import PLACES, Clearing
from samedeal.rules.position import Position
from samedeal.solver.compiled import Array, compiled, copy_row, lowest_bit, shuffle

FIRST_IN_STOCK = len(PLACES)
NO_CARD = ""


def cards_in(position: Position, stock: Sequence[Card]) -> list[Card]:
    return [*(pile[0] if pile else NO_CARD for pile in position.piles[-len(PLACES) :]), *stock]


def ranks_of(cards: list[Card]) -> Array:
    return np.array([RANK.get(card, 0) for card in cards], np.int64)


def bits_of(cards: list[Card]) -> int:
    return sum(1 << index for index, card in enumerate(cards) if card)


def unknown_in(cards: list[Card], unseen: CardSet) -> Array:
    return np.array([index for index, card in enumerate(cards) if BIT.get(card, 0) & unseen], np.int64)


def covers_of(game: type[Clearing]) -> Array:
    """For each place, the bits of those that lie on it."""
    return np.array([sum(1 << PLACES.index(other) for other in game.covers.get(one, ())) for one in PLACES])


@compiled
def uncovered(covers: Array, cards: int) -> int:
    left = free = cards & (1 << FIRST_IN_STOCK) - 1
    while left:
        place = lowest_bit(left)
        left &= left - 1
        free ^= int(covers[place] & cards != 0) << place
    return free


@compiled
def guess_ranks(ranks: Array, unknown: Array, order: Array, seed: int, guessed: Array) -> None:
    """Deals the unknown cards out afresh. `order` is scratch."""
    copy_row(ranks, guessed)
    copy_row(unknown, order)
    shuffle(order, len(unknown), seed)
    for index in range(len(unknown)):
        guessed[unknown[index]] = ranks[order[index]]
