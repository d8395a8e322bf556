"""What a feature can add to the server. Its `__init__.py` fills one of these in, and nothing else lists it.

Steps run in the order of app/features.py. Those of settlement, erasure and timers are retried until they
have all succeeded, on any node, so each must make no difference the second time.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from samedeal.core.caller import Caller
from samedeal.core.downloads import Download
from samedeal.core.games.store import Scoreboard
from samedeal.core.pages import Page
from samedeal.model.daily import Daily
from samedeal.model.game import Game
from samedeal.model.header import Round
from samedeal.model.race import Race, RaceState
from samedeal_protocol import answers, requests

Ruling = Literal["too_fast", "hidden", "approved"]
"""Where a result stands with the operator: waiting, turned down or let through."""
PlayerStep = Callable[[str], Awaitable[None]]
RaceStep = Callable[[Race], Awaitable[None]]
GameStep = Callable[[Game], Awaitable[None]]


class Timer(NamedTuple):
    run: Callable[[str], Awaitable[None]]
    """Is given the timer's name. It comes round again until it is dropped or put off."""
    is_slow: bool = False
    """It may wait for the solver, so other timers do not wait for it."""
    is_bulk: bool = False
    """Thousands can come due together, and nobody is watching, so other timers go first."""


class Job(NamedTuple):
    """Work that each node repeats."""

    run: Callable[[], Awaitable[None]]
    every_s: float
    is_slow: bool = False


class Migration(NamedTuple):
    name: str
    run: Callable[[], Awaitable[None]]
    to_format: int | None = None
    """Without one it only builds an index that older releases ignore, and runs once."""


class Watchable(Protocol):
    def channel(self, request: requests.Watch) -> str: ...

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Message: ...


@dataclass(kw_only=True, eq=False)
class Feature:
    handlers: object = None
    """An object whose methods are marked with `handles`."""
    watchable: Mapping[str, Watchable] = field(default_factory=dict)
    """By the field of `watch` that names the thing."""
    pages: Sequence[Page] = ()
    downloads: Sequence[Download] = ()
    timers: Mapping[str, Timer] = field(default_factory=dict)
    """By kind."""
    jobs: Sequence[Job] = ()

    on_node_started: Callable[[], Awaitable[None]] | None = None
    """Before it serves. A command such as `backup` does not run this."""
    on_node_stopped: Callable[[], Awaitable[None]] | None = None
    on_game_started: GameStep | None = None
    on_game_resumed: Callable[[Caller, Game], None] | None = None
    on_game_ended: GameStep | None = None
    """A step of settlement."""
    after_game_ended: GameStep | None = None
    """A later step, for work on other players' data. If that fails, the game's own result is already in."""
    on_race_started: RaceStep | None = None
    on_race_ending: RaceStep | None = None
    on_race_finished: RaceStep | None = None
    """With its result, and only for a race that counts: between two or more, on a deal that nobody chose."""
    scoreboard: Callable[[Game], Scoreboard | None] | None = None
    on_socket_greeted: Callable[[Caller], Awaitable[None]] | None = None
    on_unwatched: Callable[[Caller, requests.Watch], Awaitable[None]] | None = None
    on_socket_closed: Callable[[Caller], Awaitable[None]] | None = None

    on_player_renamed: PlayerStep | None = None
    """Others now see another name: a new one, or none because the player stays out of sight."""
    on_standing_changed: PlayerStep | None = None
    """The player was banned, let back in, or declared a bot."""
    games_of_player: Callable[[str], Awaitable[Iterable[str]]] | None = None
    """The ids that this feature keeps, for export and erasure. Some may have expired."""
    on_player_exported: Callable[[Caller, answers.MyData], Awaitable[None]] | None = None
    before_player_erased: PlayerStep | None = None
    """The account has gone, and the games are still there."""
    on_game_erased: Callable[[str, str], Awaitable[None]] | None = None
    """Is given the owner and the game's id."""
    on_player_erased: PlayerStep | None = None
    """These run in reverse order, so that a feature can still read what it was built on."""

    backup_first: Sequence[str] = ()
    """Patterns of keys that point at games. They are copied first, so that none is newer than its game."""
    backup_skips: Sequence[str] = ()
    on_restored: Mapping[str, Callable[[str], Awaitable[None]]] = field(default_factory=dict)
    """By the kind of a restored key or timer. Is given its name."""
    on_game_restored: GameStep | None = None
    migrations: Sequence[Migration] = ()

    # Facts for core/visibility.py. One feature answers each.
    find_race: Callable[[str], Awaitable[RaceState | None]] | None = None
    is_round_open: Callable[[Round], Awaitable[bool]] | None = None
    ended_attempts: Callable[[Daily, Sequence[str]], Awaitable[set[str]]] | None = None
    rulings: Callable[[Collection[str]], Awaitable[Mapping[str, Ruling]]] | None = None
