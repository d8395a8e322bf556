"""Klondike with the price of each move. The state also knows how far the stock is drawn, and which of two
twins each card lies on. A step is a move of state.py, plus 512 if it goes onto the odd twin."""

from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.moves import add_moves, safe_cards
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit

ON_ODD, COST = s.STATE_SIZE, s.STATE_SIZE + 1
"""The cards that lie on the odd one of their two parents; the moves made so far."""
ROW_SIZE = s.STATE_SIZE + 2
ODD_TWIN = 512
MOST_STEPS = 96


@compiled
def draws_to(deal: Array, row: Array, card: int) -> int:
    """The moves that bring a reachable stock card to the top, with any turning over."""
    number = count_bits(row[s.STOCK] & (2 << deal[s.PLACE_OF + card]) - 1)
    total, waste, draw = count_bits(row[s.STOCK]), row[s.WASTE_SIZE], deal[s.DRAW]
    if number == total or (number >= waste and (number - waste) % draw == 0):
        return int((number - waste + draw - 1) // draw)
    return int((total - waste + draw - 1) // draw + 1 + number // draw)


@compiled
def covered(row: Array) -> int:
    built = row[s.UP] & ~row[s.PINNED] & ~s.KINGS
    odd, even = built & row[ON_ODD], built & ~row[ON_ODD]
    return int(((odd | odd >> 1) & s.LOW) << 5 | ((even | even >> 1) & s.LOW) << 4)


@compiled
def take_step(deal: Array, before: Array, step: int, row: Array) -> None:
    how, card = step >> 6 & 7, step & 63
    on_odd, cost = before[ON_ODD] & ~(1 << card), before[COST] + 1
    s.apply(deal, before, step & ODD_TWIN - 1, row)
    if how in s.FROM_STOCK:
        cost += draws_to(deal, before, card)
        row[s.WASTE_SIZE] = count_bits(before[s.STOCK] & (1 << deal[s.PLACE_OF + card]) - 1)
    elif how == s.COLUMN_TO_HOME and covered(before) >> card & 1:  # its child crosses to the twin
        on_odd ^= before[s.UP] & ~before[s.PINNED] & 3 << (card & ~1) - 4
        cost += 1
    row[ON_ODD], row[COST] = on_odd | (step >> 9 & 1) << card, cost


@compiled
def list_steps(deal: Array, row: Array, steps: Array) -> int:
    """Fills `steps`, and returns their count. A safe card that costs nothing extra is the only one."""
    up, pinned, home = row[s.UP], row[s.PINNED], row[s.HOME]
    bare, wanted, safe = up & ~covered(row), (s.next_in_suit(home) | s.ACES) & ~home, safe_cards(home)
    if bare & wanted & safe:
        return add_moves(steps, 0, s.COLUMN_TO_HOME, 1 << lowest_bit(bare & wanted & safe))
    stock = s.reachable(deal, row)
    count = add_moves(steps, 0, s.COLUMN_TO_HOME, up & wanted & 3 * ((bare | bare >> 1) & s.LOW))
    count = add_moves(steps, count, s.STOCK_TO_HOME, stock & wanted)
    on_even = 3 * (bare & s.LOW) >> 4 | (s.KINGS if count_bits(pinned | up & s.KINGS) < 7 else 0)
    for twin, fits in ((0, on_even), (ODD_TWIN >> 6, 3 * (bare >> 1 & s.LOW) >> 4)):
        count = add_moves(steps, count, twin | s.UNCOVER, pinned & fits)
        count = add_moves(steps, count, twin | s.STOCK_TO_COLUMN, stock & fits & ~s.ACES)
        count = add_moves(
            steps, count, twin | s.HOME_TO_COLUMN, home & ~s.previous_in_suit(home) & fits & ~safe
        )
    return count
