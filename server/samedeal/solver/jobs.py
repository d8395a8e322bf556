"""Searches with a budget of CPU time. Each is compiled first, so that compiling uses none of it."""

from __future__ import annotations

import time
from functools import cache

from samedeal.rules import rules_from
from samedeal.rules.position import Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, grading
from samedeal.solver.games import solving_of
from samedeal.solver.solving import shorten, solve
from samedeal.solver.verdict import Verdict


@cache
def compile_solver(game: str) -> None:
    """Runs each search once, so that compiling is not charged to anybody's budget."""
    rules = rules_from({"game": game})
    start = rules.deal_seed("any deal")
    solving_of(rules).warm_up(rules, start)


def warm_blind_player(rules: Solitaire) -> None:
    """Compiles what grading needs after the solver, so that two processes can share that work."""
    start = rules.deal_seed("any deal")
    for strength in ("medium", "easy"):
        blind.plan(rules, start, start.unshown, strength)
    blind.play_through(rules, start, "medium")


def warm_hints(rules: Solitaire) -> None:
    blind.play_through(rules, rules.deal_seed("any deal"), "medium", is_natural=True)


@cache
def warm_short_lines(game: str) -> None:
    rules = rules_from({"game": game})
    start = rules.deal_seed("family night")
    shorten(rules, start, solve(rules, start, 60).line or [], 60, widest=128)


@cache
def warm_all(rules: Solitaire) -> None:
    compile_solver(rules.game)
    warm_hints(rules)
    warm_short_lines(rules.game)


def timed_solve(
    rules: Solitaire, position: Position, seconds: float, short: bool = False
) -> tuple[Verdict, float]:
    compile_solver(rules.game)
    if short:
        warm_short_lines(rules.game)
    began = time.process_time()
    verdict = solve(rules, position, seconds)
    if short and verdict.line:
        left = 0.95 * seconds - (time.process_time() - began)
        verdict = Verdict(True, shorten(rules, position, verdict.line, left))
    return verdict, 1000 * (time.process_time() - began)


def grade_position(rules: Solitaire, position: Position) -> int | None:
    compile_solver(rules.game)
    return grading.grade_position(rules, position)
