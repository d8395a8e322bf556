"""Answers about events."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import GameStatus, Message, Player, RulesInForce
from samedeal_protocol.fields import HeadStart, Repeat

EventStatus = Literal["scheduled", "running", "finished", "cancelled"]


AfterOutage = Literal["delayed", "replayed"]


Distinction = Literal[
    "winner",
    "quickest_win",
    "best_comeback",
    "won_a_round",
    "top_three",
    "longest_run",
    "cleared_every_deal",
    "strong_finish",
    "cleared_a_deal",
    "good_run",
    "played_every_round",
    "joined_in",
]


class Award(TypedDict):
    player: Player
    award: Distinction


class EventStanding(TypedDict):
    rank: int | None
    """Null in an event that ended before anyone scored."""
    player: Player
    points: int
    places: list[int | None]
    home: int
    elapsed_ms: int
    declared_bot: NotRequired[bool]
    left: NotRequired[bool]


class Runner(TypedDict):
    """How far someone is in the round that is being played."""

    place: int
    player: Player
    home: int
    progress: int
    face_down: NotRequired[int]
    stuck: NotRequired[bool]
    head_start: NotRequired[HeadStart]
    status: GameStatus


class MyStanding(EventStanding):
    game: str | None
    """In the round that is being played."""
    live: Runner | None
    games: list[str | None]
    """Of each ended round."""
    last_home: int | None
    """In the last ended round, if I moved a card."""
    head_start: HeadStart | None
    """In a party's present or next round."""
    last_award: Distinction | None
    """Of the party before this one, until this one begins."""
    too_fast: list[int]
    """The rounds that do not count, unless a moderator approves them."""
    hidden: list[int]
    """The rounds that a moderator has turned down."""


class Edition(TypedDict):
    edition: int
    ended_at: int
    total: int
    winners: list[Player]


class Round(TypedDict):
    ends_at: int
    dealt: int
    playing: int
    leaders: list[Runner]
    further: list[Runner]
    """Those who would be among the leaders by `progress`, but are not by place."""


class EventPage(Message):
    type: Literal["event"]
    event: str
    version: int
    edition: int
    name: str
    owner: str
    owner_name: str
    calendar: str
    """The path of its calendar, which does not give the event's code away on a private site."""
    status: EventStatus
    rules: RulesInForce
    goal: int
    round: int
    """How many have begun."""
    rounds: int
    time_limit_s: int
    break_s: int | None
    starts_at: int | None
    next_round_at: int | None
    ended_at: int | None
    paused: bool
    after_outage: AfterOutage | None
    """Why the next round is not at the time that was planned."""
    repeat: Repeat | None
    time_zone: str
    club: str | None
    """Opens the club for a member only."""
    club_name: str | None
    open: bool
    """Whether people can still join and leave."""
    provisional: bool
    """A result is waiting for a moderator, so the standings may change."""
    live: Round | None
    best_games: list[str]
    """Between two rounds: the best two of the last."""
    total: int
    offset: int
    standings: list[EventStanding]
    me: MyStanding | None
    barred: Literal["removed", "banned"] | None
    removed: list[Player]
    """For the owner."""
    past: list[Edition]
    party: bool
    climbing: list[Player]
    """In a party: up to five whom the last round has moved up most."""
    awards: list[Award]
    """Once a party is finished: one for everyone who moved a card."""


class EventSummary(TypedDict):
    event: str
    edition: int
    name: str
    status: EventStatus
    rules: RulesInForce
    at: int | None
    """Its start, or once it is over its end."""
    repeat: Repeat | None
    total: int
    winners: list[Player]
    me: EventStanding | None
    featured: bool
    party: bool


class Events(Message):
    type: Literal["events"]
    events: list[EventSummary]
