"""The moves that a head start gives: the beginning of a line that the blind player won."""

from typing import NamedTuple

from samedeal.rules.position import Move


class Openings(NamedTuple):
    """Of one deal."""

    small: tuple[Move, ...] = ()
    large: tuple[Move, ...] = ()

    def of(self, level: str | None) -> list[tuple[Move, int]]:
        """Each move with its time on the clock, which is none."""
        return [(move, 0) for move in {"small": self.small, "large": self.large}.get(level or "", ())]
