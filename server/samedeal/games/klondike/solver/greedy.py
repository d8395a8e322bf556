"""A quick player that takes the best-looking move and never peeks. With few passes, what it makes of a
position says more than what a search that knows the cards does."""

import numpy as np

from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.moves import openings, safe_cards
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit

# A move's worth is a sum of features, each with a weight for its kind of move. At 0 or less it draws instead.
(
    BASE,
    DEPTH,
    EMPTIES,
    KING_WAITS,
    AHEAD,
    UNCOVERS,
    RANK,
    TWIN_WAITS,
    PASSES,
    FREES_NEXT,
    CHILDREN_GONE,
    SPARE,
) = range(12)
WEIGHTS = {
    1: np.array(
        [
            [1.1, 2.6, 2.1, 0.7, -0.6, 0.4, -0.9, 0.5, 0.1, -0.2, 4.0, -1.8],
            [3.2, 4.2, -1.5, 2.2, 0.9, -2.1, -1.8, 1.7, 1.3, -0.9, -0.4, 2.0],
            [2.3, 1.9, 0.7, -3.1, 1.1, -0.2, -1.9, -0.5, 1.9, 2.3, 0.0, 0.8],
            [3.5, -1.8, 0.1, -0.1, 2.4, 4.8, 1.3, 1.1, -0.6, 0.1, 0.1, -0.7],
        ]
    ),
    3: np.array(
        [
            [1.8, 1.9, 2.0, -0.5, -0.3, 0.6, -3.8, 4.6, 1.2, -1.9, 3.2, -1.4],
            [2.6, 4.5, -1.9, 4.7, 2.1, -2.4, 0.0, -0.0, 0.6, -2.2, 1.5, 0.1],
            [2.0, -0.1, -0.9, 0.1, 1.3, 1.4, -0.6, 0.5, -0.9, 1.0, 0.7, 1.7],
            [1.4, 0.2, -0.1, 1.7, 2.3, 3.2, 0.9, 2.3, -0.4, 1.7, 3.3, -0.5],
        ]
    ),
}
"""For each size of draw, tuned by the cross-entropy method on random deals under the Vegas rules."""


@compiled
def _worth(deal: Array, row: Array, how: int, card: int, weights: Array) -> float:
    up, pinned, home, bit = row[s.UP], row[s.PINNED], row[s.HOME], 1 << card
    children, twin = 3 << (card & ~1) >> 4, 1 << (card ^ 1)
    depth = row[s.DEPTHS] >> 4 * deal[s.PLACE_OF + card] & 15 if pinned & bit else 0
    lowest_home = lowest_bit(~home) >> 2
    worth = weights[BASE] + weights[DEPTH] * max(0, depth - 1) + weights[RANK] * (card >> 2) / 6
    worth += (depth == 1) * (weights[EMPTIES] + weights[KING_WAITS] * (pinned & s.KINGS != 0))
    worth += weights[AHEAD] * min(4, (card >> 2) - lowest_home) + weights[PASSES] * row[s.PASSES_LEFT]
    worth += weights[UNCOVERS] * (children & pinned != 0) + weights[TWIN_WAITS] * (twin & pinned != 0)
    worth += weights[FREES_NEXT] * (s.next_in_suit(bit) & up != 0)
    worth += weights[CHILDREN_GONE] * count_bits(children & (home | up & ~pinned))
    return float(worth + weights[SPARE] * (twin & up & ~pinned != 0))


@compiled
def play_on(deal: Array, row: Array, weights: Array, last_pass: int) -> None:
    """Until it has won, or has drawn through the pass after which `last_pass` are left."""
    while not s.is_won(deal, row):
        _, has_bare, fits, wanted = openings(row)
        places, waste, total = row[s.STOCK], row[s.WASTE_SIZE], count_bits(row[s.STOCK])
        for _ in range(waste - 1):
            places &= places - 1
        top = 1 << deal[s.STOCK_ORDER + lowest_bit(places)] if waste else 0
        safe, best, most = safe_cards(row[s.HOME]), -1, 0.0 if waste < total or row[s.PASSES_LEFT] else -1e9
        for how, cards in enumerate(
            (row[s.UP] & wanted & has_bare, row[s.PINNED] & fits, top & wanted, top & fits)
        ):
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                is_safe = how in (s.COLUMN_TO_HOME, s.STOCK_TO_HOME) and safe >> card & 1
                worth = 1e9 if is_safe else _worth(deal, row, how, card, weights[how])
                if worth > most:
                    best, most = how << 6 | card, worth
        if best >= 0:
            s.apply(deal, row, best, row)
        elif waste < total:
            row[s.WASTE_SIZE] = min(total, waste + deal[s.DRAW])
        elif row[s.PASSES_LEFT] > last_pass:
            row[s.WASTE_SIZE] = 0
            row[s.PASSES_LEFT] -= 1
        else:
            return
