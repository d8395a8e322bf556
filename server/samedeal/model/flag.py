"""A result before the moderators."""

from collections.abc import Mapping
from typing import NamedTuple

from samedeal.model.history import Ruling
from samedeal.model.rating import Change
from samedeal.model.result import Result
from samedeal_protocol.fields import ChallengeName, GameKind


class Flag(NamedTuple):
    game: str
    player: str
    kind: GameKind
    at: int
    event: str
    """The daily, the race or the round, in words."""
    result: Result
    moves: int
    ruling: Ruling | None = None
    can_hide: bool = True
    """It is a daily's attempt, or has been held. Any other has already decided its race, round or match."""
    ladder: ChallengeName | None = None
    changes: Mapping[str, Change] | None = None
    """For a rated race: what approving it does to each racer."""
