"""Solves Klondike with full knowledge."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from samedeal.games.klondike.rules import Klondike
from samedeal.games.klondike.solver.search import EXHAUSTED, PAUSED, WON, Search
from samedeal.games.klondike.solver.short import shorten
from samedeal.games.klondike.solver.translation import encode, write_out
from samedeal.rules.position import Position
from samedeal.solver.verdict import Verdict

__all__ = ["shorten", "solve", "warm_up"]

_FIRST_TURN, _LONGEST_TURN = 1_000, 200_000
_EASIER_AFTER = 10_000


def solve(rules: Klondike, position: Position, has_time: Callable[[], bool]) -> Verdict:
    """Three searches take turns. One is complete. One makes short dashes, each in another order, because a
    win that one order buries is often near in the next. One plays with the stock as a reserve, which is an
    easier and smaller game: if that is lost, so is this."""
    if rules.can_finish(position):
        return Verdict(True, rules.finishing_moves(position))
    deal, state = encode(rules, position)
    complete, states = Search(deal, state), _FIRST_TURN
    is_reserve = rules.draw == 1 and rules.passes is None
    easier = None if is_reserve else Search(*encode(replace(rules, draw=1, passes=None), position))
    for turn in count(1):
        search, outcome = complete, complete.run(states)
        if outcome == EXHAUSTED:
            return Verdict(False)
        if outcome == PAUSED:
            dash = Search(deal, state, may_come_down=turn % 4 == 0, whim=turn)
            if dash.run(states // 3) == WON:
                search, outcome = dash, WON
        if outcome == WON:
            line, end = write_out(rules, position, search.moves())
            return Verdict(True, line + rules.finishing_moves(end))
        if easier and complete.visited > _EASIER_AFTER:
            eased = easier.run(states // 2)
            if eased == EXHAUSTED:
                return Verdict(False)
            easier = easier if eased == PAUSED else None
        if outcome != PAUSED or not has_time():
            break
        states = min(states * 5 // 4, _LONGEST_TURN)
    return Verdict(None)


def warm_up(rules: Klondike, position: Position) -> None:
    Search(*encode(rules, position)).run(2 * _FIRST_TURN)  # enough to grow its table
