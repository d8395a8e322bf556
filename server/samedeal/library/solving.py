"""The solver and the blind player, in the caller's own process.

Each function imports the solver only when it is called, since that loads numba.
"""

from __future__ import annotations

from typing import NamedTuple, get_args

from samedeal.library.games import Game
from samedeal.model.chosen_deals import check_has_solver
from samedeal.rules.position import Move
from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Strength


class Solution(NamedTuple):
    """What `solve` found. `winnable` is False only if that is proved, and None if the time ran out."""

    winnable: bool | None
    moves: tuple[Move, ...]
    """They win from the game that was solved. There are none unless it is winnable."""


def solve(game: Game, *, seconds: float = 10, short: bool = False) -> Solution:
    """Looks for a win from here, knowing every card, for about that much CPU time at most.

    With `short`, the time that is left goes into finding fewer moves.
    """
    from samedeal.solver import jobs

    if not seconds > 0:
        raise Refusal.of("invalid_value", problem="must be more than 0").about("seconds")
    verdict, _ = jobs.timed_solve(_rules_of(game), game._state.position, seconds, short)
    return Solution(verdict.winnable, tuple(verdict.line or ()))


def hint(game: Game, *, strength: Strength = "hard") -> tuple[Move, ...]:
    """The next moves of a player who sees only what `piles` has shown, up to the next new card.

    There are none if the game is won, or if that player sees no way on.
    """
    from samedeal.solver import blind

    rules, state = _rules_of(game), game._state
    if strength not in get_args(Strength):
        raise Refusal.of("unknown_choice", value=strength, choices="easy, medium, hard").about("strength")
    return (
        () if game.won else tuple(blind.plan(rules, state.position, state.unseen, strength, is_natural=True))
    )


def play_blind(game: Game, *, strength: Strength = "hard") -> Game:
    """Follows `hint` to the end, and so plays without peeking. Returns the game as it is then."""
    while moves := hint(game, strength=strength):
        game = game.move(*moves)
    return game


def grade(game: Game) -> int | None:
    """How hard the game is to win without peeking, from 1 (gentle) to 7, as dailies are graded.

    It is None if no try without peeking won.
    """
    from samedeal.solver import grading, jobs

    jobs.compile_solver(type(rules := _rules_of(game)))
    return grading.grade_position(rules, game._state.position)


def _rules_of(game: Game) -> Solitaire:
    check_has_solver(rules := game._state.header.rules)
    return rules
