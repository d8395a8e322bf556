"""Plain players, who stand in for ordinary people. None looks ahead, peeks or takes a move back.

Each is known by a number, from which its habits and its slips follow.
"""

from collections.abc import Callable, Iterable
from random import Random
from typing import Any, NamedTuple, Protocol, cast

from samedeal.rules.position import Move, Position, is_draw
from samedeal.rules.solitaire import Solitaire

OVERLOOKS_ONE_IN = 7


class Played(NamedTuple):
    won: bool
    moves: list[Move]


class Plain(Protocol):
    """A game's `solver/plain.py`."""

    def play(self, rules: Any, start: Position, player: int) -> Played: ...


def play(rules: Solitaire, start: Position, player: int) -> Played:
    return cast(Plain, rules.module("solver.plain")).play(rules, start, player)


def is_careless(player: int) -> bool:
    """Every other player overlooks one move in seven."""
    return player % 2 == 1


def slip_seed(player: int) -> int:
    """Compiled players derive what they overlook from it. It is 0 for one who overlooks nothing."""
    return player << 16 if is_careless(player) else 0


def take_first_useful(
    rules: Solitaire,
    position: Position,
    player: int,
    useful: Callable[[Position, list[Move], Random], Iterable[Move]],
) -> Played:
    """Makes the first move of `useful` that the player sees, or else draws, until the draws go round."""
    chance, moves, seen = Random(player), list[Move](), set[object]()
    while not rules.is_won(position) and position.piles not in seen:
        if rules.can_finish(position):
            return Played(True, moves + rules.finishing_moves(position))
        seen.add(position.piles)
        legal = rules.legal(position)
        move = legal[-1] if legal and is_draw(legal[-1]) else None
        for wanted in useful(position, legal, chance):
            if not (move and is_careless(player) and chance.randrange(OVERLOOKS_ONE_IN) == 0):
                move = wanted
                break
            seen.clear()  # They may see it the next time round.
        if move is None:
            break
        moves.append(move)
        position = rules.after(position, move)
    return Played(rules.is_won(position), moves)
