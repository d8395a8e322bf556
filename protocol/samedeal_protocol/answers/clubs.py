"""Answers about clubs and their team chats."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, Player, RulesInForce
from samedeal_protocol.answers.races import RaceStatus


class ClubSummary(TypedDict):
    club: str
    name: str
    size: int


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
