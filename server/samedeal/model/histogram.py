"""The bands that a board's results are counted in, best first."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from samedeal.model.result import Result

_MINUTES = (0, 2, 3, 4, 6, 10)


class Band(NamedTuple):
    label: str
    won: bool
    low: int
    high: int | None
    """With `low`, the numbers in its label."""
    below: int
    """The band holds the scores under this one, down to the band before."""


@cache
def bands(goal: int) -> tuple[Band, ...]:
    wins = (
        Band(
            f"{low}–{high} min" if low else f"< {high} min",
            True,
            low,
            high,
            Result(goal, high * 60_000, goal).score,
        )
        for low, high in pairwise(_MINUTES)
    )
    slowest = Band(f"{_MINUTES[-1]}+ min", True, _MINUTES[-1], None, Result(goal - 1, 0, goal).score)
    losses = (
        Band(f"{low}–{high - 1} cards", False, low, high - 1, Result(low - 1, 0, goal).score)
        for high, low in pairwise(goal * quarters // 4 for quarters in range(4, -1, -1))
    )
    return (*wins, slowest, *losses)


def band_of(result: Result) -> Band:
    return next(band for band in bands(result.goal) if result.score < band.below)
