"""Deals that can be won without peeking, and how hard they are."""

from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind
from samedeal.solver.solving import solve

TRIES = (("easy", 8), ("medium", 4))
_QUICK_LOOK_S = 0.2


def grade(rules: Solitaire, seed: str) -> int | None:
    return grade_position(rules, rules.deal_seed(seed))


def grade_position(rules: Solitaire, start: Position) -> int | None:
    """From 1 (each of the 12 weaker tries won) to 7 (one at most did). None if no blind player won."""
    if not solve(rules, start, _QUICK_LOOK_S).winnable:
        return None
    wins = sum(
        blind.play_through(rules, start, strength, n)[0] for strength, tries in TRIES for n in range(tries)
    )
    if not wins and not blind.play_through(rules, start, "hard")[0]:
        return None
    return 7 - wins // 2


def is_winnable(rules: Solitaire, seed: str) -> bool:
    return bool(solve(rules, rules.deal_seed(seed), _QUICK_LOOK_S).winnable)
