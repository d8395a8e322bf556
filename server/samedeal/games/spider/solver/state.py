"""A Spider table as one row of numbers, in which each card names what it lies on.

A move then changes one link and two tops, and what it does to the table's worth follows from that link.
"""

from typing import NamedTuple

import numpy as np

from samedeal.games.spider.rules import T1
from samedeal.rules.cards import KING, RANK, SUIT
from samedeal.rules.position import Position
from samedeal.solver.compiled import Array, compiled, zeros

COLUMNS, CARDS = 10, 104
"""A link of `CARDS` or more is the bottom of a column. One with `HIDDEN` added leads to a face-down card."""
HIDDEN = 128
TOP = CARDS
STOCK, FINISHED, TURNED, COST = range(TOP + COLUMNS, TOP + COLUMNS + 4)
ROW_SIZE = 120
DEAL = 0
"""Any other move is its source, its target and its count, in four bits each."""
NO_FACE = 0


class Taste(NamedTuple):
    """What a card costs by what it lies on, what a finished run saves, and what a move costs."""

    other_suit: float
    higher: float
    lower: float
    face_down: float
    near_bottom: float
    """More for a card with few face-down ones under it, since that column is nearly clear."""
    bottom: float
    king_at_bottom: float
    finished: float
    move: float

    def varied(self, seed: int) -> "Taste":
        return Taste(*np.random.default_rng(seed).uniform(0.8, 1.2, len(self)) * self)


class Deal(NamedTuple):
    faces: Array
    """By link. Cards of one suit that follow each other differ by 1. A blind search has none face down."""
    costs: Array
    """By card and link."""
    finished: int
    move: int


def encode(position: Position, taste: Taste, is_blind: bool) -> tuple[Deal, Array]:
    cards = [card for pile in (position.piles[0], *position.piles[T1:]) for card in pile]
    faces, row = zeros(2 * HIDDEN), np.zeros(ROW_SIZE, np.int16)
    faces[: len(cards)] = [16 * SUIT[card] + RANK[card] for card in cards]
    row[STOCK], row[FINISHED] = (card := len(position.piles[0])), len(position.piles[1]) // KING
    depths = np.ones(CARDS)
    for column, (pile, down) in enumerate(zip(position.piles[T1:], position.down[T1:], strict=True)):
        under = CARDS + column
        for depth in range(len(pile)):
            row[card] = under + HIDDEN * (0 < depth <= down)
            faces[card] *= not (is_blind and depth < down)
            depths[card] = max(1, depth)
            under, card = card, card + 1
        row[TOP + column] = under
    return Deal(faces, _costs(faces, depths, taste, is_blind), round(taste.finished), round(taste.move)), row


def _costs(faces: Array, depths: Array, taste: Taste, is_blind: bool) -> Array:
    card, under = faces[:CARDS, None], faces[None, :HIDDEN]
    step = (under & 15) - (card & 15)
    costs = np.select(
        [under == card + 1, step == 1, step > 1], [0, taste.other_suit, taste.higher], taste.lower
    )
    hidden = (np.full_like(costs, taste.higher) if is_blind else costs) + taste.face_down
    hidden = hidden + taste.near_bottom / depths[:, None]
    costs[:, CARDS:] = np.where(card & 15 == KING, taste.king_at_bottom, taste.bottom)
    return np.rint(np.hstack([costs, hidden])).astype(np.int16)


@compiled
def card_in(row: Array, column: int, count: int) -> int:
    """The first of the column's last `count` cards."""
    card = np.int64(row[TOP + column])
    for _ in range(count - 1):
        card = row[card]
    return int(card)


@compiled
def run_length(deal: Deal, row: Array, column: int) -> int:
    card, length = row[TOP + column], 1
    if card >= CARDS:
        return 0
    while deal.faces[row[card]] == deal.faces[card] + 1:
        card, length = row[card], length + 1
    return length


@compiled
def is_whole_column(row: Array, head: int) -> bool:
    return bool(CARDS <= row[head] < HIDDEN)


@compiled
def change_by(deal: Deal, row: Array, head: int, target: int) -> int:
    """What moving `head` would add to the cost, if it finished no run."""
    return int(deal.costs[head, row[TOP + target]] - deal.costs[head, row[head]] + deal.move)


@compiled
def _lift(deal: Deal, row: Array, head: int, column: int) -> None:
    under = row[head]
    row[COST] -= deal.costs[head, under]
    row[TOP + column], row[head] = under % HIDDEN, 0
    row[TURNED] += under // HIDDEN


@compiled
def _lay(deal: Deal, row: Array, head: int, last: int, column: int) -> None:
    row[head], row[TOP + column] = row[TOP + column], last
    row[COST] += deal.costs[head, row[head]]
    if deal.faces[last] & 15 == 1 and run_length(deal, row, column) == KING:
        _lift(deal, row, card_in(row, column, KING), column)
        row[FINISHED] += 1
        row[COST] -= deal.finished


@compiled
def make(deal: Deal, row: Array, move: int) -> None:
    row[COST] += deal.move
    if move == DEAL:
        for column in range(COLUMNS):
            card = row[STOCK] = row[STOCK] - 1
            _lay(deal, row, card, card, column)
    else:
        source = move & 15
        head, last = card_in(row, source, move >> 8), card_in(row, source, 1)
        _lift(deal, row, head, source)
        _lay(deal, row, head, last, move >> 4 & 15)


@compiled
def next_towards_a_deal(deal: Deal, row: Array) -> int:
    """The cheapest move into an empty column, or else the deal itself."""
    target, chosen, least = 0, DEAL, 1 << 30
    while target < COLUMNS and row[TOP + target] < CARDS:
        target += 1
    if target == COLUMNS or CARDS - KING * row[FINISHED] - row[STOCK] < COLUMNS:
        return DEAL
    for source in range(COLUMNS):
        for count in range(1, run_length(deal, row, source) + 1):
            head = card_in(row, source, count)
            change = change_by(deal, row, head, target)
            if change < least and not is_whole_column(row, head):
                chosen, least = source | target << 4 | count << 8, change
    return chosen


@compiled
def fill_columns(deal: Deal, row: Array) -> None:
    move = next_towards_a_deal(deal, row)
    while move != DEAL:
        make(deal, row, move)
        move = next_towards_a_deal(deal, row)
