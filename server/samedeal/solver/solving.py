"""The solver, with full knowledge of the cards."""

import time
from collections.abc import Callable
from typing import Any, Protocol, cast

from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver.verdict import Verdict

WIDEST, QUICK_WIDTH = 1 << 17, 2048
HasTime = Callable[[], bool]


class Solving(Protocol):
    """A game's `solver/solving.py`."""

    def solve(self, rules: Any, position: Position, has_time: HasTime) -> Verdict: ...

    def shorten(
        self, rules: Any, position: Position, line: list[Move], has_time: HasTime, widest: int
    ) -> list[Move]: ...

    def warm_up(self, rules: Any, position: Position) -> None: ...


def solving_of(rules: Solitaire) -> Solving:
    return cast(Solving, rules.module("solver.solving"))


def for_cpu_time(seconds: float) -> HasTime:
    deadline = time.process_time() + seconds
    return lambda: time.process_time() < deadline


def solve(rules: Solitaire, position: Position, seconds: float) -> Verdict:
    """Within about that much CPU time. A line is believed only once the engine has played it."""
    if rules.is_won(position):
        return Verdict(True, [])
    verdict = solving_of(rules).solve(rules, position, for_cpu_time(seconds))
    if verdict.line is not None and not rules.is_won(replay(rules, position, verdict.line)[-1]):
        raise RuntimeError("the solver's line does not win")
    return verdict


def shorten(
    rules: Solitaire, position: Position, line: list[Move], seconds: float, widest: int = WIDEST
) -> list[Move]:
    """A win that is no longer than `line`, from beams of growing width."""
    line = solving_of(rules).shorten(rules, position, line, for_cpu_time(seconds), widest)
    if not rules.is_won(replay(rules, position, line)[-1]):
        raise RuntimeError("the shortened line does not win")
    return line


def par(rules: Solitaire, start: Position, is_daily: bool) -> list[Move]:
    """The shortest win found, or none. A daily's is for many, so it gets more time."""
    line = solve(rules, start, 1).line
    if not line:
        return []
    return shorten(rules, start, line, 2) if is_daily else shorten(rules, start, line, 1, QUICK_WIDTH)


def replay(rules: Solitaire, position: Position, line: list[Move]) -> list[Position]:
    """Every position along a line, the first included."""
    positions = [position]
    for move in line:
        if reason := rules.refusal(positions[-1], move):
            raise RuntimeError(f"{move} is not legal: {reason}")
        positions.append(rules.after(positions[-1], move))
    return positions
