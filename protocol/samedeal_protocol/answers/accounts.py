"""Answers about the connection, the account and its devices."""

from typing import Any, Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, Player

Topic = Literal["account", "seats", "outage", "outage_over"]


class Day(TypedDict):
    """The date of today's dailies, and when the next ones begin."""

    date: str
    ends_at: int
    time_zone: str


class Welcome(Message):
    type: Literal["welcome"]
    player: Player
    token: str
    now: int
    day: Day
    release: str
    public_url: str | None
    invite_only: bool
    name_is_generated: bool


class Pong(Message):
    type: Literal["pong"]
    now: int
    day: Day


class Notice(Message):
    """For a socket whose `hello` asked for `notices`: something that it may have shown has changed."""

    type: Literal["notice"]
    about: Topic


class Renamed(Message):
    type: Literal["player"]
    player: Player


class Account(Message):
    type: Literal["account"]
    player: Player
    devices: int
    recovery_made_at: int | None
    recovery_is_mine: bool
    passkeys: int
    passkeys_of_others: int
    """Those that another device made or last used, which `sign_out_others` removes."""
    passkeys_synced: int
    """Those that are backed up, and so outlast their device."""
    backup_days: int
    """How long the server's own backups can hold a player who has been deleted."""
    unlisted: bool
    bot: bool
    banned: bool
    moderator: bool
    name_is_generated: bool


class Secret(Message):
    type: Literal["code"]
    code: str
    expires_in_ms: int | None


class PasskeyOptions(Message):
    type: Literal["passkey_options"]
    options: dict[str, Any]
    """In WebAuthn's JSON form."""


class SignedIn(Message):
    type: Literal["signed_in"]
    player: Player
    token: str | None
