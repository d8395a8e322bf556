"""What a game declares. It is one subclass, whose fields are its options. See docs/adding-a-game.md."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib import import_module
from itertools import chain, compress
from typing import Any, ClassVar, Literal

from samedeal.rules.cards import DECK, FACE_DOWN, CardSet, Pile, card_set, faces
from samedeal.rules.deal import shuffled
from samedeal.rules.position import DRAW, LONGEST_RUN, ROLES, TURN_OVER, Move, Position, parse
from samedeal.rules.reason import Reason

FACE_DOWN_PILES = [(FACE_DOWN,) * count for count in range(2 * len(DECK) + 1)]
Aim = Literal["turn", "home", "clear"]
Layout = Mapping[str, Sequence[Any]]
"""A deal as people write it: for each part, cards or else columns of cards."""


@dataclass(frozen=True, kw_only=True)
class Solitaire(ABC):
    game: ClassVar[str]
    title: ClassVar[str]
    piles: ClassVar[tuple[str, ...]]
    """Any stock comes first."""
    notation: ClassVar[Collection[Move]]
    """Every move that can be asked for."""
    goal: ClassVar[int] = len(DECK)
    """The `home` of a win."""
    covers: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For a place that others overlap, those places."""
    reasons: ClassVar[dict[str, dict[str, str]]] = {}
    """The sentences of its own errors, by their code."""
    pace: ClassVar[float] = 1
    """How long the quickest hand needs for a move, as a share of the site's limit."""
    quick_moves: ClassVar[Collection[Move]] = (DRAW, TURN_OVER)
    """Those that take a third of that, since a finger can drum on one spot."""
    has_solver: ClassVar[bool] = False
    """If so, its folder has `advice`, `solver.solving`, `solver.blind` and `solver.plain`."""
    challenges: ClassVar[dict[str, dict[str, Any]]] = {}
    """The options of each that has a daily and a ladder. Those need a solver."""
    aim: ClassVar[Aim | None] = None
    """What its puzzles ask for, if it has any: to turn cards up, to send them home, or to clear them."""
    numberings: ClassVar[tuple[str, ...]] = ()
    """Whose numbered deals it has."""
    sequences: ClassVar[dict[str, str] | None] = None
    """The ranks that each foundation takes, where suits do not matter."""

    undo: Literal["free", "safe", "off"] = "free"

    @cached_property
    def options(self) -> dict[str, str | int | bool | None]:
        return {"game": self.game, **asdict(self)}

    @property
    def play(self) -> dict[str, str | int | bool | None]:
        """The options that decide which moves are legal."""
        return {
            name: value for name, value in self.options.items() if name not in ("undo", "scoring", "timed")
        }

    @property
    def deck(self) -> Pile:
        return DECK

    def full_title(self) -> tuple[str, dict[str, int]]:
        """A message and its parameters, for where an option makes it another game."""
        return self.title, {}

    def fault_in_options(self) -> Reason | None:
        return None

    @abstractmethod
    def layout(self, deck: Sequence[Any]) -> Layout:
        """Where each card of a deck is written."""

    def fault_in_layout(self, layout: Layout) -> Reason | None:
        """For a rule of its own, or better words. rules/layouts.py checks the shape and the cards."""
        return None

    def arrange(self, deck: Pile) -> Pile:
        """A shuffled deck in the order that `deal` lays it out."""
        return deck

    @abstractmethod
    def deal(self, deck: Pile) -> Position: ...

    def deal_seed(self, seed: str) -> Position:
        return self.deal(self.arrange(shuffled(seed, self.deck)))

    def position_of(self, piles: Mapping[str, Pile], down: Mapping[str, int] | None = None) -> Position:
        """With the cards turned up that nothing covers. Piles that are left out are empty."""
        lying, hidden = [piles.get(name, ()) for name in self.piles], list[int]()
        for name, pile in zip(self.piles, lying, strict=True):
            is_covered = any(map(piles.get, self.covers.get(name, ())))
            hidden.append(min((down or {}).get(name, 0), len(pile) - bool(pile and not is_covered)))
        unshown = chain(
            piles.get("s", ()), *(pile[:count] for pile, count in zip(lying, hidden, strict=True))
        )
        named = dict(zip(self.piles, lying, strict=True))
        return Position(tuple(lying), tuple(hidden), card_set(unshown), self.count_home(named))

    def named(self, position: Position) -> dict[str, Pile]:
        return dict(zip(self.piles, position.piles, strict=True))

    def count_home(self, piles: Mapping[str, Pile]) -> int:
        return sum(len(pile) for name, pile in piles.items() if name[0] == "f")

    @abstractmethod
    def legal(self, position: Position) -> list[Move]:
        """Every legal move. Of one card's moves, the most useful comes first."""

    def effect(self, position: Position, move: Move) -> Sequence[Move]:
        """All that a legal move does, as moves from pile to pile. A pair has two, and a row many."""
        return (move,)

    def after(self, position: Position, move: Move) -> Position:
        """The position after a legal move."""
        piles = self.named(position)
        for source, target, count in map(parse, self.effect(position, move)):
            taken = piles[source][::-1] if target == "s" else piles[source][-count:]
            piles[source], piles[target] = piles[source][: -len(taken)], piles[target] + taken
        after = self.position_of(piles, dict(zip(self.piles, position.down, strict=True)))
        turnovers = position.turnovers + (move == TURN_OVER)
        return after._replace(unshown=after.unshown & position.unshown, turnovers=turnovers)

    def refusal(self, position: Position, move: Move) -> Reason | None:
        """The rule that forbids `move`, or None if it is legal."""
        if move in self.notation:
            return self.broken_rule(position, move)
        source, target, count = parse(move)
        if count > LONGEST_RUN:
            return Reason.of("run_too_long")
        if count and (lacking := [name for name in (source, target) if name not in self.piles]):
            return Reason.of("no_such_pile", pile=max(lacking, key=lambda name: (ROLES.find(name[0]), name)))
        return Reason.of("same_pile") if count and source == target else Reason.of("no_such_move")

    @abstractmethod
    def broken_rule(self, position: Position, move: Move) -> Reason | None:
        """As `refusal`, for a move of its notation."""

    def is_won(self, position: Position) -> bool:
        return position.home == self.goal

    def score(self, position: Position, elapsed_ms: int) -> int:
        """It never decides a rank."""
        return 5 * position.home

    def work_left(self, position: Position) -> int:
        """How far a win is, in the game's own units, judged by the cards that have been seen. A win has 0."""
        return self.goal - position.home

    def progress(self, position: Position, work_at_deal: int) -> int:
        """From 0 at the deal to 100, which only a win reaches."""
        return max(0, 100 * (work_at_deal - self.work_left(position)) // work_at_deal)

    def stuck(self, position: Position, legal: list[Move], unseen: CardSet, best_home: int) -> bool:
        """True only if no moves can show one of `unseen` or bring more than `best_home` cards home."""
        return not legal

    def follow_ups(self, position: Position) -> dict[Move, list[Move]]:
        """For a move of a card in sight, those that are sure to be legal next if their card is there."""
        return {}

    def stock_pass(self, position: Position) -> int | None:
        """The number of this pass through the stock, where passes are limited."""
        return None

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
        seen = self.named(position)
        for name, down in compress(zip(self.piles, position.down, strict=True), position.down):
            seen[name] = FACE_DOWN_PILES[down] + seen[name][down:]
        if "s" in seen:
            seen["s"] = FACE_DOWN_PILES[len(seen["s"])]
        return seen if self.deck is DECK else {name: faces(pile) for name, pile in seen.items()}

    def module(self, name: str) -> Any:
        """Of its own folder. Only a worker process may ask for those of the solver, since they load numba."""
        return import_module(f"{type(self).__module__.rpartition('.')[0]}.{name}")
