"""The moves worth trying, best first. From any position that can be won, they include a way to win.

Three rules leave moves out:
1. A card that can no longer be of use in the columns goes home at once, and never comes back.
2. A move that could as well be made later waits until the very next gain depends on it. That holds for
   taking a card off a foundation, and for every move from a stock that is a reserve.
3. Runs move only to uncover a card. Moves between twin parents are made when a line is written out.
"""

from samedeal.games.klondike.solver.state import (
    ACES,
    ALL,
    COLUMN_TO_HOME,
    DEPTHS,
    HOME,
    HOME_TO_COLUMN,
    KINGS,
    LEAVES_STOCK,
    LOW,
    PINNED,
    PLACE_OF,
    STOCK_TO_COLUMN,
    STOCK_TO_HOME,
    SUIT_0,
    SUIT_1,
    SUIT_2,
    SUIT_3,
    UNCOVER,
    UP,
    is_reserve,
    next_in_suit,
    per_kind,
    previous_in_suit,
    reachable,
)
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit


@compiled
def safe_cards(home: int) -> int:
    """At most 2 above both foundations of the other colour, and 3 above the other of its own."""
    one = min(count_bits(home & SUIT_0), count_bits(home & SUIT_1))
    other = min(count_bits(home & SUIT_2), count_bits(home & SUIT_3))
    ranks_one, ranks_other = min(other + 2, one + 3), min(one + 2, other + 3)
    return (SUIT_0 | SUIT_1) & (1 << 4 * min(ranks_one, 13)) - 1 | (SUIT_2 | SUIT_3) & (
        1 << 4 * min(ranks_other, 13)
    ) - 1


@compiled
def _worth_placing(pool: int, home: int, bare: int, gains: int) -> int:
    """The cards of `pool` that a gain may depend on. `gains` has the kinds that a gain needs a bare card
    of."""
    useful = 0
    while True:
        demand = (per_kind(useful) << 4 & ALL) + gains
        more, fewer = demand & ~bare, bare & ~demand
        short = (more >> 1 | more & ~(fewer >> 1)) & LOW  # demand > bare, for each kind at once
        found = 3 * short & pool | next_in_suit(useful & home) & home
        if found == useful:
            return useful
        useful = found


@compiled
def _leading_to(up: int, stock: int) -> int:
    """The stock cards that, going home in a row, make way for a card in the columns."""
    cards = previous_in_suit(up) & stock
    while previous_in_suit(cards) & stock & ~cards:
        cards |= previous_in_suit(cards) & stock
    return cards


@compiled
def add_moves(moves: Array, count: int, how: int, cards: int) -> int:
    while cards:
        moves[count] = how << 6 | lowest_bit(cards)
        cards &= cards - 1
        count += 1
    return count


@compiled
def openings(state: Array) -> tuple[int, int, int, int]:
    """How many of each kind are bare; those kinds; the cards that fit a column, and a foundation."""
    up, pinned, home = state[UP], state[PINNED], state[HOME]
    bare = per_kind(up) - (per_kind(up & ~pinned) << 4 & ALL)
    has_bare = 3 * ((bare | bare >> 1) & LOW)
    fits = has_bare >> 4 | (KINGS if count_bits(pinned | up & KINGS) < 7 else 0)
    return bare, has_bare, fits, (next_in_suit(home) | ACES) & ~home


@compiled
def is_legal(deal: Array, state: Array, move: int) -> bool:
    _, has_bare, fits, wanted = openings(state)
    stock, tops = reachable(deal, state), state[HOME] & ~previous_in_suit(state[HOME])
    by_kind_of_move = (
        state[UP] & wanted & has_bare,
        state[PINNED] & fits,
        stock & wanted,
        stock & fits,
        tops & fits,
    )
    return bool(by_kind_of_move[move >> 6] >> (move & 63) & 1)


@compiled
def list_moves(deal: Array, state: Array, moves: Array, may_come_down: bool) -> int:
    """Fills `moves`, and returns their count."""
    up, pinned, home = state[UP], state[PINNED], state[HOME]
    bare, has_bare, fits, wanted = openings(state)
    reserve, safe = is_reserve(deal), safe_cards(home)
    stock = reachable(deal, state)
    to_home, stock_to_home = up & wanted & has_bare, stock & wanted

    if to_home & safe:
        return add_moves(moves, 0, COLUMN_TO_HOME, 1 << lowest_bit(to_home & safe))
    if reserve and stock_to_home & safe and not deal[LEAVES_STOCK]:
        return add_moves(moves, 0, STOCK_TO_HOME, 1 << lowest_bit(stock_to_home & safe))

    gaining = (pinned | (0 if reserve else stock)) << 4 & ALL | up & wanted
    useful = _worth_placing(home | (stock if reserve else 0), home, bare, (gaining | gaining >> 1) & LOW)
    to_column = stock & fits & (useful if reserve else ALL)
    worth_home = stock_to_home & (_leading_to(up, stock) if reserve else ALL)

    count = add_moves(moves, add_moves(moves, 0, COLUMN_TO_HOME, to_home & pinned), UNCOVER, pinned & fits)
    for last in range(1, count):  # the deepest column first
        while last and _depth(deal, state, moves[last]) > _depth(deal, state, moves[last - 1]):
            moves[last], moves[last - 1] = moves[last - 1], moves[last]
            last -= 1
    parents = 3 * ((pinned | pinned >> 1) & LOW) << 4 & ~has_bare
    count = add_moves(moves, count, STOCK_TO_COLUMN, to_column & parents)
    count = add_moves(moves, count, STOCK_TO_HOME, worth_home)
    count = add_moves(moves, count, COLUMN_TO_HOME, to_home & ~pinned)
    count = add_moves(moves, count, STOCK_TO_COLUMN, to_column & ~parents)
    if may_come_down:
        count = add_moves(
            moves, count, HOME_TO_COLUMN, home & ~previous_in_suit(home) & fits & useful & ~safe
        )
    return count


@compiled
def _depth(deal: Array, state: Array, move: int) -> int:
    return int(state[DEPTHS] >> 4 * deal[PLACE_OF + (move & 63)] & 15)
