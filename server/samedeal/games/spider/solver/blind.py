"""Spider without peeking: head for the best table that the cards in sight allow, and else deal a row."""

from functools import reduce
from itertools import repeat

from samedeal.games.spider.rules import Spider
from samedeal.games.spider.solver import solving
from samedeal.games.spider.solver.search import Beam
from samedeal.games.spider.solver.state import Taste
from samedeal.rules.cards import CardSet
from samedeal.rules.position import Move, Position

TRIALS = {"easy": 1, "medium": 4, "hard": 256}
"""The width of each one's beam."""
TASTE = Taste(28, 15, 12, 10, 40, 56, 52, 25, 6)
"""Tuned in one and two suits, on seeds of our own."""
_MOST_PATIENCE, _ENDING_STAGES, _ENDING_WIDTH = 8, 7, 128


def plan(
    rules: Spider, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool = False
) -> list[Move]:
    if not unseen and (line := _win(rules, position, min(trials, _ENDING_STAGES))):
        return line
    line = Beam(
        position, TASTE.varied(seed), trials, min(trials + 1, _MOST_PATIENCE), is_blind=True
    ).best_step()
    after = reduce(rules.after, line, position)
    return line if after.home > position.home or after.unshown != position.unshown else []


def _win(rules: Spider, position: Position, stages: int) -> list[Move]:
    """Bounded by work and not by time, so that the same cards always get the same plan."""
    turns = repeat(True, stages)
    line = solving.solve(rules, position, lambda: next(turns, False)).line or []
    return line and solving.shorten(rules, position, line, lambda: True, _ENDING_WIDTH)
