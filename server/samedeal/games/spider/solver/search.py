"""Beam search. Each stage moves cards until the table gets no better, and its best tables deal the next row.

A move waits as one number, which sorts by its cost, and is made only if it is among the best.
"""

import numpy as np

from samedeal.games.spider.rules import MOVE
from samedeal.games.spider.solver import state as s
from samedeal.rules.cards import KING
from samedeal.rules.position import ROW, Move, Position
from samedeal.solver.compiled import Array, compiled, copy_row, is_new, mixed, zeros
from samedeal.solver.solving import HasTime

_MOVE_BITS, _STATE_BITS, _WHIM_BITS = 12, 26, 6
_COST_SHIFT = _MOVE_BITS + _STATE_BITS + _WHIM_BITS
_LAYERS, _LAST_LAYERS = 60, 240
_MOST_MOVES = 100
_RUNS = 8
_LAST_RESORT = 10_000
"""The cost of dealing a row unseen, which the blind player does only if it can turn no card."""
_ONE_MORE = 1 << _MOVE_BITS


@compiled
def _offer(cost: int, state: int, move: int) -> int:
    choice = state << _MOVE_BITS | move
    return (cost << _WHIM_BITS | mixed(choice) % (1 << _WHIM_BITS)) << _STATE_BITS + _MOVE_BITS | choice


@compiled
def _list_moves(deal: s.Deal, rows: Array, first: int, end: int, offers: Array, runs: Array) -> int:
    """A run is split only to make a longer one, and only one of the empty columns is tried."""
    count = 0
    for state in range(first, end):
        row, empty = rows[state % len(rows)], -1
        for turn in range(state, state + s.COLUMNS):
            column = turn % s.COLUMNS
            runs[column] = s.run_length(deal, row, column)
            empty = empty if runs[column] else column
        for source in range(s.COLUMNS):
            last = deal.faces[row[s.TOP + source]]
            for target in range(0 if last == s.NO_FACE else s.COLUMNS):
                onto = deal.faces[row[s.TOP + target]]
                taken = runs[source] if target == empty else (onto & 15) - (last & 15)
                joined = taken + runs[target] * (onto == last + taken)
                if not (0 < taken <= runs[source] <= joined - (taken < runs[source])):
                    continue
                head = s.card_in(row, source, taken)
                if runs[target] or (target == empty and not s.is_whole_column(row, head)):
                    cost = (
                        row[s.COST] + s.change_by(deal, row, head, target) - deal.finished * (joined == KING)
                    )
                    offers[count] = _offer(cost, state, source | target << 4 | taken << 8)
                    count += 1
    return count


@compiled
def _admit(
    deal: s.Deal, rows: Array, words: Array, offers: Array, seen: Array, ways: Array, end: int, most: int
) -> int:
    """Makes moves until there are `most` states or a win. `words` are the rows, to copy and hash faster."""
    for offer in offers:
        parent, move = offer >> _MOVE_BITS & (1 << _STATE_BITS) - 1, offer & _ONE_MORE - 1
        row, key = rows[end % len(rows)], 0
        copy_row(words[parent % len(rows)], words[end % len(rows)])
        if move == s.DEAL:
            s.fill_columns(deal, row)
        s.make(deal, row, move)
        for word in words[end % len(rows), : s.CARDS // 4]:
            key = (key ^ key >> 29 ^ word) * 0x2545F4914F6CDD1D
        if is_new(seen, key | 1):
            ways[end], end = offer, end + 1
            if end == most or row[s.FINISHED] == _RUNS:
                break
    return end


@compiled
def _list_exits(
    deal: s.Deal, rows: Array, first: int, end: int, is_blind: bool, exits: Array, row: Array
) -> None:
    """What each state costs if its stage ends there: after the next row, or as it is if none is dealt."""
    for state in range(first, end):
        copy_row(rows[state % len(rows)], row)
        is_news = is_blind and (row[s.TURNED] > 0 or row[s.FINISHED] == _RUNS)
        if row[s.STOCK] and not is_news:
            s.fill_columns(deal, row)
            if not is_blind:
                s.make(deal, row, s.DEAL)
        cost = row[s.COST] + _LAST_RESORT * (is_blind and not is_news)
        exits[state - first] = _offer(cost, state, s.DEAL)


class Beam:
    """The blind one can do nothing with a card that turns up. It ends after `patience` moves without gain."""

    def __init__(self, position: Position, taste: s.Taste, width: int, patience: int, is_blind: bool) -> None:
        self._deal, self._start = s.encode(position, taste, is_blind)
        self.width, self._patience, self._is_blind = width, patience, is_blind
        self._rows = np.empty(((_LAYERS + 3) * width, s.ROW_SIZE), np.int16)  # It is used as a ring.
        self._ways = np.empty((5 * (_LAYERS + 1) + _LAST_LAYERS + 1) * width + 1, np.int64)
        self._rows[0], self._first, self._end = self._start, 0, 1
        self.was_full = False
        """If not, a wider beam would find no more."""

    def win(self, has_time: HasTime) -> list[Move] | None:
        exits = self._stage()
        while self._row(self._end - 1)[s.STOCK] and has_time():
            self._admit(exits, self._new_set(1))
            exits = self._stage()
        return self._line_to(self._end - 1, deals=False) if self._has_won() else None

    def best_step(self) -> list[Move]:
        """To the best table with a new card, by a move or else by a row. Without either, to the tidiest."""
        best = int(self._stage()[0] >> _MOVE_BITS) & (1 << _STATE_BITS) - 1
        return self._line_to(best, deals=bool(self._row(best)[s.STOCK] and not self._row(best)[s.TURNED]))

    def _stage(self) -> Array:
        """The ways out of it, the best first."""
        deal, rows, is_blind = self._deal, self._rows, self._is_blind
        layers = _LAYERS if is_blind or self._row(self._first)[s.STOCK] else _LAST_LAYERS
        offers, seen = np.empty(_MOST_MOVES * self.width, np.int64), self._new_set(layers)
        exits, runs, scratch = list[Array](), zeros(s.COLUMNS), self._start.copy()
        least, improved_at = np.inf, 0
        for layer in range(layers):
            exits.append(np.empty(self._end - self._first, np.int64))
            _list_exits(deal, rows, self._first, self._end, is_blind, exits[-1], scratch)
            if (cost := (exits[-1].min() >> _COST_SHIFT) - deal.move * layer) < least:
                least, improved_at = cost, layer
            if self._has_won() or layer - improved_at >= self._patience:
                break
            count = _list_moves(deal, rows, self._first, self._end, offers, runs)
            if not self._admit(np.sort(offers[:count]), seen):
                break
        return np.sort(np.concatenate(exits))

    def _admit(self, offers: Array, seen: Array) -> bool:
        rows, most = self._rows, self._end + self.width
        end = _admit(self._deal, rows, rows.view(np.int64), offers, seen, self._ways, self._end, most)
        if end == self._end:
            return False
        self._first, self._end, self.was_full = self._end, end, self.was_full or end == most
        return True

    def _new_set(self, layers: int) -> Array:
        return zeros(2 << (layers * self.width).bit_length())

    def _row(self, state: int) -> Array:
        return self._rows[state % len(self._rows)]

    def _has_won(self) -> bool:
        return bool(self._row(self._end - 1)[s.FINISHED] == _RUNS)

    def _line_to(self, state: int, deals: bool) -> list[Move]:
        chosen, row, line = [s.DEAL] * deals, self._start.copy(), list[Move]()
        while state:
            state, move = divmod(int(self._ways[state]) & (1 << _STATE_BITS + _MOVE_BITS) - 1, _ONE_MORE)
            chosen.append(move)
        while chosen:
            move = chosen[-1] or s.next_towards_a_deal(self._deal, row)
            if move == chosen[-1]:
                chosen.pop()
            s.make(self._deal, row, move)
            line.append(ROW if move == s.DEAL else MOVE[move & 15][move >> 4 & 15][move >> 8])
        return line
