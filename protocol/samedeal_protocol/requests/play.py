"""Requests about a game in play."""

from typing import Annotated, Literal

from pydantic import Field

from samedeal_protocol import fields
from samedeal_protocol.options import DealOfRules, Options
from samedeal_protocol.requests.base import Creating, Request


class Play(Creating):
    type: Literal["play"]
    rules: Options
    deal: DealOfRules | None = None
    lesson: bool = False


class Daily(Request):
    type: Literal["daily"]
    challenge: fields.Challenge


class MakeUp(Creating):
    type: Literal["make_up"]
    challenge: fields.Challenge
    date: fields.Date


class DailyPrepare(Request):
    type: Literal["daily_prepare"]
    challenge: fields.Challenge


class GameEvent(Request):
    game: fields.Id
    seq: fields.Seq
    offline_ms: Annotated[int, Field(ge=0, lt=2**40)] = 0
    """In practice: the player was cut off for this long since the last event, and the clock leaves it out."""


class Move(GameEvent):
    type: Literal["move"]
    move: fields.Move


class Act(GameEvent):
    type: Literal["undo", "finish", "resign", "pause"]


class Resume(Request):
    type: Literal["resume"]
    game: fields.Id
