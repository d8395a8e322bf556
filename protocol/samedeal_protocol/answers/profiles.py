"""Answers about a player's day and past."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.accounts import Account
from samedeal_protocol.answers.base import Message, OffBoard, Player, Result
from samedeal_protocol.answers.clubs import ClubSummary, PlayedToday, ResultReaction
from samedeal_protocol.answers.events import EventSummary
from samedeal_protocol.answers.ghosts import PastDuel
from samedeal_protocol.answers.matches import Match
from samedeal_protocol.answers.play import Game
from samedeal_protocol.answers.races import Race
from samedeal_protocol.answers.reminders import PushSettings
from samedeal_protocol.answers.spectating import Record
from samedeal_protocol.fields import Best, ChallengeName, Mode


class Today(TypedDict):
    challenge: ChallengeName
    total: int
    game: Game | None
    rank: int | None
    off_board: OffBoard | None
    difficulty: int | None
    ready: bool
    """False while a deal that can be won is still being looked for."""
    is_usual: bool
    """I have played this daily in the last two weeks."""
    came_back: bool
    """I lost it, went back and won."""


class Loss(TypedDict):
    challenge: ChallengeName
    game: str


class BestGame(TypedDict):
    """Of a daily that has closed."""

    challenge: ChallengeName
    date: str
    game: str
    player: Player
    result: Result


Trophy = Literal["bronze", "silver", "gold"]


class Month(TypedDict):
    first: str
    days: int
    won: list[int]
    """The days of the month on which a daily was won, at the first try or later."""
    made_up: list[int]
    """Those of them that were won later."""
    trophy: Trophy | None
    next_trophy: Trophy | None
    to_go: int
    """How many more days that one takes."""
    days_left: int
    """Those from today on that are not yet won."""
    is_open: bool
    """Its days can still be made up."""


class PastTrophy(TypedDict):
    first: str
    trophy: Trophy


class Home(Message):
    type: Literal["home"]
    date: str
    next_at: int
    dailies: list[Today]
    featured: ChallengeName | None
    """The one under way, or else that of the game which I play most, among those still to be played."""
    favourite: ChallengeName
    """The one that I play most, in any way."""
    month: Month
    is_safe: bool
    """The player has a passkey or a recovery code."""
    reactions: list[ResultReaction]
    """The latest, to my results of today and yesterday."""
    games: list[Game]
    races: list[Race]
    streak: int
    played_streak: int
    ratings: dict[str, int]
    provisional: list[ChallengeName]
    clubs: list[ClubSummary]
    played_today: dict[str, PlayedToday]
    """By club."""
    duels: list[PastDuel]
    matches: list[Match]
    """Those that were decided while I was away."""
    waiting_matches: list[Match]
    """My three newest that wait for a rival."""
    yesterday: list[BestGame]
    yesterdays_loss: Loss | None
    """An attempt of mine whose review now names the move that lost it."""
    days_played: int
    """On how many days I have played a daily."""
    is_new: bool
    """I have never ended a game."""


class Chart(TypedDict):
    challenge: ChallengeName
    points: list[int]
    races: int
    provisional: bool


class Tally(TypedDict):
    challenge: ChallengeName
    mode: Mode
    played: int
    won: int
    best_ms: int | None
    fewest_moves: int | None
    longest_run: int


class Attempt(TypedDict):
    date: str
    challenge: ChallengeName
    game: str
    result: Result
    off_board: OffBoard | None
    won_on_retry: bool


class Rival(TypedDict):
    player: Player
    wins: int
    losses: int
    ties: int


class Played(TypedDict):
    game: str
    at: int
    date: NotRequired[str]
    mode: Mode
    solitaire: str
    challenge: ChallengeName | None
    result: Result


class Profile(Message):
    type: Literal["profile"]
    player: Player
    bot: bool
    private: bool
    """The viewer gets only streaks and ratings."""
    streak: int
    best_streak: int
    played_streak: int
    ratings: dict[str, int]
    puzzle_rating: int | None
    """Null until a first puzzle has ended."""
    charts: list[Chart]
    calendar: list[Attempt]
    month: Month
    trophies: list[PastTrophy]
    tallies: list[Tally]
    vegas_games: int
    bankroll: int
    rivals: list[Rival]
    duels: list[PastDuel]
    recent: list[Played]


class MyGames(Message):
    type: Literal["my_games"]
    total: int
    offset: int
    games: list[Played]
    """The newest first."""


class Bests(Message):
    type: Literal["bests"]
    game: str
    bests: list[Best]
    """The records of mine that it set. Only my last ten games have any."""
    run: int
    """The wins in a row that it made."""


class SavedGame(TypedDict):
    game: str
    dealt_at: int
    record: Record


class MyData(Message):
    """The first page has everything but the later games. `next` is the `after` of the page that follows."""

    type: Literal["my_data"]
    account: NotRequired[Account]
    profile: NotRequired[Profile]
    clubs: NotRequired[list[ClubSummary]]
    events: NotRequired[list[EventSummary]]
    matches: NotRequired[list[Match]]
    reactions: NotRequired[list[ResultReaction]]
    reminders: NotRequired[PushSettings]
    games: list[SavedGame]
    next: str | None
