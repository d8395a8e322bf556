"""Requests about reports and moderation."""

from typing import Annotated, Literal

from pydantic import Field

from samedeal_protocol import fields
from samedeal_protocol.requests.base import Request


class Report(Request):
    type: Literal["report"]
    player: fields.Id


class Admin(Request):
    type: Literal["admin"]
    offset: Annotated[int, Field(ge=0)] = 0
    """How many of the newest actions to pass over."""


class AdminAct(Request):
    type: Literal["admin_act"]
    verb: Annotated[Literal["approve", "hide", "rename", "dismiss", "ban"], fields.AnyCase]
    subject: fields.Id
    """A game for `approve` and `hide`, and otherwise a player."""
    name: fields.Name | None = None
    """For `rename`. Without it, a random one."""


class AdminUndo(Request):
    type: Literal["admin_undo"]
    number: int
