"""Klondike: seven columns built down in alternating colours, four foundations built up by suit."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from samedeal.rules import scoring
from samedeal.rules.cards import (
    BIT,
    DECK,
    IS_RED,
    KING,
    RANK,
    SUIT,
    SUIT_NAMES,
    Card,
    CardSet,
    Pile,
    a_rank,
    card_set,
)
from samedeal.rules.position import (
    DRAW,
    F1,
    FOUNDATIONS,
    MOVE,
    PARTS,
    STOCK,
    T1,
    TURN_OVER,
    WASTE,
    Move,
    Position,
)
from samedeal.rules.solitaire import FACE_DOWN_PILES, Solitaire

COLUMNS = range(T1, T1 + 7)
KINGS = tuple(card for card in DECK if RANK[card] == KING)
TAKES = {
    top: tuple(card for card in DECK if RANK[card] + 1 == RANK[top] and IS_RED[card] != IS_RED[top])
    for top in DECK
}
# NEXT_HOME[foundation][cards on it] is the card that it takes. A complete one takes "", which is no card.
NEXT_HOME = {F1 + suit: (*DECK[13 * suit : 13 * suit + 13], "") for suit in range(4)}
STUCK_SEARCH_LIMIT = 24


@dataclass(frozen=True, kw_only=True)
class Klondike(Solitaire):
    game = "klondike"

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
        moves = (
            [*table.from_waste.get(piles[WASTE][-1], ()), *table.moves] if piles[WASTE] else [*table.moves]
        )
        if piles[STOCK]:
            moves.append(DRAW)
        elif piles[WASTE] and self._has_another_pass(position):
            moves.append(TURN_OVER)
        return moves

    def visible(self, position: Position) -> dict[str, Pile]:
        piles = position.piles
        table = _table(piles[F1:], position.down)
        if not table.visible:
            table.visible.update(super().visible(position))
        return {**table.visible, "s": FACE_DOWN_PILES[len(piles[STOCK])], "w": piles[WASTE]}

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

    def score(self, position: Position, elapsed_ms: int) -> int:
        if self.scoring == "vegas":
            return scoring.vegas(position.home)
        if self.scoring == "cards":
            return scoring.per_card(position.home)
        if self.timed:
            return scoring.timed(position.points, elapsed_ms, won=position.home == 52)
        return position.points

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
        others, within_reach = position.piles[F1:], self._within_reach(position)
        if not _table(others, position.down).from_waste.keys().isdisjoint(within_reach):
            return False
        # Without stock, waste and score, a whole trip through the stock asks the same question once.
        start = Position(((), (), *others), position.down, 0, position.home, 0, 0)
        return _is_dead_end(start, frozenset(within_reach), best_home)

    def _has_another_pass(self, position: Position) -> bool:
        return self.passes is None or position.turnovers + 1 < self.passes

    def _within_reach(self, position: Position) -> Pile:
        """The cards that drawing alone brings to the top of the waste."""
        waste, to_draw = position.piles[WASTE], position.piles[STOCK][::-1]
        tops = waste[-1:] + to_draw[self.draw - 1 :: self.draw] + to_draw[-1:]
        if self._has_another_pass(position):
            tops += (waste + to_draw)[self.draw - 1 :: self.draw]
        return tops

    def _refusal(self, position: Position, source: int, target: int, count: int) -> str | None:
        if STOCK in (source, target) or target == WASTE:
            return self._stock_refusal(position, MOVE[source][target][count])
        pile, onto = position.piles[source], position.piles[target]
        if not pile:
            return "That pile is empty."
        if count > 1 and (source < T1 or target < T1):
            return "Several cards move together only from column to column."
        if count > len(pile) - position.down[source]:
            return "That column does not have so many cards face up."
        card = pile[-count]
        if target in FOUNDATIONS:
            if source in FOUNDATIONS:
                return "A card never moves from one foundation to another."
            if SUIT[card] != target - F1:
                return f"That foundation holds {SUIT_NAMES[target - F1]}."
            return None if RANK[card] == len(onto) + 1 else f"That foundation needs {a_rank(len(onto) + 1)}."
        if not onto:
            return None if RANK[card] == KING else "Only a king can fill an empty column."
        if RANK[onto[-1]] == 1:
            return "Nothing can be built on an ace."
        if RANK[card] + 1 != RANK[onto[-1]] or IS_RED[card] == IS_RED[onto[-1]]:
            return f"That column needs {a_rank(RANK[onto[-1]] - 1, 'black' if IS_RED[onto[-1]] else 'red')}."
        return None

    def _stock_refusal(self, position: Position, move: Move) -> str | None:
        stock, waste = position.piles[:2]
        if move == DRAW:
            return None if stock else "The stock is empty."
        if move != TURN_OVER:
            return "Cards go from the stock to the waste, and back only when the stock is empty."
        if stock:
            return "The waste is turned over only when the stock is empty."
        if not waste:
            return "There are no cards left to draw."
        return None if self._has_another_pass(position) else "The last pass through the stock is used."


class _Table(NamedTuple):
    """What follows from the foundations and columns alone. Most moves are draws, which leave it as it is."""

    moves: list[Move]
    from_waste: dict[Card, tuple[Move, ...]]
    """The moves that each card would have on top of the waste."""
    visible: dict[str, Pile]
    """Filled when it is first wanted."""


@lru_cache(maxsize=8192)
def _table(others: tuple[Pile, ...], down: tuple[int, ...]) -> _Table:
    piles = ((), (), *others)
    targets = {NEXT_HOME[foundation][len(piles[foundation])]: (foundation,) for foundation in FOUNDATIONS}
    for column in COLUMNS:
        for card in TAKES[piles[column][-1]] if piles[column] else KINGS:
            targets[card] = (*targets[card], column) if card in targets else (column,)

    moves = []
    for source in range(F1, COLUMNS.stop):
        pile = piles[source]
        for card in pile[down[source] :] if source >= T1 else pile[-1:]:
            if card in targets:
                count = len(pile) - pile.index(card)
                moves += [
                    MOVE[source][target][count] for target in targets[card] if count == 1 or target >= T1
                ]
    return _Table(moves, {card: _from_waste(onto) for card, onto in targets.items()}, {})


@cache
def _from_waste(targets: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(MOVE[WASTE][target][1] for target in targets)


_ANY_KLONDIKE = Klondike()


@lru_cache(maxsize=2048)
def _is_dead_end(table: Position, within_reach: frozenset[str], best_home: int) -> bool:
    """Shuffles the face-up cards about. Any way forward, or too many ways to look at, means not stuck."""
    seen, waiting = {table.piles}, [table]
    while waiting:
        position = waiting.pop()
        piles = position.piles
        if not within_reach.isdisjoint(_table(piles[F1:], position.down).from_waste):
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
