"""The rules of TriPeaks."""

from dataclasses import dataclass
from typing import ClassVar

from samedeal.rules.cards import BIT, KING, RANK, Card, Pile
from samedeal.rules.places import PLACES, Clearing, covered_from, in_places
from samedeal.rules.position import DRAW, TURN_OVER, Move, Position
from samedeal.rules.reason import Reason

PILES = ("s", "w", *PLACES)
STOCK, WASTE = 0, 1
MOVE = {index: f"{pile}-w" for index, pile in enumerate(PILES) if index != WASTE}
SOURCE = {move: index for index, move in MOVE.items()}


def are_neighbours(card: Card, other: Card) -> bool:
    return abs(RANK[card] - RANK[other]) in (1, KING - 1)


@dataclass(frozen=True, kw_only=True)
class TriPeaks(Clearing):
    game = "tripeaks"
    title = "TriPeaks"
    piles = PILES
    notation = frozenset((*SOURCE, TURN_OVER))
    covers = covered_from([4, 6, 8, 10, 11, 13, 14, 16, 17, *range(19, 28)])
    pace = 0.4  # Two thumbs can play a run that is in sight as fast as they can drum.
    challenges: ClassVar = {"tripeaks": {}}
    reasons: ClassVar = {
        "illegal_move": {"not_a_neighbour": "The waste takes a card that is one rank higher or lower."}
    }

    def deal(self, deck: Pile) -> Position:
        first, *rest = self.layout(deck)["stock"]
        piles = {"s": tuple(reversed(rest)), "w": (first,), **in_places(deck)}
        return self.position_of(piles, down=dict.fromkeys(PLACES, 1))

    def legal(self, position: Position) -> list[Move]:
        moves = self._onto(position.piles[WASTE][-1], position, self.uncovered(position))
        return [*moves, DRAW] if position.piles[STOCK] else moves

    def follow_ups(self, position: Position) -> dict[Move, list[Move]]:
        in_play = self.uncovered(position)
        runs = ((place, self._onto(position.piles[place][0], position, in_play)) for place in in_play)
        return {MOVE[place]: moves for place, moves in runs if moves}

    def after(self, position: Position, move: Move) -> Position:
        source, piles, down = SOURCE[move], list(position.piles), list(position.down)
        *left, card = piles[source]
        piles[source], piles[WASTE] = tuple(left), (*piles[WASTE], card)
        unshown = position.unshown & ~BIT[card]
        for place, others in self.covering.items():
            if source in others and not (piles[others[0]] or piles[others[1]]):
                down[place], unshown = 0, unshown & ~BIT[piles[place][0]]
        return Position(tuple(piles), tuple(down), unshown, position.home + (source != STOCK))

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        if move == TURN_OVER:
            return Reason.of("no_pass_left")
        source, piles = SOURCE[move], position.piles
        if not piles[source]:
            return Reason.of("stock_empty" if source == STOCK else "pile_empty")
        if position.down[source]:
            return Reason.of("card_covered")
        fits = source == STOCK or are_neighbours(piles[source][0], piles[WASTE][-1])
        return None if fits else Reason.of("not_a_neighbour")

    def _onto(self, card: Card, position: Position, places: list[int]) -> list[Move]:
        return [MOVE[place] for place in places if are_neighbours(position.piles[place][0], card)]
