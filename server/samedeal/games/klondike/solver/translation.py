"""Between the engine's positions and moves, and the search's."""

from collections.abc import Iterator
from itertools import pairwise
from math import prod

from samedeal.games.klondike.rules import COLUMNS, F1, FOUNDATIONS, MOVE, PARTS, STOCK, WASTE, Klondike
from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.effort import ODD_TWIN, ON_ODD, ROW_SIZE
from samedeal.rules.cards import DECK, IS_RED, KING, RANK, SUIT, Card
from samedeal.rules.position import DRAW, TURN_OVER, Move, Position
from samedeal.solver.compiled import Array, zeros

NUMBER = {
    card: 4 * (RANK[card] - 1) + 2 * (IS_RED[card] ^ (RANK[card] - 1) & 1) + (card[1] in "HS")
    for card in DECK
}
CARD = {number: card for card, number in NUMBER.items()}


def encode(rules: Klondike, position: Position) -> tuple[Array, Array]:
    """The deal and the state."""
    deal, state, piles = [0] * s.DEAL_SIZE, [0] * s.STATE_SIZE, position.piles
    deal[s.DRAW], deal[s.IS_LIMITED] = rules.draw, rules.passes is not None
    order = piles[WASTE] + piles[STOCK][::-1]
    for place, card in enumerate(order):
        deal[s.STOCK_ORDER + place], deal[s.PLACE_OF + NUMBER[card]] = NUMBER[card], place
    state[s.STOCK], state[s.WASTE_SIZE] = (1 << len(order)) - 1, len(piles[WASTE])
    state[s.PASSES_LEFT] = 1 if rules.passes is None else rules.passes - 1 - position.turnovers
    state[s.HOME] = sum(1 << NUMBER[card] for foundation in FOUNDATIONS for card in piles[foundation])
    for column, index in enumerate(COLUMNS):
        pile, down = piles[index], position.down[index]
        deal[s.DEPTH_WEIGHT + column] = weight = prod(range(2, column + 2))
        state[s.UP] |= sum(1 << NUMBER[card] for card in pile[down:])
        if pile and (down or RANK[pile[0]] != KING):
            state[s.PINNED] |= 1 << NUMBER[pile[down]]
            state[s.DEPTHS] |= down + 1 << 4 * column
            state[s.DEPTH_CODE] += (down + 1) * weight
            for depth, card in enumerate(pile[: down + 1]):
                deal[s.COLUMN_CARDS + 8 * column + depth], deal[s.PLACE_OF + NUMBER[card]] = (
                    NUMBER[card],
                    column,
                )
    return zeros(s.DEAL_SIZE) + deal, zeros(s.STATE_SIZE) + state


def encode_with_effort(rules: Klondike, position: Position) -> tuple[Array, Array]:
    """The deal, and a row of effort.py."""
    deal, state = encode(rules, position)
    row = zeros(ROW_SIZE)
    row[: s.STATE_SIZE] = state
    runs = (position.piles[index][position.down[index] :] for index in COLUMNS)
    row[ON_ODD] = sum((NUMBER[parent] & 1) << NUMBER[card] for run in runs for parent, card in pairwise(run))
    return deal, row


def write_out(rules: Klondike, position: Position, found: list[int]) -> tuple[list[Move], Position]:
    """The engine's moves for the search's, and where they lead."""
    line = []
    for move in found:
        parent = CARD.get((move & 62) + 4 + (move >= ODD_TWIN))
        steps = list(_steps(rules, position, move >> 6 & 7, CARD[move & 63], parent))
        line += [step for step, _ in steps]
        position = steps[-1][1]
    return line, position


def moves_of(rules: Klondike, position: Position, line: list[Move]) -> list[int]:
    """The search's moves for the engine's. Draws, and moves between twins, have none."""
    moves = []
    for move in line:
        source, target, count = PARTS[move]
        if STOCK not in (source, target):
            pile, is_home = position.piles[source], target in FOUNDATIONS
            card = NUMBER[pile[-count]]
            if source == WASTE:
                moves.append((s.STOCK_TO_HOME if is_home else s.STOCK_TO_COLUMN) << 6 | card)
            elif is_home or source in FOUNDATIONS:
                moves.append((s.COLUMN_TO_HOME if is_home else s.HOME_TO_COLUMN) << 6 | card)
            elif len(pile) - count == position.down[source]:
                moves.append(s.UNCOVER << 6 | card)
        position = rules.after(position, move)
    return moves


def _steps(
    rules: Klondike, at: Position, how: int, card: Card, parent: Card | None
) -> Iterator[tuple[Move, Position]]:
    if how in s.FROM_STOCK:
        while at.piles[WASTE][-1:] != (card,):
            move = DRAW if at.piles[STOCK] else TURN_OVER
            at = rules.after(at, move)
            yield move, at
    source = next(index for index, pile in enumerate(at.piles) if card in pile)
    count = len(at.piles[source]) - at.piles[source].index(card)
    if how in (s.COLUMN_TO_HOME, s.STOCK_TO_HOME):
        if count > 1:  # what covers it goes to its twin
            move = _to_a_column(rules, at, source, count - 1)
            at = rules.after(at, move)
            yield move, at
        move = MOVE[source][F1 + SUIT[card]][1]
    else:
        move = _to_a_column(rules, at, source, count, parent)
    yield move, rules.after(at, move)


def _to_a_column(rules: Klondike, at: Position, source: int, count: int, parent: Card | None = None) -> Move:
    """Onto `parent` if that is bare."""
    legal = rules.legal(at)
    targets = [target for target in COLUMNS if MOVE[source][target][count] in legal]
    return MOVE[source][min(targets, key=lambda target: parent not in at.piles[target])][count]
