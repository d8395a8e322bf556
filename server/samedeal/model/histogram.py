"""The bands that a board's results are counted in, best first."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from samedeal.model.result import Result


class Band(NamedTuple):
    label: str
    won: bool
    below: int
    """The band holds the scores under this one, down to the band before."""


_MINUTES = (0, 2, 3, 4, 6, 10)
_CARDS = (52, 39, 26, 13, 0)

BANDS = (
    *(
        Band(f"{low}–{high} min" if low else f"< {high} min", True, Result(52, high * 60_000).score)
        for low, high in pairwise(_MINUTES)
    ),
    Band(f"{_MINUTES[-1]}+ min", True, Result(51, 0).score),
    *(Band(f"{low}–{high - 1} cards", False, Result(low - 1, 0).score) for high, low in pairwise(_CARDS)),
)


BOUNDS: tuple[tuple[int, int | None], ...] = (
    *pairwise(_MINUTES),
    (_MINUTES[-1], None),
    *((low, high - 1) for high, low in pairwise(_CARDS)),
)
"""The numbers in each band's label."""


def band_of(result: Result) -> Band:
    return BANDS[bisect_right(BANDS, result.score, key=lambda band: band.below)]
