"""The description of a game: one subclass, listed in `GAMES`. Its fields are its options."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import compress
from typing import Any, ClassVar, Literal

from samedeal.rules.cards import DECK, FACE_DOWN, CardSet, Pile
from samedeal.rules.deal import shuffled
from samedeal.rules.position import PARTS, PILE_NAMES, Move, Position
from samedeal.rules.violation import Violation

FACE_DOWN_PILES = [(FACE_DOWN,) * count for count in range(53)]


@dataclass(frozen=True, kw_only=True)
class Solitaire(ABC):
    game: ClassVar[str]
    title: ClassVar[str]
    piles: ClassVar[tuple[str, ...]]
    """Its notation is the moves between these, and model/log.py gives each of those a code."""
    challenges: ClassVar[dict[str, dict[str, Any]]]
    """The options of each that has a daily and a ladder."""
    solver: ClassVar[str]
    """The package with its `solving` and `blind`. Only a worker process imports it."""
    numberings: ClassVar[tuple[str, ...]] = ()
    """Whose numbered deals it has."""
    deck: ClassVar[Pile] = DECK
    sequences: ClassVar[dict[str, str] | None] = None
    """The ranks that each foundation takes, where a player needs to be told."""

    undo: Literal["free", "safe", "off"] = "free"

    @cached_property
    def options(self) -> dict[str, str | int | bool | None]:
        return {"game": self.game, **asdict(self)}

    @cached_property
    def _lacking(self) -> frozenset[int]:
        return frozenset(index for index, name in enumerate(PILE_NAMES) if name not in self.piles)

    @property
    def play(self) -> dict[str, str | int | bool | None]:
        """The options that decide which moves are legal."""
        return {
            name: value for name, value in self.options.items() if name not in ("undo", "scoring", "timed")
        }

    def arrange(self, deck: Pile) -> Pile:
        """A shuffled deck in the order that `deal` lays it out."""
        return deck

    @abstractmethod
    def deal(self, deck: Pile) -> Position: ...

    def deal_seed(self, seed: str) -> Position:
        return self.deal(self.arrange(shuffled(seed)))

    def is_won(self, position: Position) -> bool:
        return position.home == len(self.deck)

    @abstractmethod
    def legal(self, position: Position) -> list[Move]:
        """Every legal move. Of one card's moves, the most useful comes first."""

    @abstractmethod
    def after(self, position: Position, move: Move) -> Position:
        """The position after a legal move."""

    @abstractmethod
    def score(self, position: Position, elapsed_ms: int) -> int: ...

    @abstractmethod
    def work_left(self, position: Position) -> int:
        """How far a win is, in the game's own units, judged by the cards that have been seen. A win has 0."""

    def progress(self, position: Position, work_at_deal: int) -> int:
        """From 0 at the deal to 100, which only a win reaches."""
        return max(0, 100 * (work_at_deal - self.work_left(position)) // work_at_deal)

    @abstractmethod
    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        """True only if no moves can show one of `unseen` or bring more than `best_home` cards home."""

    def refusal(self, position: Position, move: Move) -> Violation | None:
        """The rule that forbids `move`, or None if it is legal."""
        if move not in PARTS:
            return Violation.of("run_too_long")
        source, target, count = PARTS[move]
        if source in self._lacking or target in self._lacking:
            return Violation.of("no_such_pile", pile=PILE_NAMES[max(self._lacking & {source, target})])
        if source == target:
            return Violation.of("same_pile")
        return self._refusal(position, source, target, count)

    @abstractmethod
    def _refusal(self, position: Position, source: int, target: int, count: int) -> Violation | None: ...

    def safe(self, position: Position, legal: list[Move]) -> list[Move]:
        """Those of `legal` that send a card home and cannot cost the game."""
        return []

    def safe_run(self, position: Position) -> list[Move]:
        """One safe move after another. It ends with any that turns a card, which the next would give away."""
        moves, unshown = list[Move](), position.unshown
        while position.unshown == unshown and not self.can_finish(position):
            if not (safe := self.safe(position, self.legal(position))):
                break
            moves.append(safe[0])
            position = self.after(position, safe[0])
        return moves

    def can_finish(self, position: Position) -> bool:
        return False

    def finishing_moves(self, position: Position) -> list[Move]:
        """The moves that win a position for which `can_finish` holds."""
        return []

    def visible(self, position: Position) -> dict[str, Pile]:
        """The piles as a player sees them."""
        seen = dict(zip(PILE_NAMES, position.piles, strict=False))
        for name, down in compress(zip(PILE_NAMES, position.down, strict=False), position.down):
            seen[name] = FACE_DOWN_PILES[down] + seen[name][down:]
        seen["s"] = FACE_DOWN_PILES[len(seen["s"])]
        return seen
