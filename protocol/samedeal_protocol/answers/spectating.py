"""Answers about watching, replays and records."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import GameStatus, Message, Player, Result, RulesInForce
from samedeal_protocol.answers.play import Piles
from samedeal_protocol.answers.races import RaceStatus
from samedeal_protocol.fields import ChallengeName


class Frame(TypedDict):
    """One step of a replay. `piles` holds only the piles that changed since the frame before."""

    seq: int
    at_ms: int
    move: str | None
    piles: Piles | None
    home: int
    progress: int
    moves: int
    score: int | None
    stock_pass: NotRequired[int]


class Replay(Message):
    type: Literal["replay"]
    game: str
    total: int
    frames: list[Frame]


class Event(TypedDict):
    at_ms: int
    move: str
    refunded_ms: NotRequired[int]


class Outcome(Result):
    status: GameStatus


class Record(TypedDict):
    format: Literal[1]
    rules: RulesInForce
    seed: NotRequired[str]
    layout: NotRequired[dict[str, list[str] | list[list[str]]]]
    events: list[Event]
    result: Outcome
    challenge: NotRequired[ChallengeName]
    date: NotRequired[str]
    seed_sha256: NotRequired[str]
    opening: NotRequired[int]
    open_ms: NotRequired[int]
    outage_ms: NotRequired[int]
    refunded_ms: NotRequired[int]


class Export(Message):
    type: Literal["export"]
    record: Record


class Watchers(Message):
    type: Literal["watchers"]
    game: NotRequired[str]
    race: NotRequired[str]
    count: int


class LiveGame(TypedDict):
    game: str
    player: Player
    rules: RulesInForce
    home: int
    progress: int
    challenge: ChallengeName | None
    table: bool


class LiveRace(TypedDict):
    race: str
    status: RaceStatus
    rules: RulesInForce
    seats: int
    players: list[Player]


class Live(Message):
    type: Literal["live"]
    games: list[LiveGame]
    races: list[LiveRace]
