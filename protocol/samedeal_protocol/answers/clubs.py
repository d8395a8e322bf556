"""Answers about clubs and their team chats."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, Player, Result, RulesInForce
from samedeal_protocol.answers.races import RaceStatus
from samedeal_protocol.fields import ChallengeName, Emoji, Period


class ClubSummary(TypedDict):
    club: str
    name: str
    size: int


class PlayedToday(TypedDict):
    """The other members who have a result today."""

    total: int
    first: list[Player]


class ClubRace(TypedDict):
    race: str
    status: RaceStatus
    rules: RulesInForce
    seats: int
    member: Player


class Club(Message):
    type: Literal["club"]
    club: str
    name: str
    owner: str
    members: list[Player]
    races: list[ClubRace]
    read_only: bool
    """It was opened by the link that lets nobody join."""
    read_only_link: str | None
    """That link's code, for a member, once `club_share` has made it."""
    language: str
    """Of its posts to a team chat."""
    time_counts: bool


class ResultReaction(TypedDict):
    game: str
    player: Player
    emoji: Emoji


class ClubResult(TypedDict):
    challenge: ChallengeName
    game: str
    player: str
    result: Result
    moves: int
    came_back: bool
    """They went back and won it before the day closed."""
    points: int
    """A member's best of the day counts."""


class ClubDay(Message):
    type: Literal["club_day"]
    date: str
    time_counts: bool
    results: list[ClubResult]
    """The best first."""
    players: list[Player]
    """The members as of that day."""
    reactions: list[ResultReaction]


class SeasonEntry(TypedDict):
    rank: int
    player: Player
    points: int
    days: NotRequired[list[int]]
    """In a week: each day's points, from Monday."""


class Season(Message):
    type: Literal["season"]
    period: Period
    first: str
    last: str
    finished: bool
    time_counts: bool
    """On its last day so far."""
    switched_on: str | None
    """The date from which that holds, if an earlier day of it had the other rule."""
    total: int
    offset: int
    entries: list[SeasonEntry]
    me: SeasonEntry | None
    champions: list[Player]
    """Of this week or month once it has finished, and until then of the one before."""


class Webhook(TypedDict):
    """Never its address, which is a secret."""

    club: str
    name: str
    service: Literal["slack", "discord"]
    posted_at: int | None
    problem: str | None
    """Why the last try failed."""
    failing: bool


class Webhooks(Message):
    type: Literal["webhooks"]
    webhooks: list[Webhook]
