"""What the server sends. These are typed dicts because every move builds one."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.errors import Code
from samedeal_protocol.fields import ChallengeName, Emoji, Strength

GameStatus = Literal["playing", "won", "lost"]
RaceStatus = Literal["lobby", "countdown", "running", "finished"]
RulesInForce = dict[str, str | int | bool | None]
Piles = dict[str, tuple[str, ...]]


class Message(TypedDict):
    re: NotRequired[int | str]


class Player(TypedDict):
    id: str
    name: str


class Result(TypedDict):
    home: int
    elapsed_ms: int


class Error(Message):
    type: Literal["error"]
    code: Code
    message: str
    retry_after_ms: NotRequired[int]


class Ok(Message):
    type: Literal["ok"]


class Welcome(Message):
    type: Literal["welcome"]
    player: Player
    token: str
    now: int
    release: str
    public_url: str | None


class Pong(Message):
    type: Literal["pong"]
    now: int


class Renamed(Message):
    type: Literal["player"]
    player: Player


class Game(Message):
    """A table, or with `piles` null only its progress."""

    type: Literal["game"]
    game: str
    seq: int
    status: GameStatus
    rules: RulesInForce
    piles: Piles | None
    legal: list[str]
    home: int
    moves: int
    elapsed_ms: int
    score: NotRequired[int]
    stuck: NotRequired[bool]
    can_undo: NotRequired[bool]
    can_finish: NotRequired[bool]
    result: NotRequired[Result]
    seed: NotRequired[str]
    sequences: NotRequired[dict[str, str]]
    owner: str
    name: NotRequired[str]
    race: NotRequired[str]
    challenge: NotRequired[ChallengeName]
    date: NotRequired[str]
    ranked: NotRequired[bool]
    archived: NotRequired[bool]
    hinted: NotRequired[bool]
    winnable: NotRequired[bool]
    difficulty: NotRequired[int]


class Frame(TypedDict):
    """One step of a replay. `piles` holds only the piles that changed since the frame before."""

    seq: int
    at_ms: int
    move: str | None
    piles: Piles | None
    home: int
    moves: int
    score: int | None


class Replay(Message):
    type: Literal["replay"]
    game: str
    total: int
    frames: list[Frame]


class Hint(Message):
    type: Literal["hint"]
    game: str
    seq: int
    move: str | None
    reason: str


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


class Event(TypedDict):
    at_ms: int
    move: str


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


class Export(Message):
    type: Literal["export"]
    record: Record


class Racer(TypedDict):
    id: str
    name: str
    game: str | None
    home: int
    moves: int
    status: GameStatus
    place: int | None
    result: Result | None
    connected: bool
    wins: int
    bot: Strength | None


class Race(Message):
    type: Literal["race"]
    race: str
    version: int
    status: RaceStatus
    host: str | None
    rules: RulesInForce
    open_table: bool
    chosen_deal: bool
    winnable: bool
    difficulty: int | None
    time_limit_s: int
    starts_in_ms: int | None
    ends_in_ms: int | None
    players: list[Racer]
    challenge: ChallengeName | None
    round: int
    previous: str | None
    rematch: str | None
    rematch_started: bool
    seed: NotRequired[str]


class Reaction(Message):
    type: Literal["reaction"]
    race: str
    player: str
    emoji: Emoji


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


class Entry(TypedDict):
    rank: int
    player: Player
    status: GameStatus
    home: int
    elapsed_ms: int
    game: str


class Bar(TypedDict):
    label: str
    won: bool
    count: int
    mine: bool


class Leaderboard(Message):
    type: Literal["leaderboard"]
    challenge: ChallengeName
    date: str
    total: int
    offset: int
    entries: list[Entry]
    me: Entry | None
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


class Today(TypedDict):
    challenge: ChallengeName
    total: int
    game: Game | None
    rank: int | None
    difficulty: int | None


class Home(Message):
    type: Literal["home"]
    date: str
    next_at: int
    dailies: list[Today]
    games: list[Game]
    races: list[Race]


AnyAnswer = (
    Error
    | Ok
    | Welcome
    | Pong
    | Renamed
    | Game
    | Replay
    | Export
    | Hint
    | Review
    | Race
    | Reaction
    | Watchers
    | Live
    | Leaderboard
    | BoardChanged
    | Home
)
