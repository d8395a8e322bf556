"""What a game is played for. The core asks a game's contest, and never its kind."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import field
from typing import ClassVar, NamedTuple

from samedeal.core.caller import Caller
from samedeal.core.wiring import Service
from samedeal.model.career import Career
from samedeal.model.flag import Flag
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Held
from samedeal.model.terms import Terms
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import GameKind


class Scoreboard(NamedTuple):
    """A field of a hash in the game's bucket, which each move sets in the same step. See append.lua."""

    key: str
    field: str
    value: str


class Contest(Service, ABC):
    """Each is one class, in its feature's folder. tests/core/test_contests.py asks each every question."""

    terms: ClassVar[Terms]
    is_raced: ClassVar[bool] = False
    """It is for those games of its kind that are played in a race."""

    @abstractmethod
    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        """While the contest is undecided, those who may see a game's cards beside its owner. Then None."""

    @abstractmethod
    async def is_ranking_on(self, fingerprint: str) -> bool:
        """Whether results can still be set on the deal with that fingerprint."""

    def locks_deal(self, header: Header) -> bool:
        """Whether every other game on this deal is closed to its owner until this one ends."""
        return False

    def check_may_hint(self, header: Header) -> None:
        raise Refusal.of("hints_in_practice_only")

    async def check_is_over(self, header: Header) -> None:
        """Refuses to have an ended game reviewed, raced or dealt again while others play beside it."""

    def scoreboard(self, game: Game) -> Scoreboard | None:
        return None

    def count(self, career: Career, game: Game, too_fast: bool, held: Held | None) -> Career:
        """Its player's career with an ended game, in the transaction that stores that."""
        return career.after_game(game, self.terms, too_fast)

    def on_resumed(self, caller: Caller, game: Game) -> None:
        """A socket has come back to a game that is still being played."""

    async def on_closed(self, game: Game) -> None:
        """The game is about to leave Redis. A second run must make no difference."""

    async def on_ruled(self, flag: Flag, header: Header | None, counted: int) -> None:
        """In a ruling's transaction. `counted` is 1 if the game now counts, -1 if no longer, and else 0."""


class Contests(Service):
    _all: dict[tuple[GameKind, bool], Contest] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Contest]:
        return iter(self._all.values())

    def add(self, contests: Iterable[Contest]) -> None:
        self._all |= {(contest.terms.kind, contest.is_raced): contest for contest in contests}

    def of(self, header: Header) -> Contest:
        return self._all[header.kind, header.race is not None]

    def named(self, kind: GameKind) -> Contest:
        """For a result whose header may have expired."""
        return self._all.get((kind, False)) or self._all[kind, True]

    def is_listed(self, game: Game) -> bool:
        """False too for a lesson, and for a deal whose clock never started."""
        return game.started_at is not None and not game.header.lesson and self.of(game.header).terms.is_listed
