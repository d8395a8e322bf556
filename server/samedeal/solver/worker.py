"""A worker process. It answers the pickled jobs on its standard input, until that ends."""

import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

from numba.core.event import install_timer

from samedeal.rules import rules_from
from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, grading
from samedeal.solver.games import solving_of
from samedeal.solver.review import review
from samedeal.solver.solving import par, shorten, solve
from samedeal.solver.verdict import Verdict


@cache
def compile_solver(game: str) -> None:
    """Runs each search once, so that compiling is not charged to anybody's budget."""
    rules = rules_from({"game": game})
    start = rules.deal_seed("any deal")
    solving_of(rules).warm_up(rules, start)


def _warm_hints(rules: Solitaire) -> None:
    blind.play_through(rules, rules.deal_seed("any deal"), "medium", is_natural=True)


@cache
def _warm_short_lines(game: str) -> None:
    rules = rules_from({"game": game})
    start = rules.deal_seed("family night")
    shorten(rules, start, solve(rules, start, 60).line or [], 60, widest=128)


@cache
def warm_all(rules: Solitaire) -> None:
    compile_solver(rules.game)
    _warm_hints(rules)
    _warm_short_lines(rules.game)


def _timed_solve(
    rules: Solitaire, position: Position, seconds: float, short: bool = False
) -> tuple[Verdict, float]:
    if short:
        _warm_short_lines(rules.game)
    began = time.process_time()
    verdict = solve(rules, position, seconds)
    if short and verdict.line:
        left = 0.95 * seconds - (time.process_time() - began)
        verdict = Verdict(True, shorten(rules, position, verdict.line, left))
    return verdict, 1000 * (time.process_time() - began)


JOBS: dict[str, Callable[..., Any]] = {
    "solve": _timed_solve,
    "plan": blind.plan,
    "play_through": blind.play_through,
    "review": review,
    "par": par,
    "warm_hints": _warm_hints,
    "warm_all": warm_all,
    "grade": grading.grade,
    "is_winnable": grading.is_winnable,
}


def main() -> None:
    os.nice(10)  # moves come first
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        try:
            job, rules, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            compile_solver(rules.game)
            if job in ("review", "par"):
                _warm_short_lines(rules.game)
            began, compiling = time.process_time(), [0.0]
            with install_timer("numba:compiler_lock", compiling.append):  # nobody is charged for that
                result = JOBS[job](rules, *arguments)
            answer = pickle.dumps((result, None, max(0, time.process_time() - began - sum(compiling))))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc(), 0))
        try:
            answers.write(len(answer).to_bytes(4) + answer)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
