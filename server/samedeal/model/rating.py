"""Ratings. openskill rates each pair of racers, and we say how much that pair counts."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_RACES = 10
KNOWN_AFTER_RACES = 5
FULL_WINS_IN_A_ROW = 2
NEW_PUZZLE_SIGMA = 3.0
_SOLVED_SHARE = 0.72
_LEAST_WEIGHT = 0.01
_START, POINTS_PER_MU = 1500, 40
# openskill's own gamma keeps uncertainty high, and ratings then spread wider than skills do.
_MODEL = BradleyTerryFull(gamma=lambda *_: 1.0)


class Change(NamedTuple):
    """A step and a factor, so that two races that end together can be applied in either order."""

    mu: float
    sigma: float
    races: int = 0

    @property
    def reversed(self) -> "Change":
        return Change(-self.mu, 1 / self.sigma, -self.races)

    def then(self, other: "Change") -> "Change":
        return Change(self.mu + other.mu, self.sigma * other.sigma, self.races + other.races)


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0

    @property
    def points(self) -> int:
        return round(_START + POINTS_PER_MU * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES

    def after(self, change: Change) -> "Rating":
        return Rating(
            self.mu + change.mu, min(self.sigma * change.sigma, _MODEL.sigma), self.races + change.races
        )


class Finisher(NamedTuple):
    player: str
    rating: Rating
    place: int
    runs: Mapping[str, int]
    """How many rated races in a row they had won against each rival."""
    in_earnest: bool = True
    """They gave it a real try. Other races do not make a player known."""
    left: bool = False
    too_fast: bool = False


class Rated(NamedTuple):
    """What one race or match does to its players' ratings."""

    ratings: dict[str, Rating]
    """As they were before it."""
    changes: dict[str, Change]
    too_fast: dict[str, dict[str, Change]]
    """For each game that came too fast, the changes that wait for a moderator."""

    def gain(self, player: str) -> int:
        return self.ratings[player].after(self.changes[player]).points - self.ratings[player].points


def changes(field: list[Finisher]) -> dict[str, Change]:
    return {me.player: _change(me, [rival for rival in field if rival is not me]) for me in field}


def after_puzzle(player: Rating, puzzle: Rating, is_solved: bool) -> tuple[Change, Change]:
    """The player's change, and the puzzle's."""
    pair = [[_MODEL.rating(one.mu, one.sigma)] for one in (player, puzzle)]
    (mine,), (its,) = _MODEL.rate(pair, ranks=[0, 1] if is_solved else [1, 0])
    return (
        Change(mine.mu - player.mu, mine.sigma / player.sigma, 1),
        Change(its.mu - puzzle.mu, its.sigma / puzzle.sigma, 1),
    )


def puzzle_level_for(player: Rating) -> float:
    """The `mu` of a puzzle that they would solve about seven times in ten."""
    spread = math.hypot(player.sigma, NEW_PUZZLE_SIGMA, _MODEL.beta, _MODEL.beta)
    return float(player.mu - spread * math.log(_SOLVED_SHARE / (1 - _SOLVED_SHARE)))


def withheld(field: list[Finisher], suspect: str) -> dict[str, Change]:
    """What is still to be applied if a game that came too fast turns out to be honest."""
    applied = changes(field)
    due = changes([one._replace(too_fast=False) if one.player == suspect else one for one in field])
    return {
        player: Change(due[player].mu - done.mu, due[player].sigma / done.sigma)
        for player, done in applied.items()
        if due[player] != done
    }


def _change(me: Finisher, rivals: list[Finisher]) -> Change:
    step, factor = 0.0, 1.0
    for rival in rivals:
        pair = [[_MODEL.rating(one.rating.mu, one.rating.sigma)] for one in (me, rival)]
        rated = _MODEL.rate(pair, ranks=[me.place, rival.place])[0][0]
        # The pairs of one race share one game of mine, so they are not as many separate proofs.
        weight = _weight(me, rival) / math.sqrt(len(rivals))
        step += weight * (rated.mu - me.rating.mu)
        factor *= (rated.sigma / me.rating.sigma) ** weight
    return Change(step, factor, int(me.in_earnest))


def _weight(me: Finisher, rival: Finisher) -> float:
    if (me if me.place < rival.place else rival).too_fast:
        return 0
    if me.left and me.place > rival.place:
        return 1
    known = max(_LEAST_WEIGHT, min(1, rival.rating.races / KNOWN_AFTER_RACES) ** 2)
    # Only wins are discounted. Nobody farms by losing, and a few friends meet each other all the time.
    run = me.runs.get(rival.player, 0) if me.place < rival.place else 0
    return known * 0.5 ** max(0, run + 1 - FULL_WINS_IN_A_ROW)
