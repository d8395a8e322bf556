"""The rules of Spider."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, ClassVar, Literal

from samedeal.rules.cards import BIT, KING, RANK, RANKS, SUIT, Card, CardSet, Pile, faces, identified
from samedeal.rules.dead_ends import is_dead_end
from samedeal.rules.position import ROW, Move, Position, every_move, numbered
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import Layout, Solitaire

NAMES = numbered("t", 10)
PILES = ("s", "f1", *NAMES)
STOCK, FINISHED, T1 = range(3)
MOVE, PARTS = every_move(NAMES)
"""By the columns' own numbers, from 0."""
_, _STEPS = every_move(PILES)
_RUNS, _DEALT = 8, 54
REASONS = {
    "illegal_move": {
        "not_one_suit": "Cards move together only if they go down in one suit.",
        "not_one_lower": "A card goes only on one that is one rank higher.",
        "row_needs_columns": "Put a card in every empty column before you deal.",
    }
}


@dataclass(frozen=True, kw_only=True)
class Spider(Solitaire):
    """Its `home` counts the cards of finished runs, and each card that lies on the next of its own suit."""

    game = "spider"
    title = "Spider"
    piles = PILES
    notation = frozenset((*PARTS, ROW))
    goal = _RUNS * KING
    reasons = REASONS
    pace = 0.8  # One tap moves a whole run.
    challenges: ClassVar = {"spider-1": {"suits": 1}}
    has_solver = True
    aim = "turn"

    suits: Literal[1, 2, 4] = 1

    @cached_property
    def deck(self) -> Pile:
        return identified(
            rank + suit for suit in "SHCD"[: self.suits] * (_RUNS // self.suits) for rank in RANKS
        )

    def full_title(self) -> tuple[str, dict[str, int]]:
        return "Spider, {count, plural, one {# suit} other {# suits}}", {"count": self.suits}

    def layout(self, deck: Sequence[Any]) -> Layout:
        return {"tableau": [deck[column:_DEALT:10] for column in range(10)], "stock": deck[_DEALT:]}

    def deal(self, deck: Pile) -> Position:
        columns = dict(zip(NAMES, self.layout(deck)["tableau"], strict=True))
        down = {name: len(column) for name, column in columns.items()}
        return self.position_of({"s": deck[: _DEALT - 1 : -1], **columns}, down)

    def legal(self, position: Position) -> list[Move]:
        """A card's own suit comes first, then the longest run to build on, and an empty column last."""
        columns, moves = face_up(position), list[Move]()
        runs = [run_length(column) for column in columns]
        empty = [target for target, column in enumerate(columns) if not column]
        taking: dict[int, list[int]] = {}
        for target in sorted(range(len(columns)), key=lambda target: -runs[target]):
            if columns[target]:
                taking.setdefault(RANK[columns[target][-1]] - 1, []).append(target)
        for source, column in enumerate(columns):
            for count in range(1, runs[source] + 1):
                card = column[-count]
                targets = sorted(
                    taking.get(RANK[card], ()), key=lambda one: SUIT[columns[one][-1]] != SUIT[card]
                )
                moves += [MOVE[source][target][count] for target in targets + empty if target != source]
        return moves if self.broken_rule(position, ROW) else [*moves, ROW]

    def effect(self, position: Position, move: Move) -> list[Move]:
        columns = face_up(position)
        if move == ROW:
            steps = [f"s-{name}" for name in NAMES]
            arriving: dict[int, Pile] = {
                target: (position.piles[STOCK][-1 - target],) for target in range(len(NAMES))
            }
        else:
            source, target, count = PARTS[move]
            steps, arriving = [move], {target: columns[source][-count:]}
        finished = (
            target for target, cards in arriving.items() if run_length(columns[target] + cards) == KING
        )
        return steps + [f"{NAMES[target]}-f1x{KING}" for target in finished]

    def after(self, position: Position, move: Move) -> Position:
        piles, down, unshown = list(position.piles), list(position.down), position.unshown
        for source, target, count in map(_STEPS.__getitem__, self.effect(position, move)):
            piles[source], piles[target] = piles[source][:-count], piles[target] + piles[source][-count:]
            unshown &= ~BIT[piles[target][-1]]
            if 0 < len(piles[source]) == down[source]:
                down[source], unshown = down[source] - 1, unshown & ~BIT[piles[source][-1]]
        after = Position(tuple(piles), tuple(down), unshown, 0)
        return after._replace(home=len(piles[FINISHED]) + sum(map(_links, face_up(after))))

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        if move == ROW:
            if not position.piles[STOCK]:
                return Reason.of("stock_empty")
            sizes = [len(column) for column in position.piles[T1:]]
            return None if all(sizes) or sum(sizes) < len(NAMES) else Reason.of("row_needs_columns")
        (source, target, count), columns = PARTS[move], face_up(position)
        if not columns[source]:
            return Reason.of("pile_empty")
        if count > run_length(columns[source]):
            return Reason.of("not_one_suit")
        fits = not columns[target] or RANK[columns[target][-1]] == RANK[columns[source][-count]] + 1
        return None if fits else Reason.of("not_one_lower")

    def work_left(self, position: Position) -> int:
        return self.goal - position.home + sum(position.down)

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        return not position.piles[STOCK] and is_dead_end(
            self, position, unseen, best_home, _whatever_the_order
        )


def face_up(position: Position) -> list[Pile]:
    return [column[down:] for column, down in zip(position.piles[T1:], position.down[T1:], strict=True)]


def follows(parent: Card, card: Card) -> bool:
    return RANK[parent] == RANK[card] + 1 and SUIT[parent] == SUIT[card]


@lru_cache(maxsize=8192)
def run_length(cards: Pile) -> int:
    length = min(1, len(cards))
    while length < len(cards) and follows(cards[-length - 1], cards[-length]):
        length += 1
    return length


@lru_cache(maxsize=8192)
def _links(cards: Pile) -> int:
    return sum(follows(parent, card) for parent, card in pairwise(cards))


def _whatever_the_order(position: Position) -> tuple[tuple[Pile, int], ...]:
    return tuple(sorted(zip(map(faces, position.piles[T1:]), position.down[T1:], strict=True)))
