"""Each game's own searches, from the package that its rules name."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol, cast

from samedeal.rules.cards import CardSet
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.solver.verdict import Verdict

HasTime = Callable[[], bool]


class Solving(Protocol):
    def solve(self, rules: Any, position: Position, has_time: HasTime) -> Verdict: ...

    def shorten(
        self, rules: Any, position: Position, line: list[Move], has_time: HasTime, widest: int
    ) -> list[Move]: ...

    def warm_up(self, rules: Any, position: Position) -> None: ...


class Blind(Protocol):
    TRIALS: dict[str, int]
    """How much work each strength does for one decision."""

    def plan(
        self, rules: Any, position: Position, unseen: CardSet, trials: int, seed: int, is_natural: bool
    ) -> list[Move]: ...


def solving_of(game: Solitaire | type[Solitaire]) -> Solving:
    return cast(Solving, import_module(f"{game.solver}.solving"))


def blind_of(game: Solitaire | type[Solitaire]) -> Blind:
    return cast(Blind, import_module(f"{game.solver}.blind"))
