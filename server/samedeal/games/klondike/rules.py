"""The rules of Klondike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import getitem
from typing import Any, ClassVar, Literal, NamedTuple

from samedeal.games.klondike import scoring
from samedeal.rules.building import column_refusal, foundation_refusal
from samedeal.rules.cards import (
    BIT,
    DECK,
    IS_RED,
    KING,
    RANK,
    SUIT,
    CardSet,
    Pile,
    card_set,
)
from samedeal.rules.layouts import sizes
from samedeal.rules.position import DRAW, TURN_OVER, Move, Position, every_move, numbered
from samedeal.rules.reason import Reason
from samedeal.rules.solitaire import FACE_DOWN_PILES, Layout, Solitaire

PILES = ("s", "w", *numbered("f", 4), *numbered("t", 7))
STOCK, WASTE, F1, T1 = 0, 1, 2, 6
FOUNDATIONS, COLUMNS = range(F1, T1), range(T1, len(PILES))
MOVE, PARTS = every_move(PILES)
REASONS = {
    "illegal_move": {
        "too_few_face_up": "That column does not have so many cards face up.",
        "foundation_to_foundation": "A card never moves from one foundation to another.",
        "king_only": "Only a king can fill an empty column.",
        "stock_to_waste_only": "Cards go from the stock to the waste, and back only when the stock is empty.",
    },
    "bad_message": {
        "timed_needs_standard": "timed goes with standard scoring only",
        "tableau_shape": "tableau needs seven columns, of 1 to 7 cards",
    },
}
# Cards of one rank and colour are one kind. A column takes one kind, and an empty one takes kings.
KINGS = 0
KIND = {card: KINGS if RANK[card] == KING else 2 * RANK[card] + IS_RED[card] for card in DECK}
TAKES = {card: 2 * (RANK[card] - 1) + (not IS_RED[card]) if RANK[card] > 1 else -1 for card in DECK}
HOME = {card: (F1 + SUIT[card], RANK[card] - 1) for card in DECK}
"""A card's foundation, and how many cards must be there first."""
STUCK_SEARCH_LIMIT = 24
_CACHED_TABLES = 8192  # more than a node's players


@dataclass(frozen=True, kw_only=True)
class Klondike(Solitaire):
    game = "klondike"
    title = "Klondike"
    piles = PILES
    notation = PARTS
    reasons = REASONS
    challenges: ClassVar = {"klondike-1": {"draw": 1}, "klondike-3": {"draw": 3}}
    has_solver = True
    aim = "turn"
    numberings = ("pysol",)

    draw: Literal[1, 3] = 1
    passes: Literal[1, 3] | None = None
    scoring: Literal["standard", "vegas", "cards"] = "standard"
    timed: bool = False

    def full_title(self) -> tuple[str, dict[str, int]]:
        return "Klondike, draw {count}", {"count": self.draw}

    def fault_in_options(self) -> Reason | None:
        return Reason.of("timed_needs_standard") if self.timed and self.scoring != "standard" else None

    def layout(self, deck: Sequence[Any]) -> Layout:
        return {"tableau": [deck[n * (n + 1) // 2 :][: n + 1] for n in range(7)], "stock": deck[28:]}

    def fault_in_layout(self, layout: Layout) -> Reason | None:
        return None if sizes(layout["tableau"]) == [1, 2, 3, 4, 5, 6, 7] else Reason.of("tableau_shape")

    def deal(self, deck: Pile) -> Position:
        columns = self.layout(deck)["tableau"]
        piles = (deck[28:][::-1], (), (), (), (), (), *columns)
        unshown = card_set(DECK) - card_set(column[-1] for column in columns)
        return Position(piles, (0,) * T1 + tuple(range(7)), unshown, home=0)

    def legal(self, position: Position) -> list[Move]:
        piles = position.piles
        table = _table(piles[F1:], position.down)
        moves = []
        if waste := piles[WASTE]:
            foundation, below = HOME[waste[-1]]
            if len(piles[foundation]) == below:
                moves.append(MOVE[WASTE][foundation][1])
            for target in table.takers.get(KIND[waste[-1]], ()):
                moves.append(MOVE[WASTE][target][1])
        moves += table.moves
        if piles[STOCK]:
            moves.append(DRAW)
        elif waste and self._has_another_pass(position):
            moves.append(TURN_OVER)
        return moves

    def visible(self, position: Position) -> dict[str, Pile]:
        piles = position.piles
        shown = _table(piles[F1:], position.down).shown
        return {"s": FACE_DOWN_PILES[len(piles[STOCK])], "w": piles[WASTE], **shown}

    def after(self, position: Position, move: Move) -> Position:
        source, target, count = PARTS[move]
        before, down, unshown, home, turnovers, points = position
        piles = list(before)
        if source == STOCK:
            drawn = piles[STOCK][: -self.draw - 1 : -1]
            piles[STOCK] = piles[STOCK][: -self.draw]
            piles[WASTE] += drawn
            if not turnovers:
                unshown -= card_set(drawn)
        elif target == STOCK:
            piles[STOCK], piles[WASTE] = piles[WASTE][::-1], ()
            turnovers += 1
            points += scoring.for_turning_over(self.draw, entering_pass=turnovers + 1)
        else:
            piles[target] += piles[source][-count:]
            left = piles[source] = piles[source][:-count]
            if target < T1:
                home += 1
                points += scoring.TO_FOUNDATION
            elif source == WASTE:
                points += scoring.WASTE_TO_COLUMN
            elif source < T1:
                home -= 1
                points += scoring.OFF_FOUNDATION
            if left and len(left) == down[source]:
                down = (*down[:source], len(left) - 1, *down[source + 1 :])
                unshown -= BIT[left[-1]]
                points += scoring.TURNED_UP
        return Position(tuple(piles), down, unshown, home, turnovers, max(points, 0))

    def work_left(self, position: Position) -> int:
        """A face-down card weighs most, and more for each that it covers."""
        face_down = sum(down * (down + 5) // 2 for down in position.down if down)
        return face_down + 2 * (len(position.piles[STOCK]) + len(position.piles[WASTE])) + 52 - position.home

    def score(self, position: Position, elapsed_ms: int) -> int:
        if self.scoring == "vegas":
            return scoring.vegas(position.home)
        if self.scoring == "cards":
            return super().score(position, elapsed_ms)
        if self.timed:
            return scoring.timed(position.points, elapsed_ms, won=position.home == 52)
        return position.points

    def stock_pass(self, position: Position) -> int | None:
        return self.passes and position.turnovers + 1

    def safe(self, position: Position, legal: list[Move]) -> list[Move]:
        safe = []
        for move in filter(_GOING_HOME.__contains__, legal):
            source, target, _ = PARTS[move]
            clubs, diamonds, hearts, spades = heights = [len(pile) for pile in position.piles[F1:T1]]
            suit = target - F1
            others = min(diamonds, hearts) if suit in (0, 3) else min(clubs, spades)
            # Nothing is left to build on it, nor on a card that might come back down for that.
            is_spare = heights[suit] < 2 or (
                heights[suit] <= others and heights[suit] <= heights[3 - suit] + 2
            )
            if is_spare and (source != WASTE or self.draw == 1):  # in draw 3 it would shift the later draws
                safe.append(move)
        return safe

    def can_finish(self, position: Position) -> bool:
        if any(position.down):
            return False
        nothing_to_draw = not position.piles[STOCK] and not position.piles[WASTE]
        return nothing_to_draw or (self.draw == 1 and self.passes is None)

    def finishing_moves(self, position: Position) -> list[Move]:
        moves = []
        while position.home < 52:
            legal = self.legal(position)
            # The stock's move is listed last, and in time it turns up the lowest card left.
            move = next((move for move in legal if PARTS[move][1] in FOUNDATIONS), legal[-1])
            moves.append(move)
            position = self.after(position, move)
        return moves

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        stock = position.piles[STOCK]
        if stock and BIT[stock[0]] & unseen:
            return False
        if legal and legal[0][0] == "w" and legal[0] != TURN_OVER:
            return False
        piles, within_reach = position.piles, self._within_reach(position)
        if _takes_any(piles, within_reach):
            return False
        # Without stock, waste and score, a whole trip through the stock asks the same question once.
        table = Position(((), (), *piles[F1:]), position.down, 0, position.home)
        return _is_dead_end(table, within_reach, best_home)

    def _has_another_pass(self, position: Position) -> bool:
        return self.passes is None or position.turnovers + 1 < self.passes

    def _within_reach(self, position: Position) -> frozenset[str]:
        """The cards that drawing alone brings to the top of the waste."""
        waste, to_draw = position.piles[WASTE], position.piles[STOCK][::-1]
        tops = waste[-1:] + to_draw[self.draw - 1 :: self.draw] + to_draw[-1:]
        if self._has_another_pass(position):
            tops += (waste + to_draw)[self.draw - 1 :: self.draw]
        return frozenset(tops)

    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        source, target, count = PARTS[move]
        if STOCK in (source, target) or target == WASTE:
            return self._stock_refusal(position, move)
        pile, onto = position.piles[source], position.piles[target]
        if not pile:
            return Reason.of("pile_empty")
        if count > 1 and (source < T1 or target < T1):
            return Reason.of("runs_between_columns_only")
        if count > len(pile) - position.down[source]:
            return Reason.of("too_few_face_up")
        card = pile[-count]
        if target in FOUNDATIONS:
            if source in FOUNDATIONS:
                return Reason.of("foundation_to_foundation")
            return foundation_refusal(card, target - F1, onto)
        if onto:
            return column_refusal(card, onto[-1])
        return None if RANK[card] == KING else Reason.of("king_only")

    def _stock_refusal(self, position: Position, move: Move) -> Reason | None:
        stock, waste = position.piles[:2]
        if move == DRAW:
            return None if stock else Reason.of("stock_empty")
        if move != TURN_OVER:
            return Reason.of("stock_to_waste_only")
        if stock:
            return Reason.of("stock_not_empty")
        if not waste:
            return Reason.of("nothing_to_draw")
        return None if self._has_another_pass(position) else Reason.of("no_pass_left")


class _Table(NamedTuple):
    takers: dict[int, tuple[int, ...]]
    """The columns that take each kind of card."""
    moves: tuple[Move, ...]
    """From the foundations and the columns."""
    shown: dict[str, Pile]


# Most moves are draws, which leave the foundations and the columns as they are.
@lru_cache(maxsize=_CACHED_TABLES)
def _table(table: tuple[Pile, ...], down: tuple[int, ...]) -> _Table:
    piles = ((), (), *table)
    takers: dict[int, tuple[int, ...]] = {}
    for column in COLUMNS:
        pile = piles[column]
        kind = TAKES[pile[-1]] if pile else KINGS
        takers[kind] = (*takers[kind], column) if kind in takers else (column,)

    moves = []
    for source in range(F1, T1 + 7):
        pile = piles[source]
        if not pile:
            continue
        foundation, below = HOME[pile[-1]]
        if len(piles[foundation]) == below:
            moves.append(MOVE[source][foundation][1])
        for card in pile[down[source] :] if source >= T1 else pile[-1:]:
            if KIND[card] in takers:
                count = len(pile) - pile.index(card)
                for target in takers[KIND[card]]:
                    moves.append(MOVE[source][target][count])
    shown = dict(zip(PILES[F1:], table, strict=False))
    for column in COLUMNS:
        if hidden := down[column]:
            shown[PILES[column]] = FACE_DOWN_PILES[hidden] + piles[column][hidden:]
    return _Table(takers, tuple(moves), shown)


_GOING_HOME = frozenset(MOVE[source][target][1] for source in (WASTE, *COLUMNS) for target in FOUNDATIONS)
_ANY_KLONDIKE = Klondike()
_BUILDS_ON = {top: tuple(card for card in DECK if KIND[card] == TAKES[top]) for top in DECK}
_NEXT_HOME = [(*DECK[13 * suit : 13 * suit + 13], None) for suit in range(4)]
_ALL_KINGS = tuple(card for card in DECK if KIND[card] == KINGS)


def _takes_any(piles: tuple[Pile, ...], cards: frozenset[str]) -> bool:
    for pile in piles[T1:]:
        if not cards.isdisjoint(_BUILDS_ON[pile[-1]] if pile else _ALL_KINGS):
            return True
    return not cards.isdisjoint(map(getitem, _NEXT_HOME, map(len, piles[F1:T1])))


@lru_cache(maxsize=2048)
def _is_dead_end(table: Position, within_reach: frozenset[str], best_home: int) -> bool:
    """Shuffles the face-up cards about. Any way forward, or too many ways to look at, means not stuck."""
    seen, waiting = {table.piles}, [table]
    while waiting:
        position = waiting.pop()
        piles = position.piles
        if _takes_any(piles, within_reach):
            return False
        for move in _ANY_KLONDIKE.legal(position):
            source, target, count = PARTS[move]
            if source >= T1 and count == len(piles[source]) and target >= T1 and not piles[target]:
                continue  # a king from one empty column to another
            following = _ANY_KLONDIKE.after(position, move)
            if following.down != table.down or following.home > best_home:
                return False
            if following.piles not in seen:
                seen.add(following.piles)
                waiting.append(following)
        if len(seen) > STUCK_SEARCH_LIMIT:
            return False
    return True
