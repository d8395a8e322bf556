"""How long things are kept."""

from typing import NamedTuple


class Retention(NamedTuple):
    lobby_ms: int
    idle_ms: int
    """Practice games that nobody moves in, and guests who never moved."""
    replay_ms: int
