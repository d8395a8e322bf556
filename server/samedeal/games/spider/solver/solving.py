"""Solves Spider. It finds wins, and proves no loss."""

from collections.abc import Iterator
from itertools import count

from samedeal.games.spider.rules import Spider
from samedeal.games.spider.solver.search import Beam
from samedeal.games.spider.solver.state import Taste
from samedeal.rules.position import Move, Position
from samedeal.solver.solving import HasTime
from samedeal.solver.verdict import Verdict

TASTE = Taste(35, 28, 25, 3.5, 0, 20, 16, 32, 1)
"""Tuned in four suits, on seeds of our own."""
_NARROWEST, _WIDEST, _GROWTH = 16, 4096, 1.6  # The widest takes 80 MB.
_PATIENCE = 10
_TRIES_OF_A_SMALL_GAME = 4
_FOR_FEW_MOVES = 6


def _beams(position: Position, taste: Taste, widest: int) -> Iterator[Beam]:
    """Ever wider, and each with other whims, since few deals are hard for all of them."""
    for turn in count():
        width = int(min(widest, _NARROWEST * _GROWTH ** min(turn, 20)))
        yield Beam(position, taste.varied(turn), width, _PATIENCE + min(turn, _PATIENCE), is_blind=False)


def solve(rules: Spider, position: Position, has_time: HasTime) -> Verdict:
    small = 0
    for beam in _beams(position, TASTE, _WIDEST):
        if line := beam.win(has_time):
            return Verdict(True, line)
        small += not beam.was_full
        if small == _TRIES_OF_A_SMALL_GAME or not has_time():
            break
    return Verdict(None)


def shorten(
    rules: Spider, position: Position, line: list[Move], has_time: HasTime, widest: int
) -> list[Move]:
    for beam in _beams(position, TASTE._replace(move=_FOR_FEW_MOVES), _WIDEST):
        if beam.width >= min(widest // 4, _WIDEST) or not has_time():
            break
        line = min(line, beam.win(has_time) or line, key=len)
    return line


def warm_up(rules: Spider, position: Position) -> None:
    Beam(position, TASTE, 1, 1, is_blind=False).win(lambda: True)
