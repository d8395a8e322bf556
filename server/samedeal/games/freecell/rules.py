"""The rules of FreeCell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, ClassVar

from samedeal.rules.building import column_refusal, foundation_refusal
from samedeal.rules.cards import DECK, KING, RANK, SUIT, Card, CardSet, Pile
from samedeal.rules.dead_ends import is_dead_end
from samedeal.rules.layouts import sizes
from samedeal.rules.position import Move, Position, every_move, numbered
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Layout, Solitaire

PILES = (*numbered("f", 4), *numbered("t", 8), *numbered("c", 4))
F1, T1 = 0, 4
FOUNDATIONS, COLUMNS, CELLS = range(F1, T1), range(T1, T1 + 8), range(T1 + 8, len(PILES))
MOVE, PARTS = every_move(PILES)
REASONS = {
    "illegal_move": {
        "not_a_run": "Cards move together only if they go down in alternating colours.",
        "run_needs_room": "That run has {count} cards, and there is room to move only {most}.",
        "too_few_cards": "That column does not have so many cards.",
        "cell_taken": "A cell holds only one card.",
        "cell_to_cell": "A card never moves from one cell to another.",
    },
    "bad_message": {
        "freecell_shape": "tableau needs four columns of 7 cards, and then four of 6",
    },
}
_NOTHING_FACE_DOWN = (0,) * CELLS.stop
_BUILDS = frozenset((parent, card) for parent in DECK for card in DECK if not column_refusal(card, parent))


@dataclass(frozen=True, kw_only=True)
class FreeCell(Solitaire):
    game = "freecell"
    title = "FreeCell"
    piles = PILES
    notation = PARTS
    reasons = REASONS
    challenges: ClassVar = {"freecell": {}}
    has_solver = True
    aim = "home"
    numberings = ("microsoft", "pysol")

    def layout(self, deck: Sequence[Any]) -> Layout:
        return {"tableau": [deck[column::8] for column in range(8)]}

    def fault_in_layout(self, layout: Layout) -> Reason | None:
        return None if sizes(layout["tableau"]) == [7] * 4 + [6] * 4 else Reason.of("freecell_shape")

    def deal(self, deck: Pile) -> Position:
        return self.position_of(dict(zip(PILES[T1:], self.layout(deck)["tableau"], strict=False)))

    def legal(self, position: Position) -> list[Move]:
        piles, moves = position.piles, []
        cells, empty = ([index for index in some if not piles[index]] for some in (CELLS, COLUMNS))
        room = (len(cells) + 1) << len(empty)
        for source in range(T1, CELLS.stop):
            pile = piles[source]
            if pile and _goes_home(piles, pile[-1]):
                moves.append(MOVE[source][F1 + SUIT[pile[-1]]][1])
            for count in range(1, min(room, _run_length(pile)) + 1):
                card = pile[-count]
                targets = [one for one in COLUMNS if piles[one] and (piles[one][-1], card) in _BUILDS]
                to_cells = cells if count == 1 and source in COLUMNS else []
                to_empty = empty if 2 * count <= room else []
                targets += (
                    to_empty + to_cells if RANK[card] == KING and len(pile) > 1 else to_cells + to_empty
                )
                moves += [MOVE[source][target][count] for target in targets]
        return moves

    def after(self, position: Position, move: Move) -> Position:
        source, target, count = PARTS[move]
        piles = list(position.piles)
        piles[target] += piles[source][-count:]
        piles[source] = piles[source][:-count]
        return Position(tuple(piles), _NOTHING_FACE_DOWN, 0, position.home + (target < T1))

    def work_left(self, position: Position) -> int:
        disorder = sum(map(_disorder, position.piles[COLUMNS.start : COLUMNS.stop]))
        return 3 * disorder + 2 * (52 - position.home)

    def safe(self, position: Position, legal: list[Move]) -> list[Move]:
        """Nothing is left to build on it."""
        clubs, diamonds, hearts, spades = heights = [len(pile) for pile in position.piles[F1:T1]]
        black, red = min(clubs, spades), min(diamonds, hearts)
        return [
            move
            for move in legal
            if (suit := PARTS[move][1] - F1) < 4 and heights[suit] <= max(1, red if suit in (0, 3) else black)
        ]

    def can_finish(self, position: Position) -> bool:
        """No card lies on a lower one."""
        return all(
            RANK[below] >= RANK[card] for pile in position.piles[T1:] for below, card in pairwise(pile)
        )

    def finishing_moves(self, position: Position) -> list[Move]:
        places = (
            (RANK[card], -depth, source, SUIT[card])
            for source in range(T1, CELLS.stop)
            for depth, card in enumerate(position.piles[source])
        )
        return [MOVE[source][F1 + suit][1] for _, _, source, suit in sorted(places)]

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        has_room = sum(not pile for pile in position.piles[T1:]) > 1
        return not has_room and is_dead_end(self, position, unseen, best_home, _whatever_the_order)

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        source, target, count = PARTS[move]
        piles = position.piles
        pile, onto = piles[source], piles[target]
        if not pile:
            return Reason.of("pile_empty")
        if source in FOUNDATIONS:
            return Reason.of("nothing_leaves_foundation")
        if count > 1 and (broken := _run_refusal(piles, source, target, count)):
            return broken
        card = pile[-count]
        if target in FOUNDATIONS:
            return foundation_refusal(card, target - F1, onto)
        if target in CELLS and source in CELLS:
            return Reason.of("cell_to_cell")
        if target in CELLS:
            return Reason.of("cell_taken") if onto else None
        if onto and (broken := column_refusal(card, onto[-1])):
            return broken
        if count == 1:
            return None
        empty = sum(not piles[column] for column in COLUMNS if column != target)
        most = (1 + sum(not piles[cell] for cell in CELLS)) << empty
        return Reason.of("run_needs_room", count=count, most=most) if count > most else None


def _goes_home(piles: tuple[Pile, ...], card: Card) -> bool:
    return len(piles[F1 + SUIT[card]]) == RANK[card] - 1


def _run_length(pile: Pile) -> int:
    length = min(1, len(pile))
    while length < len(pile) and (pile[-length - 1], pile[-length]) in _BUILDS:
        length += 1
    return length


def _run_refusal(piles: tuple[Pile, ...], source: int, target: int, count: int) -> Reason | None:
    if source not in COLUMNS or target not in COLUMNS:
        return Reason.of("runs_between_columns_only")
    if count > len(piles[source]):
        return Reason.of("too_few_cards")
    return Reason.of("not_a_run") if count > _run_length(piles[source]) else None


def _whatever_the_order(position: Position) -> frozenset[Pile]:
    """The columns, and the cards that are home. The cells hold the rest."""
    return frozenset(position.piles[T1 : COLUMNS.stop]) | {sum(position.piles[F1:T1], ())}


@lru_cache(maxsize=8192)
def _disorder(column: Pile) -> int:
    """Counts the cards that lie above a lower one, and those that do not follow the card below in rank."""
    ranks = [RANK[card] for card in column]
    blockers = sum(rank > lowest for rank, lowest in zip(ranks, accumulate(ranks, min), strict=True))
    return blockers + sum(below != above + 1 for below, above in pairwise(ranks))
