"""Calculation as an ordering problem.

Each card is given a slot, its final place on a foundation, as well as a pile. Slots must be filled in the
order of their foundation, and a card must go before any that it covers. The game can be won as long as
those orders form no cycle.
A slot is a bit: 13 x its foundation, plus its height.
"""

import numpy as np

from samedeal.games.calculation.rules import NEEDS
from samedeal.solver.compiled import Array, compiled, count_bits, lowest_bit, zeros

# The row of a state begins with, for each slot, the set of slots that must be filled before it.
TAKEN, PLAYED, PARKED, MEMBERS, TOPS = 52, 53, 54, 55, 59
"""The slots given to a card; those whose card is home; how many cards have gone to a pile; each pile's
slots; each pile's top slot, or -1."""
STATE_SIZE = 63
DIRECT = 4
"""In place of a pile: straight to the foundation."""

ALL = (1 << 52) - 1
RANK_AT = np.array([rank for ranks in NEEDS.values() for rank in ranks if rank])
SLOTS_OF = np.array([sum(1 << slot for slot in range(52) if RANK_AT[slot] == rank) for rank in range(14)])
CHAIN = np.array([(1 << 13) - 1 << slot // 13 * 13 for slot in range(52)])


def start_state(heights: list[int]) -> Array:
    row = zeros(STATE_SIZE)
    row[:52] = [CHAIN[slot] & (1 << slot) - 1 for slot in range(52)]
    row[TAKEN] = row[PLAYED] = sum((1 << height) - 1 << 13 * number for number, height in enumerate(heights))
    row[TOPS:] = -1
    return row


@compiled
def next_slots(row: Array) -> int:
    return int(row[PLAYED] << 1 & ~row[PLAYED] & ALL)


@compiled
def may_place(row: Array, slot: int, pile: int, is_turned: bool, must_play: bool) -> bool:
    """For a slot not yet taken. A card that is already on `pile` is not turned, and only gets its slot."""
    if is_turned:
        if next_slots(row) >> slot & 1 or pile == DIRECT:
            return bool(next_slots(row) >> slot & 1 and pile == DIRECT)
        if must_play and next_slots(row) & SLOTS_OF[RANK_AT[slot]]:
            return False
        for earlier in range(pile):  # empty piles are all alike
            if not row[MEMBERS + pile] and not row[MEMBERS + earlier]:
                return False
    return not row[slot] & row[MEMBERS + pile]


@compiled
def place(row: Array, slot: int, pile: int) -> None:
    row[TAKEN] |= 1 << slot
    if pile == DIRECT:
        row[PLAYED] |= 1 << slot
        return
    row[PARKED] += 1
    covered = row[TOPS + pile]
    if covered >= 0:
        earlier = row[slot] | 1 << slot
        for other in range(52):
            row[other] |= earlier & -(row[other] >> covered & 1)
        row[covered] |= earlier
    row[MEMBERS + pile] |= 1 << slot
    row[TOPS + pile] = slot


@compiled
def reassign(row: Array, old: int, new: int, changed: Array) -> bool:
    """Builds `row` again with a waiting card in another slot. False if the orders then form a cycle."""
    for slot in range(52):
        changed[slot] = CHAIN[slot] & (1 << slot) - 1
    changed[TAKEN] = changed[PLAYED] = row[PLAYED]
    for pile in range(4):
        changed[MEMBERS + pile], changed[TOPS + pile] = 0, -1
    for pile in range(4):
        left = row[MEMBERS + pile]
        while left:
            others = left
            while (
                left & ~row[lowest_bit(others)] != others & -others
            ):  # the bottom one waits for all the rest
                others &= others - 1
            slot = new if lowest_bit(others) == old else lowest_bit(others)
            if not may_place(changed, slot, pile, False, False):
                return False
            place(changed, slot, pile)
            left ^= others & -others
    return True


@compiled
def is_ready(row: Array, pile: int) -> bool:
    return bool(row[TOPS + pile] >= 0 and next_slots(row) >> row[TOPS + pile] & 1)


@compiled
def play_top(row: Array, pile: int) -> None:
    row[PLAYED] |= 1 << row[TOPS + pile]
    members = row[MEMBERS + pile] = row[MEMBERS + pile] & ~row[PLAYED]
    row[TOPS + pile] = -1
    while members:
        if not row[lowest_bit(members)] & row[MEMBERS + pile]:
            row[TOPS + pile] = lowest_bit(members)
            return
        members &= members - 1


@compiled
def play_all(row: Array) -> None:
    pile = 0
    while pile < 4:
        if is_ready(row, pile):
            play_top(row, pile)
            pile = 0
        else:
            pile += 1


@compiled
def is_doomed(row: Array, arriving: Array) -> bool:
    """Whether some slot's last card will come while every pile still holds a card that must go before it.
    `arriving[rank]` has the slots whose rank turns up before the last card of that rank."""
    free = ALL & ~row[TAKEN]
    left = free
    while left:
        slot = lowest_bit(left)
        left &= left - 1
        too_late, blocked = free & ~arriving[RANK_AT[slot]], 0
        for pile in range(4):
            members = row[slot] & row[MEMBERS + pile]
            while members and not row[lowest_bit(members)] & too_late:
                members &= members - 1
            if not members:
                break
            blocked += 1
        if blocked == 4:
            return True
    return False


@compiled
def _awaited(row: Array, pile: int) -> int:
    """The slots, still without a card, that a pile's top card waits for."""
    return int(row[row[TOPS + pile]] & ~row[TAKEN]) if row[TOPS + pile] >= 0 else 0


@compiled
def _open_to(row: Array, pile: int) -> int:
    """The slots, still without a card, whose card could go on the pile."""
    slots, left = 0, ALL & ~row[TAKEN]
    while left:
        slots |= left & -left & -(not row[lowest_bit(left)] & row[MEMBERS + pile])
        left &= left - 1
    return slots


@compiled
def _blind_strain(row: Array, weights: Array) -> float:
    """For the strongest blind player: each foundation's odds by itself, times what the piles have lost."""
    free, waiting = ALL & ~row[TAKEN], row[TAKEN] & ~row[PLAYED]
    open_to = (_open_to(row, 0), _open_to(row, 1), _open_to(row, 2), _open_to(row, 3))
    total = 0.0
    for first in range(0, 52, 13):
        index = count_bits(free & CHAIN[first])
        for slots in open_to:
            index = 13 * index + count_bits(slots & CHAIN[first])
        total += weights[ODDS + index]
    left = free
    while left:
        slot = lowest_bit(left)
        left &= left - 1
        risk = weights[CLOSED] / (1 + weights[CHOICE] * count_bits(SLOTS_OF[RANK_AT[slot]] & free))
        for slots in open_to:
            risk *= weights[OPEN_PILE] if slots >> slot & 1 else 1.0
        total += risk
    # The foundations share the piles, so the first slot that a pile closes to costs the most.
    for slots in open_to:
        closed = count_bits(free & ~slots)
        total *= (
            1
            + weights[FIRST_CLOSED] * (closed > 0)
            + weights[MORE_CLOSED] * closed / (closed + weights[HALF_CLOSED])
        )
    while waiting:
        slot = lowest_bit(waiting)
        waiting &= waiting - 1
        earlier, to_come = row[slot] & free, count_bits(SLOTS_OF[RANK_AT[slot]] & free)
        in_chain, across = count_bits(earlier & CHAIN[slot]), count_bits(earlier & ~CHAIN[slot])
        # With must_play, another card of its rank takes its slot if that comes up while it is covered.
        total += weights[LONG_WAIT] * in_chain + weights[OVERTAKEN] * across * to_come / (1 + in_chain)
    return total


@compiled
def strain(row: Array, arriving: Array, weights: Array) -> float:
    """How cramped a state is: the risk that a card to come finds the piles closed to it, and its forced
    orders."""
    free, waiting = ALL & ~row[TAKEN], row[TAKEN] & ~row[PLAYED]
    awaited = (_awaited(row, 0), _awaited(row, 1), _awaited(row, 2), _awaited(row, 3))
    total = weights[WAITING_CARD] * count_bits(waiting) + weights[PARKED_CARD] * row[PARKED]
    if weights[CLOSED]:
        return float(total + _blind_strain(row, weights))
    while free:
        slot = lowest_bit(free)
        free &= free - 1
        risk = weights[RISK] / (1 + weights[CHOICE] * count_bits(SLOTS_OF[RANK_AT[slot]] & ~row[TAKEN]))
        for pile in range(4):
            if not row[slot] & row[MEMBERS + pile]:
                risk *= weights[OPEN_PILE]
            elif not awaited[pile] & ~arriving[RANK_AT[slot]]:
                risk *= weights[MAY_CLEAR] if awaited[pile] & awaited[pile] - 1 else weights[MAY_CLEAR_SOON]
        total += risk + weights[ORDER] * count_bits(row[slot] & ~CHAIN[slot] & ~row[PLAYED])
    while waiting:
        slot = lowest_bit(waiting)
        waiting &= waiting - 1
        total += count_bits(row[slot] & ~CHAIN[slot] & ~row[TAKEN])
    return float(total)


# What strain counts, against 1 for each slot of another foundation that a waiting card needs. The weights
# were tuned by the cross-entropy method on seeds of our own: for wins of a narrow beam, and for wins of the
# blind play-out.
WAITING_CARD, ORDER, RISK, CHOICE, OPEN_PILE, MAY_CLEAR, MAY_CLEAR_SOON, PARKED_CARD = range(8)
CLOSED, FIRST_CLOSED, MORE_CLOSED, HALF_CLOSED, LONG_WAIT, OVERTAKEN, ODDS = range(8, 15)
SIGHTED = np.array([4.4, 0.12, 4000.0, 0.03, 0.17, 0.58, 0.42, 0, 0])
BLIND = np.array([3.7, 0.2, 1e7, 0.05, 0.41, 0.98, 0.96, 0, 0])
STRONGEST = {
    True: (0.2, 0, 0, 1.1, 0.84, 0, 0, 0, 0.27, 0.0015, 0.09, 43, 2e-5, 2e-5),
    False: (0.003, 0, 0, 0.6, 0.73, 0, 0, 0, 0.28, 0.006, 0.18, 50, 7e-5, 5e-6),
}
"""With and without `must_play`, up to `ODDS`, where the table of odds.py follows. The weaker players have
`BLIND`."""
UNKNOWN_ORDER = np.full(14, ALL)
"""`arriving`, for one who cannot tell: any slot may turn up in time."""
