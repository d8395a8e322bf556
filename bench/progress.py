"""Whether `progress` is half way at half time, and whether it tells who will win a race."""

import random
from bisect import bisect_right
from itertools import accumulate, count, islice
from statistics import median
from typing import NamedTuple

from bench.rig import Figure
from samedeal.features.races.bots import PAUSE_MS
from samedeal.model.daily import CHALLENGES
from samedeal.model.result import Result
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, grading, solving
from samedeal_protocol.fields import Strength

WINS, RACES = 40, 150
_LONGEST_GAME = 400


class Run(NamedTuple):
    positions: list[Position]
    times: list[int]

    @property
    def score(self) -> int:
        best = max(position.home for position in self.positions)
        return Result(best, self.times[[position.home for position in self.positions].index(best)]).score

    def at(self, moment: float) -> Position:
        return self.positions[bisect_right(self.times, moment) - 1]


def _positions(rules: Solitaire, start: Position, line: list[Move]) -> list[Position]:
    return list(accumulate(line, rules.after, initial=start))


def _by_blind_player(
    rules: Solitaire, start: Position, strength: Strength, seed: int, hints: bool
) -> list[Position]:
    """Up to the win, or to the position from which the finish plays itself."""
    positions = [start]
    while len(positions) < _LONGEST_GAME and not (
        rules.is_won(now := positions[-1]) or rules.can_finish(now)
    ):
        if not (plan := blind.plan(rules, now, now.unshown, strength, seed, hints)):
            break
        positions += _positions(rules, now, plan)[1:]
    return positions


def _finished(rules: Solitaire, positions: list[Position]) -> list[Position]:
    last = positions[-1]
    return positions[:-1] + _positions(
        rules, last, rules.finishing_moves(last) if rules.can_finish(last) else []
    )


def _run(rules: Solitaire, start: Position, strength: Strength, chance: random.Random) -> Run:
    played = _by_blind_player(rules, start, strength, chance.randrange(10_000), False)
    positions, pace = _finished(rules, played), PAUSE_MS["medium"]
    times = list(accumulate((chance.randint(*pace) for _ in played[1:]), initial=0))
    return Run(positions, times + times[-1:] * (len(positions) - len(played)))


def _half_way(rules: Solitaire, by_solver: bool) -> Figure:
    def game(seed: str) -> list[Position]:
        start = rules.deal_seed(seed)
        if by_solver:
            return _positions(rules, start, solving.solve(rules, start, 1).line or [])
        return _finished(rules, _by_blind_player(rules, start, "hard", 0, True))

    wins = list(islice((one for n in count() if rules.is_won((one := game(f"progress {n}"))[-1])), WINS))
    half = median(rules.progress(win[len(win) // 2], rules.work_left(win[0])) for win in wins)
    home = median(100 * win[len(win) // 2].home / 52 for win in wins)
    name = f"  at half of the moves, by the {'solver' if by_solver else 'hints'}"
    return Figure(name, f"progress {half:.0f}; cards home {home:.0f}%", "40 to 65", 40 <= half <= 65)


def _foretelling(name: str, rules: Solitaire) -> Figure:
    """A level score at half time counts as half right."""
    chance, by_progress, by_home = random.Random(name), 0.0, 0.0
    seeds = (seed for n in count() if grading.is_winnable(rules, seed := f"race {n}"))
    for seed in islice(seeds, RACES):
        start = rules.deal_seed(seed)
        runs = (_run(rules, start, chance.choice(("easy", "medium")), chance) for _ in range(2))
        winner, loser = sorted(runs, key=lambda run: run.score)
        half_time = (
            winner.times[-1] if rules.is_won(winner.positions[-1]) else max(winner.times[-1], loser.times[-1])
        ) / 2
        ahead, behind, work = winner.at(half_time), loser.at(half_time), rules.work_left(start)
        by_progress += _credit(rules.progress(ahead, work), rules.progress(behind, work))
        by_home += _credit(ahead.home, behind.home)
    measured = f"by progress {by_progress / RACES:.0%}; by cards home {by_home / RACES:.0%}"
    return Figure(
        f"{name}: the leader at half time wins",
        measured,
        "5 points more",
        by_progress >= by_home + RACES / 20,
    )


def _credit(winners: int, losers: int) -> float:
    return (winners > losers) + (winners == losers) / 2


async def progress() -> list[Figure]:
    return [
        figure
        for name, rules in CHALLENGES.items()
        for figure in (_foretelling(name, rules), _half_way(rules, False), _half_way(rules, True))
    ]
