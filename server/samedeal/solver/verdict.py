"""What the solver tells the server. Importing this does not import numba."""

from typing import NamedTuple

from samedeal.rules.position import Move, Position
from samedeal.rules.tasks import Task


class Verdict(NamedTuple):
    winnable: bool | None
    """False is a proof. None means that the budget ran out."""
    line: list[Move] | None = None


class Review(NamedTuple):
    winnable: bool | None
    lost_at: int | None = None
    """The number, from 1, of the move after which no win was left."""
    certain: bool = True
    """False if no win was found after that move, but none was ruled out either."""
    line: list[Move] | None = None
    """A win from before that move, or from the last position if the win was never lost."""
    blind_move: Move | None = None
    blind_agrees: bool | None = None


class FoundPuzzle(NamedTuple):
    start: Position
    task: Task
    solution: list[Move]
    level: float
    is_a_trap: bool
    """The obvious first move fails."""
