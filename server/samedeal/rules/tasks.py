"""A puzzle's task: so many cards in so many moves, from the cards in sight alone."""

from typing import NamedTuple

from samedeal.rules.cards import BIT, CardSet, card_set
from samedeal.rules.position import TURN_OVER, Move, Position, parse
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Solitaire


class Task(NamedTuple):
    target: int
    """The `measure` at which it is done."""
    moves: int
    out_of_play: CardSet

    def broken_rule(self, rules: Solitaire, position: Position, move: Move) -> Reason | None:
        """For a move that the game itself allows."""
        source, target, _ = parse(move)
        if source == "s" or move == TURN_OVER:
            return Reason.of("no_stock_in_puzzle")
        piles = (position.piles[rules.piles.index(name)] for name in (source, target))
        return (
            Reason.of("out_of_play")
            if any(BIT[pile[-1]] & self.out_of_play for pile in piles if pile)
            else None
        )

    def legal(self, rules: Solitaire, position: Position) -> list[Move]:
        return [move for move in rules.legal(position) if not self.broken_rule(rules, position, move)]


def measure(rules: Solitaire, position: Position) -> int:
    """It rises by 1 for each card that the game's aim counts."""
    return -sum(position.down) if rules.aim == "turn" else position.home


def out_of_sight(rules: Solitaire, position: Position) -> CardSet:
    """Those that lie face down, in the stock, or under what shows of the waste."""
    piles, showing = rules.named(position), int(rules.options.get("draw") or 1)
    return position.unshown | card_set(piles.get("s", ()) + piles.get("w", ())[:-showing])
