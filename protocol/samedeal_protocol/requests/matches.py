"""Requests about rated matches, whose two players play at different times."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Creating, Paged


class MatchPlay(Creating):
    type: Literal["match_play"]
    challenge: fields.Challenge


class Matches(Paged):
    type: Literal["matches"]
