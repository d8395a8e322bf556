"""Klondike without columns.

Two cards of one rank and colour (a kind) take the same children, and a child can move from one to the
other. So it is enough to know which cards are face up, and which of those still lie where they were dealt
(are pinned).

A card is a bit: 4 x rank, then two bits that put a kind's two cards side by side, and its children four
bits lower.
A state is a row of numbers. A move is a kind of move, times 64, plus a card.
"""

from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit

# The row of a state.
UP, PINNED, HOME, STOCK, WASTE_SIZE, PASSES_LEFT, DEPTHS, DEPTH_CODE = range(8)
"""Three sets of cards; the set of places in the stock's order that are still filled; how many of those are
in the waste; how often it may yet be turned over; each column's count of dealt cards, in four bits and as
one small number."""
STATE_SIZE = 8

# The row of a deal: its rules, and tables by place and by card.
DRAW, IS_LIMITED, STOCK_ORDER, COLUMN_CARDS, PLACE_OF, DEPTH_WEIGHT = 0, 1, 2, 26, 82, 134
"""COLUMN_CARDS has eight places for each column. PLACE_OF is a card's place in the stock, or else its
column."""
LEAVES_STOCK = 141
"""Even a safe card stays in the stock until it is needed, since fetching it takes draws."""
DEAL_SIZE = 142

COLUMN_TO_HOME, UNCOVER, STOCK_TO_HOME, STOCK_TO_COLUMN, HOME_TO_COLUMN = range(5)
FROM_STOCK = (STOCK_TO_HOME, STOCK_TO_COLUMN)
MOST_MOVES = 48

ALL = (1 << 52) - 1
LOW = 0x5555555555555  # the lower bit of each kind
ACES, KINGS = 0xF, 0xF << 48
SUIT_0 = 0x1414141414141  # the other suits are this one's bits with the two low bits of each card flipped
SUIT_1, SUIT_2, SUIT_3 = SUIT_0 << 1, 0x4141414141414, 0x4141414141414 << 1
_FIRST_KIND = 0x3333333333333


@compiled
def next_in_suit(cards: int) -> int:
    return ((cards & _FIRST_KIND) << 6 | (cards & ~_FIRST_KIND) << 2) & ALL


@compiled
def previous_in_suit(cards: int) -> int:
    return (cards & _FIRST_KIND) >> 2 & ~_FIRST_KIND | (cards & ~_FIRST_KIND) >> 6 & _FIRST_KIND


@compiled
def per_kind(cards: int) -> int:
    """How many of each kind, in that kind's two bits."""
    return (cards & LOW) + (cards >> 1 & LOW)


@compiled
def is_reserve(deal: Array) -> bool:
    """In draw 1 with unlimited passes, any card of the stock can be had at any time."""
    return bool(deal[DRAW] == 1 and not deal[IS_LIMITED])


@compiled
def reachable(deal: Array, state: Array) -> int:
    """The stock cards that drawing can bring to the top."""
    places, waste, draw, cards, number = state[STOCK], state[WASTE_SIZE], deal[DRAW], 0, 0
    again = state[PASSES_LEFT] > 0
    while places:
        card = deal[STOCK_ORDER + lowest_bit(places)]
        places &= places - 1
        number += 1
        in_this_pass = number >= waste and (draw == 1 or (number - waste) % 3 == 0)
        if in_this_pass or not places or (again and (draw == 1 or number % 3 == 0)):
            cards |= 1 << card
    return cards


@compiled
def apply(deal: Array, before: Array, move: int, state: Array) -> None:
    for index in range(STATE_SIZE):
        state[index] = before[index]
    how, card = move >> 6, move & 63
    bit = 1 << card
    if how in (COLUMN_TO_HOME, HOME_TO_COLUMN):
        state[UP] ^= bit
        state[HOME] ^= bit
    elif how != UNCOVER:
        state[HOME if how == STOCK_TO_HOME else UP] |= bit
        _take_from_stock(deal, state, deal[PLACE_OF + card])
    if state[PINNED] & bit:
        column = deal[PLACE_OF + card]
        state[PINNED] ^= bit
        state[DEPTHS] -= 1 << 4 * column
        state[DEPTH_CODE] -= deal[DEPTH_WEIGHT + column]
        depth = state[DEPTHS] >> 4 * column & 15
        if depth:
            turned = 1 << deal[COLUMN_CARDS + 8 * column + depth - 1]
            state[UP] |= turned
            if depth > 1 or not turned & KINGS:  # a king at the foot of a column has no need to move
                state[PINNED] |= turned
            else:
                state[DEPTHS] -= 1 << 4 * column
                state[DEPTH_CODE] -= deal[DEPTH_WEIGHT + column]


@compiled
def _take_from_stock(deal: Array, state: Array, place: int) -> None:
    number, waste = count_bits(state[STOCK] & (2 << place) - 1), state[WASTE_SIZE]
    state[STOCK] ^= 1 << place
    left = count_bits(state[STOCK])
    state[WASTE_SIZE] = number - 1
    if deal[IS_LIMITED]:
        in_this_pass = number > left or (number >= waste and (number - waste) % deal[DRAW] == 0)
        state[PASSES_LEFT] -= not in_this_pass
    elif deal[DRAW] == 1 or (number - 1) % 3 == 0 or number - 1 == left:
        state[WASTE_SIZE] = 0  # the same cards are in reach as from the start of a pass


@compiled
def key_of(state: Array) -> int:
    """The whole state in 63 bits, exactly. It is never 0."""
    home = state[HOME]
    heights = count_bits(home & SUIT_0) | count_bits(home & SUIT_1) << 4 | count_bits(home & SUIT_2) << 8
    heights |= count_bits(home & SUIT_3) << 12
    stock = state[STOCK] | state[WASTE_SIZE] << 24 | state[PASSES_LEFT] << 29
    return int((heights | state[DEPTH_CODE] << 16 | stock << 32) + 1)


@compiled
def is_won(deal: Array, state: Array) -> bool:
    """Nothing is face down, and the rest plays itself."""
    return bool(not state[DEPTHS] & 0xEEEEEEE and (not state[STOCK] or is_reserve(deal)))
