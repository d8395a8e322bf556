"""An exported game, as `samedeal verify` reads it."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from samedeal_protocol import fields
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.notation import read_move
from samedeal_protocol.options import Layout, Options

_NOT_MOVES = ("undo", "finish", "resign", "timeout", "pause")


def _read_event(text: str) -> str:
    word = text.strip().lower()
    return word if word in _NOT_MOVES else read_move(text)


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Event(_Part):
    at_ms: Annotated[int, Field(ge=0, lt=2**40)]
    move: Annotated[str, Field(max_length=64), AfterValidator(_read_event)]
    refunded_ms: Annotated[int, Field(ge=0, lt=2**40)] = 0
    """Of the wait just before it. `at_ms` leaves that out."""


class Outcome(_Part):
    status: Annotated[Literal["won", "lost"], fields.AnyCase]
    home: int
    elapsed_ms: int


class Record(_Part):
    format: Annotated[Literal[1], fields.WholeNumber]
    rules: Options
    seed: fields.Seed | None = None
    layout: Layout | None = None
    events: list[Event]
    result: Outcome
    challenge: fields.Challenge | None = None
    date: fields.Date | None = None
    seed_sha256: Annotated[str, fields.AnyCase] | None = None
    opening: Annotated[int, Field(ge=0)] = 0
    """How many of the events were a head start."""
    open_ms: int | None = None
    """How long the attempt could last, if a long day made that more than 25 hours."""

    outage_ms: Annotated[int, Field(ge=0)] = 0
    """How long the server could take no move. The times of the events leave that out."""
    refunded_ms: int = 0
    """The sum over the events."""

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if (self.seed is None) == (self.layout is None):
            raise InvalidValue("seed_or_layout")
        of_a_daily = (self.challenge, self.date, self.seed_sha256)
        if any(of_a_daily) and not all((*of_a_daily, self.seed)):
            raise InvalidValue("daily_record_incomplete")
        return self
