"""Plain Klondike: turn a card, send one home or play from the waste, in an order of one's own. Else draw."""

from itertools import permutations
from random import Random

from samedeal.games.klondike.rules import COLUMNS, FOUNDATIONS, PARTS, WASTE, Klondike
from samedeal.rules.position import Move, Position
from samedeal.solver.plain import Played, take_first_useful

_ORDERS = list(permutations(("turns a card", "goes home", "leaves the waste")))


def play(rules: Klondike, start: Position, player: int) -> Played:
    habits = Random(f"habits {player}")
    order = [*habits.choice(_ORDERS), *["empties a column"] * habits.randrange(2)]

    def useful(position: Position, legal: list[Move], chance: Random) -> list[Move]:
        moves = [
            (order.index(use), chance.random(), move)
            for move in legal
            if (use := _use(position, move)) in order
        ]
        return [move for *_, move in sorted(moves)]

    return take_first_useful(rules, start, player, useful)


def _use(position: Position, move: Move) -> str:
    source, target, count = PARTS[move]
    left = len(position.piles[source]) - count
    if source in COLUMNS and 0 < left == position.down[source]:
        return "turns a card"
    if target in FOUNDATIONS:
        return "goes home"
    if source == WASTE and target in COLUMNS:
        return "leaves the waste"
    return "empties a column" if source in COLUMNS and not left and position.piles[target] else ""
