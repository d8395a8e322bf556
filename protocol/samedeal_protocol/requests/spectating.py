"""Requests about watching, replays and records."""

from typing import Literal, Self

from pydantic import model_validator

from samedeal_protocol import fields
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.requests.base import Request


class Export(Request):
    type: Literal["export"]
    game: fields.Id


class Replay(Request):
    type: Literal["replay"]
    game: fields.Id
    offset: fields.Seq = 0


class Watch(Request):
    type: Literal["watch", "unwatch"]
    game: fields.Id | None = None
    race: fields.RaceCode | None = None
    event: fields.EventCode | None = None
    challenge: fields.Challenge | None = None
    date: fields.Date | None = None
    screen: bool = False
    """With `event`: this socket does not play in it, even if its player has entered."""

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if sum(subject is not None for subject in (self.game, self.race, self.event, self.challenge)) != 1:
            raise InvalidValue("one_subject")
        return self


class Live(Request):
    type: Literal["live"]
