"""What a slow line costs a player, and how much of that their clock gets back."""

from collections import deque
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
    """One socket's recent round trips, and its last answer. Times are steady seconds."""

    __slots__ = ("_answered", "_answered_at", "_round_trips")

    def __init__(self) -> None:
        self._round_trips: deque[float] = deque(maxlen=_RECENT_PINGS)
        self._answered = ("", 0)
        self._answered_at = 0.0

    def note_round_trip(self, seconds: float) -> None:
        self._round_trips.append(seconds)

    def note_answer(self, game: str, seq: int, now: float) -> None:
        self._answered, self._answered_at = (game, seq), now

    def waited_ms(self, game: str, seq: int, now: float) -> int:
        """The lowest round trip, unless the move came too soon to have waited for its answer."""
        if not self._round_trips or self._answered != (game, seq):
            return 0
        lowest = min(self._round_trips)
        return int(1000 * lowest) if now - self._answered_at >= lowest else 0
