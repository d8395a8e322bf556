"""Requests about boards and ladders."""

from typing import Annotated, Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Paged, Request


class Leaderboard(Paged):
    type: Literal["leaderboard"]
    challenge: fields.Challenge
    date: fields.Date | None = None
    club: fields.Code | None = None
    around_me: bool = False
    wait_for_deal: bool = True
    """If today's deal is not ready, false answers at once, with no hash of its seed."""
    order: Annotated[Literal["time", "moves"], fields.AnyCase] = "time"


class Ladder(Paged):
    type: Literal["ladder"]
    challenge: fields.Challenge


class Ladders(Request):
    type: Literal["ladders"]
