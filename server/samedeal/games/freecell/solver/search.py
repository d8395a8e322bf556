"""Best-first search. A child waits in the queue as its parent and a move, and is built only when its turn
comes. With a width, it is a beam: the fewest moves come first, and only so many states of each length."""

import numpy as np

from samedeal.games.freecell.solver import state as s
from samedeal.solver.compiled import Array, compiled, copy_row, is_new, zeros

WON, EXHAUSTED, GAVE_UP = range(3)
LONGEST_LINE = 1024
_QUEUED_EACH = 16
_PARENT, _MOVE, _MADE = range(3)
_MOVE_BITS, _PARENT_BITS = 12, 23
_LAYER = 1 << 16


@compiled
def _push(queue: Array, size: int, entry: int) -> None:
    while size and queue[(size - 1) >> 1] > entry:
        queue[size] = queue[(size - 1) >> 1]
        size = (size - 1) >> 1
    queue[size] = entry


@compiled
def _pop(queue: Array, size: int) -> int:
    """`size` is what it will be afterwards."""
    first, last, at = queue[0], queue[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and queue[child + 1] < queue[child]
        if queue[child] >= last:
            break
        queue[at], at = queue[child], child
    queue[at] = last
    return int(first)


@compiled
def _guess_after(row: Array, move: int, total: int, columns: Array, weights: Array, scratch: Array) -> int:
    """Makes the move. Unless a card goes home, only its two columns are looked at again."""
    source, target = move & 15, move >> 4 & 15
    s.apply(row, move)
    card = s.top(row, source)
    may_go_home = target == s.HOME or (card and row[s.HEIGHTS + (card & 3)] == (card >> 2) - 1)
    if may_go_home and (s.send_safe_home(row, scratch, 0) or target == s.HOME):
        return s.guess(row, weights, scratch) + s.guess_room(row, weights)
    for pile in (source, target):
        if pile < s.FIRST_CELL:
            total += s.guess_column(row, pile, weights) - columns[pile]
    return total + s.guess_room(row, weights)


@compiled
def _search(
    rows: Array,
    words: Array,
    links: Array,
    table: Array,
    queue: Array,
    weights: Array,
    width: int,
    room: Array,
) -> tuple[int, int]:
    """From rows[0]; `words` are the same rows, to copy faster. Returns the outcome, and the winning row."""
    moves, scratch, in_layer, columns = room[0], room[1], room[2], room[3]
    stored, size, spare = 0, 0, len(rows) - 1
    s.send_safe_home(rows[0], scratch, 0)
    while rows[stored, s.HEIGHTS :].sum() < 52:
        if is_new(table, s.key_of(rows[stored])):
            before = s.guess(rows[stored], weights, columns)
            in_layer[links[stored, _MADE]] += 1
            count = s.list_moves(rows[stored], moves)
            if stored + 1 == spare or size + count > len(queue) or links[stored, _MADE] + 60 >= LONGEST_LINE:
                return GAVE_UP, 0
            for move in moves[:count]:
                copy_row(words[stored], words[spare])
                made = links[stored, _MADE] + (move >> 4 & 15 != s.HOME)
                worth = _guess_after(rows[spare], move, before, columns, weights, scratch)
                worth += made * (_LAYER if width else weights[s.MADE])
                _push(queue, size, (worth << _PARENT_BITS | stored) << _MOVE_BITS | move)
                size += 1
            stored += 1
        while True:
            if not size:
                return EXHAUSTED, 0
            size -= 1
            entry = _pop(queue, size)
            parent, move = entry >> _MOVE_BITS & (1 << _PARENT_BITS) - 1, entry & (1 << _MOVE_BITS) - 1
            made = links[parent, _MADE] + (move >> 4 & 15 != s.HOME)
            if not width or in_layer[made] < width:
                break
        links[stored, _PARENT], links[stored, _MOVE], links[stored, _MADE] = parent, move, made
        copy_row(words[parent], words[stored])
        s.apply(rows[stored], move)
        s.send_safe_home(rows[stored], scratch, 0)
    return WON, stored


@compiled
def _retrace(row: Array, links: Array, end: int, chosen: Array, line: Array) -> int:
    """Writes every move from `row` to the state `end` into `line`, and returns their count."""
    depth = 0
    while end:
        chosen[depth], end, depth = links[end, _MOVE], links[end, _PARENT], depth + 1
    count = s.send_safe_home(row, line, 0)
    for index in range(depth - 1, -1, -1):
        line[count] = chosen[index]
        s.apply(row, chosen[index])
        count = s.send_safe_home(row, line, count + 1)
    return count


def search(start: Array, weights: Array, states: int, width: int = 0) -> tuple[int, list[int]]:
    """The outcome within that many states, and the moves of a win. An exhausted beam proves nothing."""
    rows, links = np.empty((states + 2, s.ROW_SIZE), np.int8), np.empty((states + 2, 3), np.int32)
    rows[0], links[0], room = start, 0, zeros(4, LONGEST_LINE)
    table, queue = zeros(2 << states.bit_length()), np.empty(_QUEUED_EACH * states + s.MOST_MOVES, np.int64)
    outcome, end = _search(rows, rows.view(np.int64), links, table, queue, weights, width, room)
    count = _retrace(start.copy(), links, end, room[0], room[1]) if outcome == WON else 0
    return outcome, room[1, :count].tolist()
