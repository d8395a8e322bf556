"""Calculation: four foundations count up in steps of 1, 2, 3 and 4, whatever the suit."""

from dataclasses import dataclass
from typing import ClassVar

from samedeal.rules import scoring
from samedeal.rules.cards import BIT, KING, RANK, RANKS, CardSet, Pile, card_set
from samedeal.rules.position import (
    DRAW,
    F1,
    FOUNDATIONS,
    MOVE,
    PARTS,
    PILE_NAMES,
    STOCK,
    T1,
    WASTE,
    Move,
    Position,
)
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.violation import Violation, foundation_needs

BASES = ("AC", "2D", "3H", "4S")
PILES = range(T1, T1 + 4)
# NEEDS[foundation][cards on it] is the rank that it takes next, and None once it is complete.
NEEDS: dict[int, list[int | None]] = {
    F1 + step - 1: [*(step * place % 13 or KING for place in range(1, 14)), None] for step in (1, 2, 3, 4)
}
NOTHING_FACE_DOWN = (0,) * PILES.stop


@dataclass(frozen=True, kw_only=True)
class Calculation(Solitaire):
    game = "calculation"
    title = "Calculation"
    piles = PILE_NAMES[: PILES.stop]
    challenges: ClassVar = {"calculation": {"must_play": True}}
    solver = "samedeal.solver.calculation"
    sequences: ClassVar[dict[str, str] | None] = {
        PILE_NAMES[foundation]: "".join(RANKS[rank - 1] for rank in ranks if rank)
        for foundation, ranks in NEEDS.items()
    }

    must_play: bool = True

    def arrange(self, deck: Pile) -> Pile:
        return BASES + tuple(card for card in deck if card not in BASES)

    def deal(self, deck: Pile) -> Position:
        piles = (deck[4:][::-1], (), *((base,) for base in deck[:4]), (), (), (), ())
        return Position(piles, NOTHING_FACE_DOWN, card_set(deck[4:]), home=4, turnovers=0, points=0)

    def legal(self, position: Position) -> list[Move]:
        piles = position.piles
        needs = [NEEDS[foundation][len(piles[foundation])] for foundation in FOUNDATIONS]
        moves: list[Move] = []
        for source in (WASTE, *PILES):
            rank = RANK[piles[source][-1]] if piles[source] else 0
            if rank in needs:
                moves += [MOVE[source][F1 + n][1] for n, need in enumerate(needs) if need == rank]
            if source == WASTE and rank and not (moves and self.must_play):
                by_use = sorted(PILES, key=lambda target: _harm(rank, target, piles[target]))
                moves += [MOVE[WASTE][target][1] for target in by_use]
        if piles[STOCK] and not piles[WASTE]:
            moves.append(DRAW)
        return moves

    def after(self, position: Position, move: Move) -> Position:
        source, target, _ = PARTS[move]
        piles = list(position.piles)
        card = piles[source][-1]
        piles[source] = piles[source][:-1]
        piles[target] += (card,)
        home = position.home + (target in FOUNDATIONS)
        return Position(tuple(piles), NOTHING_FACE_DOWN, position.unshown & ~BIT[card], home, 0, 0)

    def work_left(self, position: Position) -> int:
        """Each card has to be drawn, and then brought home."""
        return 3 * len(position.piles[STOCK]) + 2 * (52 - position.home)

    def score(self, position: Position, elapsed_ms: int) -> int:
        return scoring.per_card(position.home)

    def safe(self, position: Position, legal: list[Move]) -> list[Move]:
        """Kings, which end a foundation, and a turned card that has no other move."""
        piles = position.piles
        is_forced = len(legal) == 1 and PARTS[legal[0]][0] == WASTE
        return [
            move
            for move in legal
            if PARTS[move][1] in FOUNDATIONS and (is_forced or RANK[piles[PARTS[move][0]][-1]] == KING)
        ]

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        return not legal

    def _refusal(self, position: Position, source: int, target: int, count: int) -> Violation | None:
        piles = position.piles
        if count > 1:
            return Violation.of("one_card_at_a_time")
        if target == STOCK:
            return Violation.of("single_pass")
        if source == STOCK and piles[WASTE]:
            return Violation.of("place_card_first")
        if not piles[source]:
            return Violation.of("stock_empty") if source == STOCK else Violation.of("pile_empty")
        if source == STOCK:
            return None if target == WASTE else Violation.of("turn_card_first")
        if source in FOUNDATIONS:
            return Violation.of("nothing_leaves_foundation")
        rank = RANK[piles[source][-1]]
        if target in FOUNDATIONS:
            need = NEEDS[target][len(piles[target])]
            if need is None:
                return Violation.of("foundation_complete")
            return None if need == rank else foundation_needs(need)
        if source != WASTE:
            return Violation.of("pile_to_foundation_only")
        if self.must_play and any(NEEDS[pile][len(piles[pile])] == rank for pile in FOUNDATIONS):
            return Violation.of("must_play")
        return None


def _harm(rank: int, target: int, pile: Pile) -> int:
    """How badly a card would block a waste pile. The last pile is kept for kings."""
    if target == PILES[-1]:
        return -1 if rank == KING else 50
    if not pile:
        return 1
    played_just_before_top = 1 <= (RANK[pile[-1]] - rank) % 13 <= 4
    return 0 if played_just_before_top and rank != KING else 1 + len(pile)
