"""Whether a state can be won, quickly, by what earlier answers found. No may mean "not easily"."""

from samedeal.games.klondike.solver import state as s
from samedeal.games.klondike.solver.search import COUNT, MOVES, TRIED, open_row
from samedeal.solver.compiled import Array, compiled, copy_row, count_bits, is_new, slot_for, zeros

_STATES_EACH, _DEEPEST, _TABLE_SIZE = 3000, 200, 1 << 22
Memory = tuple[Array, Array, Array, Array]
"""The states that were searched, those known to win, a stack, and how many more states there is room for."""


def new_memory() -> Memory:
    return (
        zeros(_TABLE_SIZE),
        zeros(_TABLE_SIZE),
        zeros(_DEEPEST, MOVES + s.MOST_MOVES),
        zeros(1) + _TABLE_SIZE * 3 // 4,
    )


def remember_win(deal: Array, state: Array, moves: list[int], memory: Memory) -> None:
    for move in moves:
        state = state.copy()
        s.apply(deal, state, move, state)
        is_new(memory[1], s.key_of(state))


@compiled
def can_win(deal: Array, state: Array, memory: Memory) -> bool:
    searched, winning, stack, room = memory
    copy_row(state[: s.STATE_SIZE], stack[0])
    waste = state[s.WASTE_SIZE]
    if not deal[s.IS_LIMITED] and (waste % deal[s.DRAW] == 0 or waste == count_bits(state[s.STOCK])):
        stack[0, s.WASTE_SIZE] = 0  # as the search would have it
    depth, stop_at = 0, max(0, room[0] - _STATES_EACH)
    while True:
        key = s.key_of(stack[depth])
        if s.is_won(deal, stack[depth]) or winning[slot_for(winning, key)]:
            for above in range(depth):
                is_new(winning, s.key_of(stack[above]))
            return True
        if room[0] == stop_at:
            return False
        if depth + 1 < len(stack) and is_new(searched, key):
            room[0] -= 1
            open_row(deal, stack[depth], True, 0)
        else:
            depth -= 1
        while depth >= 0 and stack[depth, TRIED] == stack[depth, COUNT]:
            depth -= 1
        if depth < 0:
            return False
        row = stack[depth]
        s.apply(deal, row, row[MOVES + row[TRIED]], stack[depth + 1])
        row[TRIED] += 1
        depth += 1
