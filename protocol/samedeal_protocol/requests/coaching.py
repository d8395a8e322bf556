"""Requests about hints, reviews and par."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Request


class Hint(Request):
    type: Literal["hint"]
    game: fields.Id
    seq: fields.Seq


class Review(Request):
    type: Literal["review"]
    game: fields.Id


class Par(Request):
    type: Literal["par"]
    game: fields.Id
    line: bool = False
