"""Answers about ghosts and duels."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message, Player, Result, RulesInForce
from samedeal_protocol.answers.play import Game
from samedeal_protocol.fields import ChallengeName, Verdict

GhostRole = Literal["duel", "leader", "median", "club"]


class PastDuel(TypedDict):
    """`as_ghost` means that the rival played against this player's game."""

    ghost: str
    rival: Player
    outcome: Verdict
    as_ghost: bool
    at: int


class Stride(TypedDict):
    at_ms: int
    home: int


class Ghost(TypedDict):
    """An ended game's progress: each time that it had more cards home than before."""

    role: GhostRole
    game: str
    player: Player
    result: Result
    unaided: bool
    too_fast: bool
    track: list[Stride]
    points: list[list[int]]
    """Pairs of milliseconds and `progress`."""


class Ghosts(Message):
    type: Literal["ghosts"]
    game: str
    ghosts: list[Ghost]


class Taker(TypedDict):
    player: Player
    game: str
    result: Result
    outcome: Verdict


class Duel(Message):
    """`daily` is set while the deal is an open daily, when taking it up is one's ranked attempt."""

    type: Literal["duel"]
    ghost: Ghost
    rules: RulesInForce
    daily: ChallengeName | None
    from_deal: bool
    """The ghost's clock ran from the deal, and so will the challenger's."""
    mine: Game | None
    total: int
    takers: list[Taker]
