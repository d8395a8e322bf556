"""A player's ranked dailies, and the streaks that they make."""

import datetime
from typing import Literal, NamedTuple, get_args

from samedeal.model.result import Result

Held = Literal["too_fast", "copied"]
"""Only version 0.2.0 held a result as copied."""
HELD: tuple[Held, ...] = get_args(Held)
Withheld = Literal[Held, "hidden"]
Ruling = Literal[Withheld, "approved"]
"""Where a result stands with the moderators: waiting, turned down or let through."""


class Attempt(NamedTuple):
    game: str
    result: Result
    withheld: Withheld | None = None
    """Why it is not on the board."""
    has_moved: bool = True
    won_on_retry: bool = False
    moves: int = 0
    came_back: bool = False


def withheld_by(ruling: Ruling | None) -> Withheld | None:
    return None if ruling == "approved" else ruling


class Days(NamedTuple):
    """A set of dates with a bit for each, so that ten years take under a kilobyte."""

    first: int = 0
    """The ordinal of the date that the lowest bit stands for."""
    bits: str = "0"
    """In hexadecimal."""

    def adding(self, date: datetime.date) -> "Days":
        day = date.toordinal()
        first = min(self.first or day, day)
        earlier = int(self.bits, 16) << max(0, self.first - first)
        return Days(first, f"{earlier | 1 << day - first:x}")

    def has(self, date: datetime.date) -> bool:
        place = date.toordinal() - self.first
        return place >= 0 and bool(int(self.bits, 16) >> place & 1)

    def dates(self) -> list[datetime.date]:
        oldest_first = reversed(f"{int(self.bits, 16):b}")
        return [datetime.date.fromordinal(self.first + n) for n, bit in enumerate(oldest_first) if bit == "1"]

    @property
    def total(self) -> int:
        return int(self.bits, 16).bit_count()

    @property
    def best_streak(self) -> int:
        return max(map(len, f"{int(self.bits, 16):b}".split("0")))

    def streak(self, today: datetime.date) -> int:
        """A streak stands until the end of the first day that is missing."""
        span = today.toordinal() - self.first + 1
        if not self.first or span <= 0:
            return 0
        newest_first = f"{int(self.bits, 16) % (1 << span):0{span}b}"
        return len(newest_first.removeprefix("0").partition("0")[0])
