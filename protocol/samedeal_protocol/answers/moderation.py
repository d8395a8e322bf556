"""Answers about reports and moderation."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, OffBoard, Player, Result
from samedeal_protocol.answers.play import Game
from samedeal_protocol.answers.spectating import Frame
from samedeal_protocol.fields import ChallengeName


class Flagged(TypedDict):
    game: str
    player: Player
    at: int
    event: str
    result: Result
    moves: int
    held: Literal["too_fast", "copied"] | None
    """Null for a result that is only reported, and still counts."""
    reports: int
    """By players."""
    reported_by_site: bool
    """A newcomer on the same network began the deal first, and so may have scouted it."""
    can_hide: bool


class Source(TypedDict):
    """The earlier game of a `scout`, or the line that version 0.2.0 held a result for following."""

    kind: Literal["scout", "attempt", "retry", "solver", "hints"]
    player: Player | None
    shared_percent: int | None
    frames: list[Frame]


class Neighbour(TypedDict):
    """Another player on the same network, who was dealt the same cards first."""

    player: Player
    earlier_ms: int


class PastResult(TypedDict):
    date: str
    challenge: ChallengeName
    result: Result
    off_board: OffBoard | None


class Case(Message):
    """`frames` leave out undone moves. They are empty while the moderator could still play the deal."""

    type: Literal["case"]
    flag: Flagged
    decided: str | None
    """The `verb` of the last action on it that has not been undone."""
    game: Game | None
    frames: list[Frame]
    waits_ms: list[int]
    """Before each event."""
    source: Source | None
    past: list[PastResult]
    neighbours: list[Neighbour]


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
