"""How long things are kept."""

from typing import NamedTuple

from samedeal.model.calendar import DAY_MS


class Retention(NamedTuple):
    lobby_ms: int
    idle_ms: int
    """Practice games that nobody moves in, lessons, and guests who never moved."""
    replay_ms: int | None
    """Ended games and races. None keeps them for good."""
    event_ms: int | None

    @property
    def open_ms(self) -> int:
        """For whatever leads to an open game, and must outlast it."""
        return 2 * self.idle_ms + 2 * DAY_MS
