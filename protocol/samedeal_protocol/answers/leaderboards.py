"""Answers about boards and ladders."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import GameStatus, Message, OffBoard, Player, RulesInForce
from samedeal_protocol.fields import ChallengeName


class Entry(TypedDict):
    rank: int
    player: Player
    status: GameStatus
    home: int
    elapsed_ms: int
    game: str
    moves: NotRequired[int]
    """On the board by fewest moves."""


class Bar(TypedDict):
    label: str
    low: int
    high: int | None
    """The label's numbers: minutes for wins, and otherwise cards."""
    won: bool
    count: int
    mine: bool


class Leaderboard(Message):
    type: Literal["leaderboard"]
    challenge: ChallengeName
    date: str
    closes_at: int
    total: int
    offset: int
    entries: list[Entry]
    me: Entry | None
    off_board: OffBoard | None
    histogram: list[Bar]
    rules: RulesInForce
    difficulty: int | None
    seed_sha256: str | None
    seed: NotRequired[str]


class BoardChanged(Message):
    type: Literal["board_changed"]
    challenge: ChallengeName
    date: str
    total: int


class Rung(TypedDict):
    """A provisional rating has no rank."""

    rank: int | None
    player: Player
    rating: int
    races: int


class Ladder(Message):
    type: Literal["ladder"]
    challenge: ChallengeName
    total: int
    offset: int
    provisional_races: int
    entries: list[Rung]
    me: Rung | None


class Ladders(Message):
    type: Literal["ladders"]
    challenges: list[ChallengeName]
    """Those in which someone has a rating."""
