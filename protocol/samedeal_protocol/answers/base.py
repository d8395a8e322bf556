"""What all answers share."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.errors import Code

GameStatus = Literal["playing", "won", "lost"]


OffBoard = Literal["too_fast", "copied", "hidden", "bot", "banned", "no_move"]


RulesInForce = dict[str, str | int | bool | None]


class Message(TypedDict):
    re: NotRequired[int | str]


class Player(TypedDict):
    id: str
    name: str


class Result(TypedDict):
    home: int
    elapsed_ms: int
    goal: NotRequired[int]
    """The `home` of a win. It is left out where that is one whole deck."""
    refunded_ms: NotRequired[int]
    """In a game or a racer: what had been refunded by then, if anything."""


class Error(Message):
    type: Literal["error"]
    code: Code
    message: str
    reason: str
    params: dict[str, str | int]
    retry_after_ms: NotRequired[int]


class Ok(Message):
    type: Literal["ok"]
