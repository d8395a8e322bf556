"""Searches with a budget of CPU time. Each is compiled first, so that compiling uses none of it."""

from __future__ import annotations

import time
from functools import cache

from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, plain
from samedeal.solver.solving import shorten, solve, solving_of
from samedeal.solver.verdict import Verdict


@cache
def compile_solver(game: type[Solitaire]) -> None:
    """Runs each search once, so that compiling is not charged to anybody's budget."""
    solving_of(rules := game()).warm_up(rules, rules.deal_seed("any deal"))


def warm_hints(rules: Solitaire) -> None:
    """It needs the solver only near a game's end, so another process can compile that meanwhile."""
    blind.whole_line(rules, start := rules.deal_seed("any deal"), "medium", is_natural=True)
    plain.play(rules, start, 0)


@cache
def warm_short_lines(game: type[Solitaire]) -> None:
    start = (rules := game()).deal_seed("family night")
    shorten(rules, start, solve(rules, start, 60).line or [], 60, widest=128)


@cache
def warm_all(rules: Solitaire) -> None:
    compile_solver(type(rules))
    warm_hints(rules)
    warm_short_lines(type(rules))


def timed_solve(
    rules: Solitaire, position: Position, seconds: float, short: bool = False
) -> tuple[Verdict, float]:
    compile_solver(type(rules))
    if short:
        warm_short_lines(type(rules))
    began = time.process_time()
    verdict = solve(rules, position, seconds)
    if short and verdict.line:
        left = 0.95 * seconds - (time.process_time() - began)
        verdict = Verdict(True, shorten(rules, position, verdict.line, left))
    return verdict, 1000 * (time.process_time() - began)
