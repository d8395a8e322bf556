"""Why a hinted move is worth making, from what the player can see."""

from samedeal.rules.position import CELLS, DRAW, FOUNDATIONS, PARTS, T1, TURN_OVER, WASTE, Move, Position
from samedeal.rules.solitaire import Solitaire


def reason(rules: Solitaire, position: Position, move: Move, is_last_of_plan: bool) -> str:
    source, target, count = PARTS[move]
    left = len(position.piles[source]) - count
    if move == TURN_OVER:
        return "starts another pass"
    if move == DRAW:
        return "shows a new card" if is_last_of_plan else "brings up a card that you can use"
    if 0 < left == position.down[source]:
        return "turns a card"
    if target in FOUNDATIONS:
        return "brings a card home"
    if rules.sequences:
        return "is the least in the way there"
    if source in CELLS:
        return "frees a cell"
    if source >= T1:
        return "empties a column" if not left else "frees the card beneath"
    return "gives you a card to build on" if source == WASTE else "brings a card back to build on"
