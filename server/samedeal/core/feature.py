"""What a feature can add to the server. Its `__init__.py` returns one of these, and nothing else lists it.

Steps run in the order of app/features.py. One that runs in a transaction happens once, or not at all.
The others are retried until they succeed, on any node, so each must make no difference the second time.
"""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from samedeal.core.caller import Caller
from samedeal.core.downloads import Download
from samedeal.core.games.contests import Contest
from samedeal.core.pages import Page
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal_protocol import answers, requests

PlayerStep = Callable[[str], Awaitable[None]]
GameStep = Callable[[Game], Awaitable[None]]


class Timer(NamedTuple):
    run: Callable[[str], Awaitable[object]]
    """Is given the timer's name. If it fails, it comes round again."""
    is_kept: bool = False
    """It comes round again even so, until it has dropped itself or put itself off."""
    is_slow: bool = False
    """It may wait for the solver, so other timers do not wait for it."""
    is_bulk: bool = False
    """Thousands can come due together, and nobody is watching, so other timers go first."""
    find_due: Callable[[int], Awaitable[Sequence[str]]] | None = None
    """For things whose times are in the database: returns those that are due. Redis only leases them."""


class Job(NamedTuple):
    """Work that each node repeats."""

    run: Callable[[], Awaitable[None]]
    every_s: float
    is_slow: bool = False


class Watchable(Protocol):
    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Message: ...

    async def unwatch(self, caller: Caller, request: requests.Watch) -> None: ...


@dataclass(kw_only=True, eq=False)
class Feature:
    handlers: Sequence[object] = ()
    """Services with methods that are marked with `handles`."""
    contests: Sequence[Contest] = ()
    watchable: Mapping[str, Watchable] = field(default_factory=dict)
    """By the field of `watch` that names the thing."""
    pages: Sequence[Page] = ()
    downloads: Sequence[Download] = ()
    timers: Mapping[str, Timer] = field(default_factory=dict)
    """By kind."""
    jobs: Sequence[Job] = ()

    on_node_stopped: Callable[[], Awaitable[None]] | None = None
    on_games_ended: Callable[[Sequence[Game]], Awaitable[None]] | None = None
    """In the transaction that stores them."""
    on_game_closed: GameStep | None = None
    """The game is about to leave Redis, because it is settled or its player has gone."""
    on_socket_greeted: Callable[[Caller], Awaitable[None]] | None = None
    on_socket_closed: Callable[[Caller], Awaitable[None]] | None = None

    on_player_banned: PlayerStep | None = None
    """Before `on_player_changed`, at each change to a player who is banned."""
    on_player_changed: PlayerStep | None = None
    """Their name, their standing or one of their results has changed, or they have been deleted."""
    on_player_exported: Callable[[Caller, answers.MyData], Awaitable[None]] | None = None
    on_player_erased: PlayerStep | None = None
    """In the transaction, just before their rows go. It is for what a foreign key cannot do."""
    after_player_erased: PlayerStep | None = None
    """Clears what Redis has of them."""
    on_restored: Callable[[], Awaitable[None]] | None = None
    """Squares what Redis holds, after a restore or a conversion. Neither copies it in one instant."""

    link_holders: Callable[[str], Awaitable[Collection[str] | None]] | None = None
    """If that code invites to a private site, the players who are known to have it. Otherwise None."""
    companions: Callable[[Header], Awaitable[Collection[str]]] | None = None
    """Those who play in company with the game's owner."""
