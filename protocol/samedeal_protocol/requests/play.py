"""Requests about a game in play."""

from typing import Literal

from samedeal_protocol import fields
from samedeal_protocol.options import DealChoice, Options
from samedeal_protocol.requests.base import Creating, Request


class Play(Creating):
    type: Literal["play"]
    rules: Options
    deal: DealChoice | None = None
    lesson: bool = False


class Daily(Request):
    type: Literal["daily"]
    challenge: fields.Challenge


class DailyPrepare(Request):
    type: Literal["daily_prepare"]
    challenge: fields.Challenge


class Move(Request):
    type: Literal["move"]
    game: fields.Id
    seq: fields.Seq
    move: fields.Move


class Act(Request):
    type: Literal["undo", "finish", "resign", "pause"]
    game: fields.Id
    seq: fields.Seq


class Resume(Request):
    type: Literal["resume"]
    game: fields.Id
