"""Deals that can be won without peeking, and how hard they are."""

from bisect import bisect_right

from samedeal.rules.deal import shuffled
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind
from samedeal.solver.solving import solve

TRIES = (("easy", 8), ("medium", 4))
_WINS_FOR_GRADE = (1, 3, 5, 8, 10, 12)


def grade(rules: Solitaire, seed: str) -> int | None:
    """From 1 (each of the 12 weaker tries won) to 7 (only the strongest player did). None if it lost too."""
    start = rules.deal(rules.arrange(shuffled(seed)))
    if not is_winnable(rules, seed):
        return None
    wins = sum(
        blind.play_through(rules, start, strength, n)[0] for strength, tries in TRIES for n in range(tries)
    )
    if not wins and not blind.play_through(rules, start, "hard")[0]:
        return None
    return 7 - bisect_right(_WINS_FOR_GRADE, wins)


def is_winnable(rules: Solitaire, seed: str) -> bool:
    return bool(solve(rules, rules.deal(rules.arrange(shuffled(seed))), 0.2).winnable)
