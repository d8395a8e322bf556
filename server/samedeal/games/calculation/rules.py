"""The rules of Calculation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from samedeal.rules.cards import BIT, KING, RANK, RANKS, Pile, card_set
from samedeal.rules.position import DRAW, Move, Position, every_move, numbered
from samedeal.rules.reason import Reason, foundation_needs
from samedeal.rules.solitaire import Layout, Solitaire

BASES = ("AC", "2D", "3H", "4S")
PILES = ("s", "w", *numbered("f", 4), *numbered("t", 4))
STOCK, WASTE, F1, T1 = 0, 1, 2, 6
FOUNDATIONS, COLUMNS = range(F1, T1), range(T1, len(PILES))
MOVE, PARTS = every_move(PILES)
REASONS = {
    "illegal_move": {
        "one_card_at_a_time": "Cards move one at a time.",
        "single_pass": "There is only one pass through the stock.",
        "place_card_first": "Place the turned card before you turn another.",
        "turn_card_first": "Turn the card over first.",
        "foundation_complete": "That foundation is complete.",
        "pile_to_foundation_only": "A card on a waste pile can only go to a foundation.",
        "must_play": "This card fits a foundation, so it must go there.",
    },
    "bad_message": {
        "foundation_bases": "foundations must be an ace, a 2, a 3 and a 4, in that order",
    },
}
# NEEDS[foundation][cards on it] is the rank that it takes next, and None once it is complete.
NEEDS: dict[int, list[int | None]] = {
    F1 + step - 1: [*(step * place % 13 or KING for place in range(1, 14)), None] for step in (1, 2, 3, 4)
}
SEQUENCES = {PILES[pile]: "".join(RANKS[rank - 1] for rank in ranks if rank) for pile, ranks in NEEDS.items()}
NOTHING_FACE_DOWN = (0,) * COLUMNS.stop


@dataclass(frozen=True, kw_only=True)
class Calculation(Solitaire):
    game = "calculation"
    title = "Calculation"
    piles = PILES
    notation = PARTS
    reasons = REASONS
    challenges: ClassVar = {"calculation": {"must_play": True}}
    has_solver = True
    sequences = SEQUENCES

    must_play: bool = True

    def layout(self, deck: Sequence[Any]) -> Layout:
        return {"foundations": deck[:4], "stock": deck[4:]}

    def fault_in_layout(self, layout: Layout) -> Reason | None:
        are_bases = [card[:1] for card in layout["foundations"]] == list("A234")
        return None if are_bases else Reason.of("foundation_bases")

    def arrange(self, deck: Pile) -> Pile:
        return BASES + tuple(card for card in deck if card not in BASES)

    def deal(self, deck: Pile) -> Position:
        piles = (deck[4:][::-1], (), *((base,) for base in deck[:4]), (), (), (), ())
        return Position(piles, NOTHING_FACE_DOWN, card_set(deck[4:]), home=4)

    def legal(self, position: Position) -> list[Move]:
        piles = position.piles
        needs = [NEEDS[foundation][len(piles[foundation])] for foundation in FOUNDATIONS]
        moves: list[Move] = []
        for source in (WASTE, *COLUMNS):
            rank = RANK[piles[source][-1]] if piles[source] else 0
            if rank in needs:
                moves += [MOVE[source][F1 + n][1] for n, need in enumerate(needs) if need == rank]
            if source == WASTE and rank and not (moves and self.must_play):
                by_use = sorted(COLUMNS, key=lambda target: _harm(rank, target, piles[target]))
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
        return Position(tuple(piles), NOTHING_FACE_DOWN, position.unshown & ~BIT[card], home)

    def work_left(self, position: Position) -> int:
        """Each card has to be drawn, and then brought home."""
        return 3 * len(position.piles[STOCK]) + 2 * (52 - position.home)

    def safe(self, position: Position, legal: list[Move]) -> list[Move]:
        """Kings, which end a foundation, and a turned card that has no other move."""
        piles = position.piles
        is_forced = len(legal) == 1 and PARTS[legal[0]][0] == WASTE
        return [
            move
            for move in legal
            if PARTS[move][1] in FOUNDATIONS and (is_forced or RANK[piles[PARTS[move][0]][-1]] == KING)
        ]

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        source, target, count = PARTS[move]
        piles = position.piles
        if count > 1:
            return Reason.of("one_card_at_a_time")
        if target == STOCK:
            return Reason.of("single_pass")
        if source == STOCK and piles[WASTE]:
            return Reason.of("place_card_first")
        if not piles[source]:
            return Reason.of("stock_empty") if source == STOCK else Reason.of("pile_empty")
        if source == STOCK:
            return None if target == WASTE else Reason.of("turn_card_first")
        if source in FOUNDATIONS:
            return Reason.of("nothing_leaves_foundation")
        rank = RANK[piles[source][-1]]
        if target in FOUNDATIONS:
            need = NEEDS[target][len(piles[target])]
            if need is None:
                return Reason.of("foundation_complete")
            return None if need == rank else foundation_needs(need)
        if source != WASTE:
            return Reason.of("pile_to_foundation_only")
        if self.must_play and any(NEEDS[pile][len(piles[pile])] == rank for pile in FOUNDATIONS):
            return Reason.of("must_play")
        return None


def _harm(rank: int, target: int, pile: Pile) -> int:
    """How badly a card would block a waste pile. The last pile is kept for kings."""
    if target == COLUMNS[-1]:
        return -1 if rank == KING else 50
    if not pile:
        return 1
    played_just_before_top = 1 <= (RANK[pile[-1]] - rank) % 13 <= 4
    return 0 if played_just_before_top and rank != KING else 1 + len(pile)
