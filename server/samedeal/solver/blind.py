"""The blind player. It is handed only what a person at the table has seen."""

from typing import Any, Protocol

from samedeal.rules.cards import BIT, CardSet
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver.solving import replay


class Blind(Protocol):
    """A game's `solver/blind.py`."""

    TRIALS: dict[str, int]
    """How much work each strength does for one decision."""

    def plan(
        self, rules: Any, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool
    ) -> list[Move]: ...


def as_seen(position: Position, unseen: CardSet) -> Position:
    """The position with its unseen cards in deck order, which is the same wherever they really lie."""
    stand_ins = (card for card in BIT if BIT[card] & unseen)
    piles = tuple(
        tuple(next(stand_ins) if BIT[card] & unseen else card for card in pile) for pile in position.piles
    )
    return position._replace(piles=piles)


def plan(
    rules: Solitaire,
    position: Position,
    unseen: CardSet,
    strength: str,
    seed: int = 0,
    is_natural: bool = False,
) -> list[Move]:
    """The moves to make now, or none if nothing helps. They end by showing a new card or with more cards
    home, so plan after plan cannot go round in a circle. A natural plan prefers what a person would do."""
    player: Blind = rules.module("solver.blind")
    position, trials = as_seen(position, unseen), player.TRIALS[strength]
    if rules.can_finish(position) and (unseen or not is_natural):
        line = rules.finishing_moves(position)
    else:
        line = player.plan(rules, position, unseen, trials, seed * 100_000, is_natural)
    for count, move in enumerate(line, 1):
        position = rules.after(position, move)
        if unseen & ~position.unshown:
            return line[:count]
    return line


def whole_line(rules: Solitaire, position: Position, strength: str, is_natural: bool = False) -> list[Move]:
    """Every move that it makes, until it has won or nothing helps."""
    moves: list[Move] = []
    while not rules.is_won(position) and (
        line := plan(rules, position, position.unshown, strength, is_natural=is_natural)
    ):
        position = replay(rules, position, line)[-1]
        moves += line
    return moves
