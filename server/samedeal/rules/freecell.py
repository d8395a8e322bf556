"""FreeCell: eight columns, all face up, and four cells that hold a card each."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import ClassVar

from samedeal.rules import scoring
from samedeal.rules.cards import DECK, IS_RED, KING, RANK, RANK_NAMES, SUIT, SUIT_NAMES, Card, CardSet, Pile
from samedeal.rules.position import CELLS, F1, FOUNDATIONS, MOVE, PARTS, PILE_NAMES, T1, Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.violation import Violation, foundation_needs

COLUMNS = range(T1, T1 + 8)
_NOTHING_FACE_DOWN = (0,) * CELLS.stop
_BUILDS = frozenset(
    (parent, card)
    for parent in DECK
    for card in DECK
    if RANK[parent] == RANK[card] + 1 and IS_RED[parent] != IS_RED[card]
)
_STUCK_SEARCH_LIMIT = 24


@dataclass(frozen=True, kw_only=True)
class FreeCell(Solitaire):
    game = "freecell"
    title = "FreeCell"
    piles = PILE_NAMES[F1 : CELLS.stop]
    challenges: ClassVar = {"freecell": {}}
    solver = "samedeal.solver.freecell"
    numberings = ("microsoft", "pysol")

    def deal(self, deck: Pile) -> Position:
        piles = (*((),) * T1, *(deck[column::8] for column in range(8)), *((),) * len(CELLS))
        return Position(piles, _NOTHING_FACE_DOWN, unshown=0, home=0, turnovers=0, points=0)

    def visible(self, position: Position) -> dict[str, Pile]:
        return dict(zip(self.piles, position.piles[F1:], strict=True))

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
        return Position(tuple(piles), _NOTHING_FACE_DOWN, 0, position.home + (target < T1), 0, 0)

    def work_left(self, position: Position) -> int:
        disorder = sum(map(_disorder, position.piles[COLUMNS.start : COLUMNS.stop]))
        return 3 * disorder + 2 * (52 - position.home)

    def score(self, position: Position, elapsed_ms: int) -> int:
        return scoring.per_card(position.home)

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
        """Too many ways to look at count as a way forward."""
        if sum(not pile for pile in position.piles[T1:]) > 1:
            return False
        seen, waiting = {_whatever_the_order(position)}, [position]
        while waiting:
            before = waiting.pop()
            for after in (self.after(before, move) for move in self.legal(before)):
                if after.home > best_home or len(seen) > _STUCK_SEARCH_LIMIT:
                    return False
                if (table := _whatever_the_order(after)) not in seen:
                    seen.add(table)
                    waiting.append(after)
        return True

    def _refusal(self, position: Position, source: int, target: int, count: int) -> Violation | None:
        piles = position.piles
        pile, onto = piles[source], piles[target]
        if not pile:
            return Violation.of("pile_empty")
        if source in FOUNDATIONS:
            return Violation.of("nothing_leaves_foundation")
        if count > 1 and (broken := _run_refusal(piles, source, target, count)):
            return broken
        card = pile[-count]
        if target in FOUNDATIONS:
            if SUIT[card] != target - F1:
                return Violation.of("foundation_holds", suit=SUIT_NAMES[target - F1])
            return None if RANK[card] == len(onto) + 1 else foundation_needs(len(onto) + 1)
        if target in CELLS:
            return (
                Violation.of("cell_to_cell")
                if source in CELLS
                else Violation.of("cell_taken")
                if onto
                else None
            )
        if onto and (onto[-1], card) not in _BUILDS:
            if RANK[onto[-1]] == 1:
                return Violation.of("nothing_on_ace")
            colour = "black" if IS_RED[onto[-1]] else "red"
            return Violation.of("column_needs", colour=colour, rank=RANK_NAMES[RANK[onto[-1]] - 2])
        if count == 1:
            return None
        empty = sum(not piles[column] for column in COLUMNS if column != target)
        most = (1 + sum(not piles[cell] for cell in CELLS)) << empty
        return Violation.of("run_needs_room", count=count, most=most) if count > most else None


def _goes_home(piles: tuple[Pile, ...], card: Card) -> bool:
    return len(piles[F1 + SUIT[card]]) == RANK[card] - 1


def _run_length(pile: Pile) -> int:
    length = min(1, len(pile))
    while length < len(pile) and (pile[-length - 1], pile[-length]) in _BUILDS:
        length += 1
    return length


def _run_refusal(piles: tuple[Pile, ...], source: int, target: int, count: int) -> Violation | None:
    if source not in COLUMNS or target not in COLUMNS:
        return Violation.of("runs_between_columns_only")
    if count > len(piles[source]):
        return Violation.of("too_few_cards")
    return Violation.of("not_a_run") if count > _run_length(piles[source]) else None


def _whatever_the_order(position: Position) -> frozenset[Pile]:
    """The columns, and the cards that are home. The cells hold the rest."""
    return frozenset(position.piles[T1 : COLUMNS.stop]) | {sum(position.piles[F1:T1], ())}


@lru_cache(maxsize=8192)
def _disorder(column: Pile) -> int:
    """Counts the cards that lie above a lower one, and those that do not follow the card below in rank."""
    ranks = [RANK[card] for card in column]
    blockers = sum(rank > lowest for rank, lowest in zip(ranks, accumulate(ranks, min), strict=True))
    return blockers + sum(below != above + 1 for below, above in pairwise(ranks))
