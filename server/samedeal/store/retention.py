"""How long things are kept."""

from typing import NamedTuple

from samedeal.model.calendar import DAY_MS
from samedeal.settings import Settings


class Retention(NamedTuple):
    lobby_ms: int
    idle_ms: int
    """Practice games that nobody moves in, lessons, and guests who never moved."""
    replay_ms: int | None
    """Ended games and races. None keeps them for good."""
    event_ms: int | None

    @classmethod
    def of(cls, settings: Settings) -> "Retention":
        def ms(days: float) -> int:
            return max(1, int(days * DAY_MS))

        limits = (ms(one) if one else None for one in (settings.keep_replay_days, settings.keep_event_days))
        return cls(ms(settings.keep_lobby_days), ms(settings.keep_idle_days), *limits)

    @property
    def open_ms(self) -> int:
        """For whatever leads to an open game, and must outlast it."""
        return 2 * self.idle_ms + 2 * DAY_MS
