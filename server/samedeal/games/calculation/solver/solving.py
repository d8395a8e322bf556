"""Solves Calculation with full knowledge."""

from collections.abc import Callable

from samedeal.games.calculation.rules import Calculation
from samedeal.games.calculation.solver.search import EXHAUSTED, PAUSED, WON, Beam, Exhaustive
from samedeal.games.calculation.solver.state import PARKED_CARD, SIGHTED
from samedeal.games.calculation.solver.translation import encode, write_out
from samedeal.rules.position import Move, Position
from samedeal.solver.verdict import Verdict

_WIDEST_BEAM = 4096
_LONGEST_TURN = 200_000
_PRICES_OF_A_MOVE = (10, 60)


def solve(rules: Calculation, position: Position, has_time: Callable[[], bool]) -> Verdict:
    """Ever wider beams take turns with the exhaustive search. That one first leaves out `must_play`, which
    makes it far smaller; a game that is lost without the rule is lost with it."""
    start, cards, arriving = encode(position, with_stock=True)
    exhaustive, is_strict, width = Exhaustive(start, cards, False, arriving), False, 8
    while True:
        if width <= _WIDEST_BEAM:
            beam = Beam(start, cards, rules.must_play, arriving, SIGHTED, width)
            if beam.best_first:
                return Verdict(True, write_out(position, beam.choices(beam.best_first[0])))
        outcome = exhaustive.run(min(100 * width, _LONGEST_TURN))
        if outcome == EXHAUSTED:
            return Verdict(False)
        if outcome == WON and is_strict == rules.must_play:
            return Verdict(True, write_out(position, exhaustive.choices(), plays_are_chosen=is_strict))
        if outcome != PAUSED:
            exhaustive, is_strict = Exhaustive(start, cards, True, arriving), True
        if not has_time():
            return Verdict(None)
        width *= 2


def shorten(
    rules: Calculation, position: Position, line: list[Move], has_time: Callable[[], bool], widest: int
) -> list[Move]:
    """Each card that goes straight to a foundation saves a move."""
    start, cards, arriving = encode(position, with_stock=True)
    width = 32
    while width <= min(widest // 4, _WIDEST_BEAM):
        for price in _PRICES_OF_A_MOVE:
            if not has_time():
                return line
            weights = SIGHTED.copy()
            weights[PARKED_CARD] = price
            beam = Beam(start, cards, rules.must_play, arriving, weights, width)
            if beam.best_first:
                line = min(line, write_out(position, beam.choices(beam.best_first[0])), key=len)
        width *= 2
    return line


def warm_up(rules: Calculation, position: Position) -> None:
    start, cards, arriving = encode(position, with_stock=True)
    Beam(start, cards, rules.must_play, arriving, SIGHTED, 1)
    Exhaustive(start, cards, False, arriving).run(1)
