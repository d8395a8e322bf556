"""Requests about races."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from samedeal_protocol import fields
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.options import DealOfRules, Options
from samedeal_protocol.requests.base import Creating, Request


class RaceCreate(Creating):
    type: Literal["race_create"]
    rules: Options | None = None
    deal: DealOfRules | None = None
    challenge: fields.Challenge | None = None
    time_limit_s: Annotated[int, Field(ge=10, le=3600)] = 900
    open_table: bool = False

    @model_validator(mode="after")
    def _rules_or_challenge(self) -> Self:
        if (self.rules is None) == (self.challenge is None):
            raise InvalidValue("rules_or_challenge")
        if self.deal and self.deal.goes_on:
            raise InvalidValue("moves_in_race")
        if self.challenge and self.deal:
            raise InvalidValue("challenge_takes_no_deal")
        return self


class Seats(Request):
    type: Literal["seats"]


class RaceRequest(Request):
    race: fields.RaceCode


class RaceJoin(RaceRequest):
    type: Literal["race_join"]


class RaceStart(RaceRequest):
    type: Literal["race_start"]


class RaceLeave(RaceRequest):
    type: Literal["race_leave"]
    lobby_only: bool = False


class RaceAddBot(RaceRequest, Creating):
    type: Literal["race_add_bot"]
    strength: Annotated[fields.Strength, fields.AnyCase]


class RaceKick(RaceRequest):
    type: Literal["race_kick"]
    player: fields.Id


class RaceHeadStart(RaceRequest):
    type: Literal["race_head_start"]
    player: fields.Id
    level: Annotated[fields.HeadStart, fields.AnyCase]


class RaceReadmit(RaceRequest):
    type: Literal["race_readmit"]
    player: fields.Id


class RaceEnd(RaceRequest):
    type: Literal["race_end"]


class RaceRematch(RaceRequest):
    type: Literal["race_rematch"]


class RaceReact(RaceRequest):
    type: Literal["race_react"]
    emoji: fields.Emoji


class QuickMatch(Request):
    type: Literal["quick_match"]
    challenge: fields.Challenge


class RaceStory(RaceRequest):
    type: Literal["race_story"]
    wait: bool = True
    """For the solver, up to ten seconds."""
