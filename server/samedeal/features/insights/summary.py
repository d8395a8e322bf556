"""From the findings about a player's games, newest first, to what they are told."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import sqrt
from statistics import mean, stdev
from typing import Literal, NamedTuple

from samedeal.features.insights.store import Finding
from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.rules.advice import advice_of
from samedeal.rules.position import is_draw
from samedeal.solver.verdict import Review
from samedeal_protocol import advice, answers

_FEWEST_MISTAKES, _FEWEST_FOR_A_TREND = 3, 20
_BEYOND_CHANCE = 1.65
"""In standard errors. A player who has not changed is told otherwise one time in ten."""


class Played(NamedTuple):
    header: Header
    won: bool
    finding: Finding | None
    is_ranked: bool

    @property
    def waits_for_review(self) -> bool:
        return not (self.finding or self.is_ranked)


def finding_of(game: Game, review: Review, computer_won: bool) -> Finding:
    """For a loss."""
    if not review.line:
        return Finding(computer_won, "unwinnable" if review.winnable is False else "undecided")
    if review.blind_agrees:
        return Finding(computer_won, "unlucky")
    if not review.lost_at and [*log.events(game.log)][-1][0] == log.TIMEOUT:
        return Finding(computer_won, "undecided")
    if not review.lost_at:
        return Finding(computer_won, "avoidable", "often_still_winnable")
    rules, (*before, move) = game.header.rules, game.standing_moves()[: review.lost_at]
    position = reduce(rules.after, before, game.header.deal.position(rules))
    cause = "drew_past" if is_draw(move) else advice_of(rules).cause(position, move, review.line).reason
    mistake = f"often_{cause}" if f"often_{cause}" in advice.SENTENCES else "often_wrong_order"
    return Finding(computer_won, "avoidable", mistake, review.lost_at)


def losses(games: Sequence[Played]) -> answers.Losses:
    kinds = Counter(game.finding and game.finding.loss for game in games if not game.won)
    return {
        "unwinnable": kinds["unwinnable"],
        "unlucky": kinds["unlucky"],
        "avoidable": kinds["avoidable"],
        "undecided": kinds["undecided"],
        "pending": kinds[None],
    }


def commonest_mistake(games: Sequence[Played]) -> tuple[str, list[answers.TurningPoint]] | None:
    """Its reason, and where it was made."""
    made: dict[str, list[answers.TurningPoint]] = {}
    for header, _, finding, _ in games:
        if finding and finding.mistake:
            point: answers.TurningPoint = {"game": header.id, "at": header.dealt_at, "move": finding.lost_at}
            made.setdefault(finding.mistake, []).append(point)
    commonest = max(made.items(), key=lambda one: len(one[1]), default=None)
    return commonest if commonest and len(commonest[1]) >= _FEWEST_MISTAKES else None


def comparison(games: Sequence[Played]) -> answers.Comparison:
    """Hints are the computer's own moves, so a game with one compares nothing."""
    pairs = [(one.won, one.finding.computer_won) for one in games if one.finding and not one.header.hinted]
    return {
        "deals": len(pairs),
        "mine": sum(mine for mine, _ in pairs),
        "computers": sum(its for _, its in pairs),
        "trend": _trend([mine - its for mine, its in pairs]),
    }


def _trend(leads: list[int]) -> Literal["gaining", "level", "falling"] | None:
    if len(leads) < _FEWEST_FOR_A_TREND:
        return None
    half = len(leads) // 2
    change = mean(leads[:half]) - mean(leads[-half:])
    if abs(change) <= _BEYOND_CHANCE * stdev(leads) * sqrt(2 / half):
        return "level"
    return "gaining" if change > 0 else "falling"
