"""A search for games in which each step clears cards for good, after as many draws as it needs.

All the states of a layer have made the same number of steps. Of two with the same cards, the one that is
less far through the stock can draw its way to the other, so only that one is kept.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from samedeal.solver.compiled import Array, compiled, copy_row, mixed, zeros

KEY, TIME, MOVES, COST, PARENT, FIELDS = range(6)
"""A state's cards, its place in the stock, the moves that led to it, and how unpromising it is."""
PLACES = (1 << 28) - 1
"""The bits of a key that stand for the places with a card."""
_FIRST_WIDTH, _WIDEST = 32, 1 << 20
_BATCH, _GROWTH, _MANY_MOVES = 256, 6, 1024


class Steps(NamedTuple):
    """A game's side of the search."""

    start: list[int]
    """Its key and its time."""
    expand: Callable[[Array, Array], int]
    """Writes the children of some states, with `PARENT` counted among those, and returns their count."""
    most_children: int


class Found(NamedTuple):
    keys: list[int]
    """From the start to a win, or else to where most places were cleared."""
    is_whole: bool
    """No state was left out."""

    @property
    def won(self) -> bool:
        return not self.keys[-1] & PLACES


@compiled
def _keep_earliest(children: Array, first_parent: int, table: Array, kept: Array, count: int) -> int:
    """`table` has, for each key, its place in `kept` from 1."""
    for child in children:
        slot = mixed(child[KEY]) & len(table) - 1
        while table[slot] and kept[table[slot] - 1, KEY] != child[KEY]:
            slot = slot + 1 & len(table) - 1
        rival = kept[table[slot] - 1]
        if not table[slot]:
            count += 1
            table[slot], rival = count, kept[count - 1]
        elif (rival[TIME] - child[TIME]) * _MANY_MOVES + rival[MOVES] - child[MOVES] <= 0:
            continue
        copy_row(child, rival)
        rival[PARENT] += first_parent
    return count


def search(steps: Steps, width: int, has_time: Callable[[], bool] = lambda: True) -> Found:
    """With at most `width` states in a layer. A win is the shortest that it meets."""
    layers, bests, is_whole = list[Array](), list[tuple[int, int, int]](), True
    layer = np.array([[*steps.start, 0, 0, 0]], np.int64)
    while len(layer):
        worths = np.bitwise_count(layer[:, KEY] & PLACES) * np.int64(_MANY_MOVES) + layer[:, MOVES]
        bests.append((int(worths.min()), len(layers), int(worths.argmin())))
        layers.append(layer)
        layer, has_all = _children_of(steps, layer, has_time)
        is_whole &= has_all and len(layer) <= width
        layer = (
            layer[np.argsort(layer[:, COST], kind="stable")[:width]] if len(layer) > width else layer.copy()
        )
    return Found(_keys_to(layers, *min(bests)[1:]), is_whole)


def _children_of(steps: Steps, layer: Array, has_time: Callable[[], bool]) -> tuple[Array, bool]:
    """And whether there was the time and the room for all of them."""
    children = np.empty((min(len(layer), _BATCH) * steps.most_children, FIELDS), np.int64)
    room, count = _GROWTH * len(layer) + len(children), 0
    kept, table = np.empty((room, FIELDS), np.int64), zeros(2 << room.bit_length())
    for first in range(0, len(layer), _BATCH):
        made = steps.expand(layer[first : first + _BATCH], children)
        if count + made > room or not has_time():
            return kept[:count], False
        count = _keep_earliest(children[:made], first, table, kept, count)
    return kept[:count], True


def widening(steps: Steps, has_time: Callable[[], bool]) -> Found:
    """Ever wider searches, until one wins or leaves nothing out."""
    found, width = search(steps, _FIRST_WIDTH), _FIRST_WIDTH
    while not (found.won or found.is_whole) and width < _WIDEST and has_time():
        found = search(steps, width := 32 * width, has_time)
    return found


def _keys_to(layers: list[Array], depth: int, index: int) -> list[int]:
    keys = []
    for layer in layers[depth::-1]:
        keys.append(int(layer[index, KEY]))
        index = layer[index, PARENT]
    return keys[::-1]
