"""Answers about rated matches."""

from typing import Literal

from typing_extensions import TypedDict

from samedeal_protocol.answers.base import Message, Player, Result
from samedeal_protocol.fields import ChallengeName

MatchStatus = Literal["playing", "waiting", "won", "lost", "drawn", "expired"]


class Match(TypedDict):
    """Nothing of the rival is told until it is decided."""

    game: str
    challenge: ChallengeName
    status: MatchStatus
    started_at: int
    result: Result | None
    rival: Player | None
    rival_game: str | None
    rival_result: Result | None
    rating_change: int | None
    held: bool
    """One of its games came too fast, and the ratings wait for a moderator."""


class Matches(Message):
    type: Literal["matches"]
    matches: list[Match]
