"""A beam search that finds wins, and a depth-first search that can prove that there is none."""

import numpy as np

from samedeal.games.calculation.solver import state as s
from samedeal.solver.compiled import Array, compiled, copy_row, lowest_bit, mixed, zeros

WON, EXHAUSTED, PAUSED = range(3)
TURNED = -1
"""In place of a card's pile: it is turned from the stock, and may go anywhere."""
PLAY = 5
"""In place of a choice's pile, plus the pile whose top card goes home."""
CARD, OPTION, PASSED_OVER, CHOICE = range(s.STATE_SIZE, s.STATE_SIZE + 4)


@compiled
def _sift(heap: Array, strains: Array, size: int, at: int) -> None:
    """Restores a heap that has the worst state on top."""
    while at and strains[heap[at]] > strains[heap[(at - 1) // 2]]:
        heap[at], heap[(at - 1) // 2] = heap[(at - 1) // 2], heap[at]
        at = (at - 1) // 2
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and strains[heap[child + 1]] > strains[heap[child]]
        if strains[heap[child]] <= strains[heap[at]]:
            break
        heap[at], heap[child] = heap[child], heap[at]
        at = child


@compiled
def _beam(
    cards: Array,
    on_piles: int,
    must_play: bool,
    arriving: Array,
    weights: Array,
    rows: Array,
    strains: Array,
    trail: Array,
    heap: Array,
    recent: Array,
    child: Array,
) -> int:
    size, width = 1, len(heap)
    for step in range(len(cards)):
        rank, lies_on = cards[step, 0], cards[step, 1]
        parents, children, kept = rows[step & 1], rows[~step & 1], 0
        for index in range(len(recent)):
            recent[index] = -1
        for parent in range(size):
            row = parents[parent]
            slots = s.SLOTS_OF[rank] & ~row[s.TAKEN]
            while slots:
                slot = lowest_bit(slots)
                slots &= slots - 1
                for pile in range(s.DIRECT + 1):
                    if lies_on not in (TURNED, pile) or not s.may_place(
                        row, slot, pile, lies_on == TURNED, must_play
                    ):
                        continue
                    copy_row(row, child)
                    s.place(child, slot, pile)
                    if step + 1 >= on_piles:
                        s.play_all(child)
                    strain = s.strain(child, arriving[step + 1], weights)
                    if kept == width and strain >= strains[heap[0]]:
                        continue
                    # States of exactly equal strain are nearly always mirror images.
                    echo = mixed(int(strain * 1e6)) % len(recent)
                    if recent[echo] == strain or s.is_doomed(child, arriving[step + 1]):
                        continue
                    recent[echo] = strain
                    at = 0 if kept == width else kept
                    if kept < width:
                        heap[at] = kept
                        kept += 1
                    copy_row(child, children[heap[at]])
                    strains[heap[at]], trail[step, heap[at]] = strain, parent << 9 | slot << 3 | pile
                    _sift(heap, strains, kept, at)
        size = kept
    return size


class Beam:
    """The least cramped ways to give slots to `cards`, each a rank and the pile that it lies on."""

    def __init__(
        self, start: Array, cards: Array, must_play: bool, arriving: Array, weights: Array, width: int
    ) -> None:
        rows, strains = zeros(2, width, s.STATE_SIZE), np.zeros(width)
        rows[0, 0] = start
        self._trail = zeros(len(cards), width)
        on_piles = int((cards[:, 1] != TURNED).sum())
        room = (rows, strains, self._trail, zeros(width), np.full(16 * width + 1, -1.0), zeros(s.STATE_SIZE))
        size = _beam(cards, on_piles, must_play, arriving, weights, *room)
        self.rows = rows[len(cards) & 1]
        self.best_first: list[int] = strains[:size].argsort(kind="stable").tolist()

    def choices(self, index: int) -> list[tuple[int, int]]:
        """Each card's slot and pile."""
        chosen = []
        for step in self._trail[::-1]:
            packed = int(step[index])
            chosen.append((packed >> 3 & 63, packed & 7))
            index = packed >> 9
        return chosen[::-1]


@compiled
def _advance(
    cards: Array, on_piles: int, must_play: bool, arriving: Array, stack: Array, depth: int, states: int
) -> tuple[int, int]:
    """With `must_play`, holding a card back on its pile can matter, so each play is a choice. Without, it
    never does."""
    while depth >= 0:
        row, child = stack[depth], stack[depth + 1]
        step, option = row[CARD], row[OPTION]
        if step == len(cards):
            return WON, depth
        if not states:
            return PAUSED, depth
        if option == 24:
            depth -= 1
            continue
        row[OPTION] += 1
        if option < 4:
            # Plays can be made in any order, so a pile that was passed over stays so until the next card.
            if (
                not must_play
                or step < on_piles
                or row[PASSED_OVER] >> option & 1
                or not s.is_ready(row, option)
            ):
                continue
            copy_row(row, child)
            s.play_top(child, option)
            row[PASSED_OVER] |= 1 << option
            row[CHOICE] = PLAY + option
        else:
            foundation, pile, lies_on = (option - 4) // 5, (option - 4) % 5, cards[step, 1]
            slot = lowest_bit(s.SLOTS_OF[cards[step, 0]] & s.CHAIN[13 * foundation])
            if row[s.TAKEN] >> slot & 1 or lies_on not in (TURNED, pile):
                continue
            if not s.may_place(row, slot, pile, lies_on == TURNED, must_play):
                continue
            copy_row(row, child)
            s.place(child, slot, pile)
            if step + 1 >= on_piles and not must_play:
                s.play_all(child)
            if s.is_doomed(child, arriving[step + 1]):
                continue
            child[CARD], child[PASSED_OVER], row[CHOICE] = step + 1, 0, slot << 4 | pile
        child[OPTION] = 0
        depth += 1
        states -= 1
    return EXHAUSTED, depth


class Exhaustive:
    def __init__(self, start: Array, cards: Array, must_play: bool, arriving: Array) -> None:
        self._problem = (cards, int((cards[:, 1] != TURNED).sum()), must_play, arriving)
        self._stack, self._depth = zeros(2 * len(cards) + 2, CHOICE + 1), 0
        self._stack[0, : s.STATE_SIZE] = start

    def run(self, states: int) -> int:
        outcome, self._depth = _advance(*self._problem, self._stack, self._depth, states)
        return outcome

    def choices(self) -> list[tuple[int, int]]:
        return [divmod(int(choice), 16) for choice in self._stack[: self._depth, CHOICE]]
