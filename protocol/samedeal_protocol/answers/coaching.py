"""Answers about hints, reviews and par."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message
from samedeal_protocol.answers.spectating import Frame


class Sentence(TypedDict):
    reason: str
    params: dict[str, str | int]
    message: str


class Step(Sentence):
    """One move of a line, with any draws that lead to it."""

    moves: int


class Hint(Message):
    type: Literal["hint"]
    game: str
    seq: int
    move: str | None
    moves: list[str]
    """`move`, and if that begins a row of draws, the rest of it and the move that it leads to."""
    sentences: list[Sentence]
    """What to do, and then why."""
    params: dict[str, str | int]
    message: str
    """Both are those of all the sentences together."""


class Review(Message):
    """`seq` and `moves` name the position that `frames` wins from: before the losing move, or else the
    last."""

    type: Literal["review"]
    game: str
    winnable: bool | None
    lost_at: int | None
    certain: bool
    instead: str | None
    lost_by: str | None
    blind_move: str | None
    blind_agrees: bool | None
    seq: int
    moves: int
    frames: list[Frame]
    steps: list[Step]
    reason: str
    params: dict[str, str | int]
    message: str
    par: int | None


class Par(Message):
    type: Literal["par"]
    game: str
    par: int | None
    moves: int
    """Of the game itself."""
    line: str | None
    """Null while the deal is secret, and if the game itself is the shortest win."""
    frames: list[Frame]
    steps: list[Step]
