"""The rules of Pyramid."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import ClassVar

from samedeal.rules.cards import BIT, KING, RANK, CardSet, Pile
from samedeal.rules.places import PLACES, Clearing, covered_from, in_places
from samedeal.rules.position import DRAW, TURN_OVER, Move, Position, is_draw
from samedeal.rules.reason import Reason

PILES = ("s", "w", "f1", *PLACES)
STOCK, WASTE, REMOVED, P1 = range(4)
PASSES = 3
_SOURCES = (STOCK, WASTE, *range(P1, len(PILES)))
MOVE: dict[tuple[int, ...], Move] = {
    **{(one,): f"{PILES[one]}-f1" for one in _SOURCES},
    **{(one, other): f"{PILES[one]}+{PILES[other]}" for one, other in combinations(_SOURCES, 2)},
}
TAKES = {move: sources for sources, move in MOVE.items()}
"""The piles whose top cards a move removes."""
_ROWS = [row for row in range(1, 7) for _ in range(row)]


@dataclass(frozen=True, kw_only=True)
class Pyramid(Clearing):
    game = "pyramid"
    title = "Pyramid"
    piles = PILES
    notation = frozenset((*TAKES, DRAW, TURN_OVER))
    covers = covered_from([number + row for number, row in enumerate(_ROWS, 1)])
    pace = 0.6  # A king, or a pair without a choice, takes one tap.
    challenges: ClassVar = {"pyramid": {}}
    reasons: ClassVar = {
        "illegal_move": {
            "not_thirteen": "These two add up to {sum}, and a pair has to make 13.",
            "only_kings_alone": "Only a king goes alone. This card needs a partner that makes 13.",
        }
    }

    def deal(self, deck: Pile) -> Position:
        return _with_top_shown(self.position_of({"s": deck[: self.goal - 1 : -1], **in_places(deck)}))

    def visible(self, position: Position) -> dict[str, Pile]:
        seen = super().visible(position)
        seen["s"] = seen["s"][1:] + position.piles[STOCK][-1:]
        return seen

    def legal(self, position: Position) -> list[Move]:
        piles = position.piles
        in_play = [pile for pile in (STOCK, WASTE) if piles[pile]] + self.uncovered(position)
        rank = {pile: RANK[piles[pile][-1]] for pile in in_play}
        kings = [MOVE[pile,] for pile in in_play if rank[pile] == KING]
        pairs = [
            MOVE[one, other] for one, other in combinations(in_play, 2) if rank[one] + rank[other] == KING
        ]
        draw = DRAW if piles[STOCK] else TURN_OVER
        return [*kings, *reversed(pairs), *([] if self.broken_rule(position, draw) else [draw])]

    def effect(self, position: Position, move: Move) -> list[Move]:
        return [move] if is_draw(move) else [MOVE[pile,] for pile in TAKES[move]]

    def after(self, position: Position, move: Move) -> Position:
        piles, home = list(position.piles), position.home
        if move == TURN_OVER:
            piles[STOCK], piles[WASTE] = piles[WASTE][::-1], ()
        else:
            sources, target = ((STOCK,), WASTE) if move == DRAW else (TAKES[move], REMOVED)
            for source in sources:
                piles[source], piles[target] = piles[source][:-1], piles[target] + piles[source][-1:]
                home += source >= P1
        turnovers = position.turnovers + (move == TURN_OVER)
        return _with_top_shown(Position(tuple(piles), position.down, position.unshown, home, turnovers))

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        piles = position.piles
        if move == DRAW:
            return None if piles[STOCK] else Reason.of("stock_empty")
        if move == TURN_OVER:
            if piles[STOCK] or not piles[WASTE]:
                return Reason.of("stock_not_empty" if piles[STOCK] else "nothing_to_draw")
            return None if position.turnovers + 1 < PASSES else Reason.of("no_pass_left")
        sources = TAKES[move]
        if not all(piles[source] for source in sources):
            return Reason.of("pile_empty")
        if any(piles[other] for source in sources for other in self.covering.get(source, ())):
            return Reason.of("card_covered")
        if (total := sum(RANK[piles[source][-1]] for source in sources)) == KING:
            return None
        return Reason.of("not_thirteen", sum=total) if len(sources) > 1 else Reason.of("only_kings_alone")

    def stock_pass(self, position: Position) -> int:
        return position.turnovers + 1

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        """Nothing that drawing can bring up makes 13."""
        if unseen or not all(map(is_draw, legal)):
            return False
        stock, waste = position.piles[STOCK], position.piles[WASTE]
        to_come = (waste if position.turnovers + 1 < PASSES else waste[-1:]) + stock[::-1]
        ranks = [RANK[card] for card in to_come]
        wanted = {KING, *(KING - RANK[position.piles[place][0]] for place in self.uncovered(position))}
        return wanted.isdisjoint(ranks) and all(one + other != KING for one, other in pairwise(ranks))


def _with_top_shown(position: Position) -> Position:
    stock = position.piles[STOCK]
    is_new = stock and position.unshown & BIT[stock[-1]]
    return position._replace(unshown=position.unshown & ~BIT[stock[-1]]) if is_new else position
