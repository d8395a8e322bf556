"""Answers about races."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import GameStatus, Message, Player, Result, RulesInForce
from samedeal_protocol.fields import ChallengeName, Emoji, HeadStart, RaceKind, Strength

RaceStatus = Literal["lobby", "countdown", "running", "finished"]


CutShort = Literal["host", "absence"]


class Racer(TypedDict):
    id: str
    name: str
    game: str | None
    home: int
    progress: int
    face_down: NotRequired[int]
    """How many cards of the columns are still to be turned."""
    stuck: NotRequired[bool]
    moves: int
    status: GameStatus
    place: int | None
    result: Result | None
    connected: bool
    wins: int
    bot: Strength | None
    head_start: NotRequired[HeadStart]
    suggested_head_start: NotRequired[HeadStart]
    """In a rematch's lobby, from the last result."""
    declared_bot: NotRequired[bool]
    rating: NotRequired[int]
    provisional: NotRequired[bool]
    rating_change: NotRequired[int]
    left: NotRequired[bool]
    too_fast: NotRequired[bool]
    hidden: NotRequired[bool]
    """It came too fast, and a moderator has turned it down."""


class Race(Message):
    type: Literal["race"]
    race: str
    kind: RaceKind
    version: int
    status: RaceStatus
    host: str | None
    rules: RulesInForce
    goal: int
    open_table: bool
    chosen_deal: bool
    winnable: bool
    difficulty: int | None
    time_limit_s: int
    starts_in_ms: int | None
    ends_in_ms: int | None
    players: list[Racer]
    challenge: ChallengeName | None
    rated: bool
    ladder: ChallengeName | None
    round: int
    previous: str | None
    rematch: str | None
    rematch_started: bool
    removed: list[Player]
    cut_short: CutShort | None
    outage_ms: int
    """How long its time limit has stood still."""
    void: bool
    """An outage cut a racer off for good, so it counts towards no rating or record."""
    seed: NotRequired[str]


class Seats(Message):
    """The unfinished races in which I have a seat, newest first."""

    type: Literal["seats"]
    races: list[str]


class Reaction(Message):
    type: Literal["reaction"]
    race: str
    player: str
    emoji: Emoji


class RacerStory(TypedDict):
    id: str
    points: list[list[int]]
    """Pairs of milliseconds and `progress`."""
    lost_at: int | None
    """The move after which no win was left, from 1, along the moves not undone."""
    lost_ms: int | None
    """When that move was made."""


class RaceStory(Message):
    type: Literal["race_story"]
    race: str
    players: list[RacerStory]
    pending: bool
    """The solver has not got to every game yet. Ask again."""
