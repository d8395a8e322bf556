"""Whether a game in which cards can go to and fro has any way forward left."""

from collections.abc import Callable, Hashable

from samedeal.rules.cards import CardSet
from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire

_MOST_TABLES = 24


def is_dead_end(
    rules: Solitaire,
    position: Position,
    unseen: CardSet,
    best_home: int,
    table_of: Callable[[Position], Hashable],
) -> bool:
    """As `Solitaire.stuck`. Too many tables to look at count as a way forward."""
    seen, waiting = {table_of(position)}, [position]
    while waiting:
        before = waiting.pop()
        for after in (rules.after(before, move) for move in rules.legal(before)):
            if after.home > best_home or unseen & ~after.unshown or len(seen) > _MOST_TABLES:
                return False
            if (table := table_of(after)) not in seen:
                seen.add(table)
                waiting.append(after)
    return True
