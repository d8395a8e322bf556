"""Klondike: seven columns built down in alternating colours, four foundations built up by suit."""

from dataclasses import dataclass
from functools import lru_cache
from operator import getitem
from typing import ClassVar, Literal, NamedTuple

from samedeal.rules import scoring
from samedeal.rules.cards import (
    BIT,
    DECK,
    IS_RED,
    KING,
    RANK,
    RANK_NAMES,
    SUIT,
    SUIT_NAMES,
    CardSet,
    Pile,
    card_set,
)
from samedeal.rules.position import (
    DRAW,
    F1,
    FOUNDATIONS,
    MOVE,
    PARTS,
    PILE_NAMES,
    STOCK,
    T1,
    TURN_OVER,
    WASTE,
    Move,
    Position,
)
from samedeal.rules.solitaire import FACE_DOWN_PILES, Solitaire
from samedeal.rules.violation import Violation, foundation_needs

COLUMNS = range(T1, T1 + 7)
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
    piles = PILE_NAMES[: COLUMNS.stop]
    challenges: ClassVar = {"klondike-1": {"draw": 1}, "klondike-3": {"draw": 3}}
    solver = "samedeal.solver.klondike"
    numberings = ("pysol",)

    draw: int = 1
    passes: int | None = None
    scoring: Literal["standard", "vegas", "cards"] = "standard"
    timed: bool = False

    def deal(self, deck: Pile) -> Position:
        columns = [deck[n * (n + 1) // 2 :][: n + 1] for n in range(7)]
        piles = (deck[28:][::-1], (), (), (), (), (), *columns)
        unshown = card_set(DECK) - card_set(column[-1] for column in columns)
        return Position(piles, (0,) * T1 + tuple(range(7)), unshown, home=0, turnovers=0, points=0)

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
            return scoring.per_card(position.home)
        if self.timed:
            return scoring.timed(position.points, elapsed_ms, won=position.home == 52)
        return position.points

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
        table = Position(((), (), *piles[F1:]), position.down, 0, position.home, 0, 0)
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

    def _refusal(self, position: Position, source: int, target: int, count: int) -> Violation | None:
        if STOCK in (source, target) or target == WASTE:
            return self._stock_refusal(position, MOVE[source][target][count])
        pile, onto = position.piles[source], position.piles[target]
        if not pile:
            return Violation.of("pile_empty")
        if count > 1 and (source < T1 or target < T1):
            return Violation.of("runs_between_columns_only")
        if count > len(pile) - position.down[source]:
            return Violation.of("too_few_face_up")
        card = pile[-count]
        if target in FOUNDATIONS:
            if source in FOUNDATIONS:
                return Violation.of("foundation_to_foundation")
            if SUIT[card] != target - F1:
                return Violation.of("foundation_holds", suit=SUIT_NAMES[target - F1])
            return None if RANK[card] == len(onto) + 1 else foundation_needs(len(onto) + 1)
        if not onto:
            return None if RANK[card] == KING else Violation.of("king_only")
        if RANK[onto[-1]] == 1:
            return Violation.of("nothing_on_ace")
        if RANK[card] + 1 != RANK[onto[-1]] or IS_RED[card] == IS_RED[onto[-1]]:
            colour = "black" if IS_RED[onto[-1]] else "red"
            return Violation.of("column_needs", colour=colour, rank=RANK_NAMES[RANK[onto[-1]] - 2])
        return None

    def _stock_refusal(self, position: Position, move: Move) -> Violation | None:
        stock, waste = position.piles[:2]
        if move == DRAW:
            return None if stock else Violation.of("stock_empty")
        if move != TURN_OVER:
            return Violation.of("stock_to_waste_only")
        if stock:
            return Violation.of("stock_not_empty")
        if not waste:
            return Violation.of("nothing_to_draw")
        return None if self._has_another_pass(position) else Violation.of("no_pass_left")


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
    shown = dict(zip(PILE_NAMES[F1:], table, strict=False))
    for column in COLUMNS:
        if hidden := down[column]:
            shown[PILE_NAMES[column]] = FACE_DOWN_PILES[hidden] + piles[column][hidden:]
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
