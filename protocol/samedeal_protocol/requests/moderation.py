"""Requests about reports and moderation."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from samedeal_protocol import fields
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.requests.base import Request


class Report(Request):
    """Of a player's name, or of a game's result."""

    type: Literal["report"]
    player: fields.Id | None = None
    game: fields.Id | None = None

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.player is None) == (self.game is None):
            raise InvalidValue("player_or_game")
        return self


class Admin(Request):
    type: Literal["admin"]
    offset: Annotated[int, Field(ge=0)] = 0
    """How many of the newest actions to pass over."""


class AdminCase(Request):
    type: Literal["admin_case"]
    game: fields.Id


class AdminAct(Request):
    type: Literal["admin_act"]
    verb: Annotated[Literal["approve", "hide", "rename", "dismiss", "ban"], fields.AnyCase]
    subject: fields.Id
    """A game for `approve` and `hide`, either for `dismiss`, and otherwise a player."""
    name: fields.Name | None = None
    """For `rename`. Without it, a random one."""


class AdminUndo(Request):
    type: Literal["admin_undo"]
    number: int
