"""Answers about reports and moderation."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, Player, Result


class Flagged(TypedDict):
    game: str
    player: Player
    at: int
    event: str
    result: Result
    moves: int


class Reported(TypedDict):
    player: Player
    reports: int
    names: list[str]
    banned: bool


class AdminAction(TypedDict):
    number: int
    at: int
    verb: Literal["approve", "hide", "rename", "dismiss", "ban", "grant", "revoke"]
    player: Player
    game: str | None
    former_name: str | None
    by: Player | None
    """Null for the operator, at the command line."""
    undone: bool
    undone_by: Player | None
    can_undo: bool


class Health(TypedDict):
    """Of the node that answers."""

    sockets: int
    solver_queue: int
    takes_writes: bool
    memory_percent: int | None
    uptime_s: int


class Admin(Message):
    type: Literal["admin"]
    flags: list[Flagged]
    total_flags: int
    reports: list[Reported]
    total_reports: int
    actions: list[AdminAction]
    total_actions: int
    health: Health
