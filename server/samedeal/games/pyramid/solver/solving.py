"""Solves Pyramid. A state is the cards that are left, and its time is its pass and the stock's top card.

A king in the stock is removed in place of being drawn. One in the pyramid goes as soon as it is uncovered.
"""

from functools import partial
from itertools import pairwise

from samedeal.games.pyramid.rules import PASSES, STOCK, TAKES, WASTE, Pyramid
from samedeal.rules.cards import KING, RANK, Card
from samedeal.rules.position import DRAW, TURN_OVER, Move, Position
from samedeal.solver import layers, places
from samedeal.solver.compiled import Array, compiled, count_bits, highest_bit, lowest_bit, zeros
from samedeal.solver.layers import COST, KEY, MOVES, PARENT, PLACES, TIME
from samedeal.solver.places import FIRST_IN_STOCK, uncovered
from samedeal.solver.solving import HasTime
from samedeal.solver.verdict import Verdict

COVERS = places.covers_of(Pyramid)
PASS, END = 64, 63
"""A time is `PASS` for each pass that is over, and the stock's top card. `END` stands for an empty stock."""
LAST_TIME = PASS * (PASSES - 1) + END
_PARTNERS, _POSSIBLE, _KINGS = range(3)
_MOST_CHILDREN = 96  # Seven places at most are in play, each with four partners, and the stock has 24 cards.
_WIDEST = 1 << 14


def _above_or_below() -> list[int]:
    below = [0] * FIRST_IN_STOCK
    for place in reversed(range(FIRST_IN_STOCK)):
        for other in range(FIRST_IN_STOCK):
            below[place] |= (1 << other | below[other]) * (int(COVERS[place]) >> other & 1)
    return [
        bits | sum(1 << other for other, theirs in enumerate(below) if theirs >> place & 1)
        for place, bits in enumerate(below)
    ]


_NEVER_TOGETHER = _above_or_below()


@compiled
def next_top(cards: int, time: int) -> int:
    """The first time from this one on whose card is left, or else the end of the pass."""
    top = max(time & END, FIRST_IN_STOCK)
    return time & ~END | lowest_bit(cards >> top << top | 1 << END)


@compiled
def waste_under(cards: int, top: int) -> int:
    """The waste's top card, as a bit."""
    waste = cards & ~PLACES & ~(-1 << top)
    return 1 << highest_bit(waste) if waste else 0


@compiled
def _is_lost(deal: Array, cards: int) -> bool:
    """Every partner that some place has left lies above or below it."""
    left = cards & PLACES & ~deal[_KINGS, 0]
    while left and deal[_POSSIBLE, lowest_bit(left)] & cards:
        left &= left - 1
    return bool(left)


@compiled
def _expand(covers: Array, deal: Array, only_wins: bool, states: Array, children: Array) -> int:
    """Every pair that can be taken now, or within one more round of the stock."""
    count, kings = 0, deal[_KINGS, 0]
    for parent in range(len(states)):
        cards, time, moves = states[parent, KEY], states[parent, TIME], states[parent, MOVES]
        free, tried, passed = uncovered(covers, cards), 0, 0
        king = (free | waste_under(cards, time & END)) & kings
        king &= -king
        while cards & PLACES and time <= min(LAST_TIME, states[parent, TIME] + PASS):
            top, waste = 1 << (time & END) & cards, waste_under(cards & ~passed, time & END)
            firsts = king or free & ~tried | top | waste
            while firsts:
                first = firsts & -firsts
                firsts ^= first
                # A card is tried with the pyramid once, and with its neighbour in the stock each time.
                others = (0 if tried & first else free & first - 1) | (waste if top == first else 0)
                others, tried = king or others & deal[_PARTNERS, lowest_bit(first)], tried | first
                while others:
                    left = cards & ~(first | others & -others | passed)
                    others &= others - 1
                    if not (only_wins and _is_lost(deal, left)):
                        child, at = children[count], next_top(left, time)
                        child[KEY], child[TIME], child[MOVES], child[PARENT] = left, at, moves + 1, parent
                        child[COST] = 2 * (moves + at // PASS) + 5 * count_bits(left & PLACES)
                        count += 1
            if king:
                break
            passed |= top & kings
            time, moves = next_top(cards & ~passed, time + 1), moves + 1
    return count


def cards_of(position: Position) -> list[Card]:
    return places.cards_in(position, position.piles[WASTE] + position.piles[STOCK][::-1])


def time_of(position: Position) -> int:
    top = FIRST_IN_STOCK + len(position.piles[WASTE]) if position.piles[STOCK] else END
    return PASS * position.turnovers + top


def steps_from(position: Position, only_wins: bool = True) -> layers.Steps:
    cards = cards_of(position)
    of_rank, deal = [0] * (KING + 1), zeros(3, len(cards))
    for index, card in enumerate(cards):
        of_rank[RANK.get(card, 0)] |= bool(card) << index
    deal[_PARTNERS] = [of_rank[KING - RANK.get(card, KING)] for card in cards]
    deal[_POSSIBLE, :FIRST_IN_STOCK] = deal[_PARTNERS, :FIRST_IN_STOCK] & [~bits for bits in _NEVER_TOGETHER]
    deal[_KINGS] = of_rank[KING]
    start = [places.bits_of(cards), time_of(position)]
    return layers.Steps(start, partial(_expand, COVERS, deal, only_wins), _MOST_CHILDREN)


def line_of(rules: Pyramid, position: Position, found: layers.Found) -> list[Move]:
    cards, line = cards_of(position), list[Move]()
    for before, after in pairwise(found.keys):
        going = {card for index, card in enumerate(cards) if (before ^ after) >> index & 1}
        while going:
            piles = position.piles
            takes = {
                move: {piles[pile][-1] for pile in TAKES[move]}
                for move in rules.legal(position)
                if move in TAKES
            }
            draw = DRAW if piles[STOCK] else TURN_OVER
            line.append(next((move for move, taken in takes.items() if taken <= going), draw))
            position, going = rules.after(position, line[-1]), going - takes.get(line[-1], set())
    return line


def solve(rules: Pyramid, position: Position, has_time: HasTime) -> Verdict:
    found = layers.widening(steps_from(position), has_time)
    return (
        Verdict(True, line_of(rules, position, found))
        if found.won
        else Verdict(False if found.is_whole else None)
    )


def shorten(
    rules: Pyramid, position: Position, line: list[Move], has_time: HasTime, widest: int
) -> list[Move]:
    steps, width = steps_from(position), 128
    while width <= min(widest, _WIDEST) and has_time():
        found = layers.search(steps, width, has_time)
        line = min(line, line_of(rules, position, found), key=len) if found.won else line
        width *= 4 * (_WIDEST if found.is_whole else 1)
    return line


def warm_up(rules: Pyramid, position: Position) -> None:
    layers.search(steps_from(position), 1)
