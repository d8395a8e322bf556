"""How hard a deal is, by how many plain players win it, and finding deals of a grade."""

from collections.abc import Collection, Iterator
from functools import reduce
from hashlib import sha256
from itertools import count
from zlib import crc32

from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, plain
from samedeal.solver.solving import for_cpu_time, solve

PLAYERS = 32
PANELS = 16
"""Each deal goes to one of these sets of players, so that no set's habits tilt the grades."""
FEWEST_WINS = (30, 29, 27, 21, 16, 6, 0)
"""For each grade, from 1."""
_QUICK_LOOK_S = 0.2


def grade(rules: Solitaire, seed: str) -> int | None:
    return grade_position(rules, rules.deal_seed(seed))


def grade_position(rules: Solitaire, start: Position, wanted: Collection[int] = range(1, 8)) -> int | None:
    """None if nobody won it without peeking, or as soon as it cannot have a grade that is wanted."""
    wins, first = 0, PLAYERS * (crc32(repr(start.piles).encode()) % PANELS)
    for player in range(PLAYERS):
        wins += plain.play(rules, start, first + player).won
        best, worst = _grade_for(wins + PLAYERS - 1 - player), _grade_for(wins)
        if not any(best <= one <= worst for one in wanted):
            return None
    is_won = wins or (solve(rules, start, _QUICK_LOOK_S).winnable and hints_win(rules, start))
    return _grade_for(wins) if is_won else None


def hints_win(rules: Solitaire, start: Position) -> bool:
    return rules.is_won(reduce(rules.after, blind.whole_line(rules, start, "hard", is_natural=True), start))


def find(
    rules: Solitaire, secret: str, wanted: Collection[int], is_daily: bool, seconds: float = 0.5
) -> tuple[str, int] | None:
    """A seed and its grade, or None after a short search. A daily is one that the hints win too."""
    has_time = for_cpu_time(seconds)
    for seed in seeds_from(secret):
        start = rules.deal_seed(seed)
        # Gentle deals are rare, and one player's loss rules most of the others out.
        is_worth_grading = FEWEST_WINS[max(wanted) - 1] < PLAYERS // 2 or plain.play(rules, start, 1).won
        found = is_worth_grading and grade_position(rules, start, wanted)
        if found and (not is_daily or hints_win(rules, start)):
            return seed, found
        if not has_time():
            break
    return None


def seeds_from(secret: str) -> Iterator[str]:
    """None of them gives away another."""
    return (sha256(f"{secret} {number}".encode()).hexdigest()[:32] for number in count())


def is_winnable(rules: Solitaire, seed: str) -> bool:
    return bool(solve(rules, rules.deal_seed(seed), _QUICK_LOOK_S).winnable)


def _grade_for(wins: int) -> int:
    return next(grade for grade, fewest in enumerate(FEWEST_WINS, 1) if wins >= fewest)
