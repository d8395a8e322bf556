"""What a slow line costs a player, and how much of that their clock gets back."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

MOST_REFUND_MS = 300
"""For one wait for a new card."""
REFUNDED_SHARE = 4
"""At no point have refunds taken more than one part in so many of a game's time."""
_RECENT_PINGS = 6


class Delay(NamedTuple):
    """The part of the wait before an event that may not have been the player's."""

    round_trip_ms: int = 0
    offline_ms: int = 0
    """This is the page's own word, so it counts only in practice, which can be paused at will anyway."""


class Line:
    """One socket's recent round trips, and its last answer."""

    __slots__ = ("_answered", "_answered_at", "_round_trips", "now")

    def __init__(self, now: Callable[[], int]) -> None:
        """`now` gives steady milliseconds."""
        self.now = now
        self._round_trips: deque[int] = deque(maxlen=_RECENT_PINGS)
        self._answered = ("", 0)
        self._answered_at = 0

    def note_round_trip(self, ms: int) -> None:
        self._round_trips.append(ms)

    def note_answer(self, game: str, seq: int) -> None:
        self._answered, self._answered_at = (game, seq), self.now()

    def waited_ms(self, game: str, seq: int) -> int:
        """The lowest round trip, unless the move came too soon to have waited for its answer."""
        if not self._round_trips or self._answered != (game, seq):
            return 0
        lowest = min(self._round_trips)
        return lowest if self.now() - self._answered_at >= lowest else 0
