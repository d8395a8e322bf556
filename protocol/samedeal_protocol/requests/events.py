"""Requests about events."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from samedeal_protocol import fields
from samedeal_protocol.options import Options
from samedeal_protocol.requests.base import Creating, Paged, Request

Rounds = Annotated[int, Field(ge=1, le=20)]


TimeLimit = Annotated[int, Field(ge=10, le=3600)]


_PARTY = {"rules": {"game": "tripeaks"}, "rounds": 5, "break_s": 20}


class EventPlan(Request):
    break_s: Annotated[int, Field(ge=3, le=86_400)] | None = 60
    """Null if the owner starts each round."""
    starts_at: int | None = None
    """Null if the owner starts the event."""
    wall_time: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] | None = None
    """The time of day that was meant, such as `02:30`, in case the clocks skip it on the first day."""
    repeat: Annotated[fields.Repeat, fields.AnyCase] | None = None
    time_zone: fields.TimeZone | None = None
    """Whose wall clock a repeat keeps to. By default, the site's."""


class EventCreate(EventPlan, Creating):
    type: Literal["event_create"]
    name: fields.Title
    rules: Options
    rounds: Rounds
    time_limit_s: TimeLimit = 600
    club: fields.Code | None = None
    party: bool = False
    """Easy deals, head starts and awards. Only `name` is then needed."""

    @model_validator(mode="before")
    @classmethod
    def _with_a_partys_defaults(cls, given: Any) -> Any:
        if not (isinstance(given, dict) and given.get("party") is True):
            return given
        rules = given.get("rules", _PARTY["rules"])
        is_quick = isinstance(rules, dict) and str(rules.get("game")).lower() in ("tripeaks", "pyramid")
        return _PARTY | {"time_limit_s": 180 if is_quick else 480} | given


class EventRequest(Request):
    event: fields.EventCode


class EventEdit(EventRequest, EventPlan):
    """Changes only the fields that are given."""

    type: Literal["event_edit"]
    name: fields.Title | None = None
    rules: Options | None = None
    rounds: Rounds | None = None
    time_limit_s: TimeLimit | None = None
    only_this: bool = False
    """For an event that repeats: later editions stay as they were planned."""


class EventAgain(EventRequest):
    type: Literal["event_again"]


class Event(EventRequest, Paged):
    type: Literal["event"]
    edition: Annotated[int, Field(ge=1, lt=2**31)] | None = None
    """An earlier one, of an event that repeats."""


class EventEnter(EventRequest):
    type: Literal["event_join", "event_leave"]


class EventStep(EventRequest):
    type: Literal["event_start", "event_end_round"]
    round: int | None = None
    """The round to start or end. If it is another's turn by now, nothing happens."""


class EventPause(EventRequest):
    type: Literal["event_pause"]
    paused: bool = True


class EventSkip(EventRequest):
    type: Literal["event_skip"]
    starts_at: int
    """The start to skip. If the event has another by now, nothing happens."""


class EventFinish(EventRequest):
    type: Literal["event_finish"]


class EventCancel(EventRequest):
    type: Literal["event_cancel"]


class EventPlayer(EventRequest):
    type: Literal["event_remove", "event_readmit", "event_hand_over"]
    player: fields.Id


class Events(Request):
    type: Literal["events"]
    club: fields.Code | None = None
