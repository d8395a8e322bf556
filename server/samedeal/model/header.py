"""What is fixed when a game is dealt. The field names are the stored format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from samedeal.games import rules_from
from samedeal.model.calendar import Calendar
from samedeal.model.daily import Daily
from samedeal.model.result import Result
from samedeal.rules.cards import Pile
from samedeal.rules.position import Move, Position
from samedeal.rules.solitaire import Solitaire
from samedeal.rules.tasks import Task
from samedeal_protocol.fields import GameKind, Strength

# These say how a header or a race is stored.
Rules = Annotated[Solitaire, PlainValidator(rules_from), PlainSerializer(lambda rules: rules.options)]
_Deck = Annotated[Pile, BeforeValidator(str.split), PlainSerializer(" ".join)]


@dataclass(frozen=True, slots=True)
class Deal:
    """A seed, or else the cards in the order that they are dealt."""

    seed: str | None = None
    deck: _Deck = ()
    chosen: bool = False
    """A player picked this deal, and may know it."""
    daily: Daily | None = None
    """The daily that this deal is, and whose secrecy it keeps wherever it is played."""
    winnable: bool = False
    """A win was found under the rules that it is dealt with."""
    difficulty: int | None = None
    """Given only if it has been won without peeking."""
    numbered: str | None = None
    """What another program calls it, such as `microsoft 617`."""
    is_twin: bool = False
    """It was pasted while a match, a race or a round had the same cards."""
    start: Position | None = None
    """A puzzle has this in place of a seed or a deck."""

    def position(self, rules: Solitaire) -> Position:
        if self.start:
            return self.start
        return rules.deal(self.deck) if self.seed is None else rules.deal_seed(self.seed)

    def open_daily(self, now: int, calendar: Calendar) -> Daily | None:
        """The daily that keeps this deal secret, until it closes."""
        return self.daily if self.daily and now < calendar.close_of(self.daily.date) else None


class Opening(NamedTuple):
    """The part of an earlier game that a new one begins after."""

    moves: Sequence[tuple[Move, int]] = ()
    """Each with its time on that game's clock."""
    elapsed_ms: int = 0
    hinted: bool = False
    retries: Daily | None = None


class Puzzle(NamedTuple):
    id: str
    task: Task
    solution: tuple[Move, ...]
    is_first_try: bool = True


class Round(NamedTuple):
    event: str
    edition: int
    number: int


@dataclass(frozen=True, slots=True)
class Header:
    id: str
    owner: str
    rules: Rules
    deal: Deal
    dealt_at: int
    kind: GameKind = "practice"
    """A `daily` is its owner's one attempt at `deal.daily`, in a race too."""
    race: str | None = None
    deadline: int | None = None
    bot: Strength | None = None
    hinted: bool = False
    """The one thing that can change later, and only to true."""
    ghost: str | None = None
    """The ended game that this one is played against."""
    lesson: bool = False
    opening: int = 0
    """How many moves it began after: of an earlier game, or of a head start."""
    round: Round | None = None
    from_deal: bool = False
    """It is practice, but its clock runs from the deal, as that of the game which it follows did."""
    opening_ms: int = 0
    """The time on the clock that it began with. `dealt_at` is earlier than the real deal by that much."""
    makes_up: Daily | None = None
    """It is practice on that earlier daily's deal, without hints."""
    retries: Daily | None = None
    """It is practice that goes on from its owner's attempt at that daily, with no move but their own."""
    shows_score: bool = False
    """Its player chose a scoring."""
    puzzle: Puzzle | None = None

    @property
    def daily(self) -> Daily | None:
        """The daily that this game is an attempt at."""
        return self.deal.daily if self.kind == "daily" else None

    @property
    def is_timed_from_deal(self) -> bool:
        """Otherwise its clock starts at the first move."""
        return self.from_deal or self.deadline is not None

    @property
    def is_later_try(self) -> bool:
        """It is on the deal of a ghost's ended game, and is no attempt at a daily."""
        return self.ghost is not None and self.daily is None

    @property
    def is_known(self) -> bool:
        """Its player could have known the deal."""
        return self.deal.chosen or self.is_later_try

    @property
    def head_start(self) -> int:
        """How many of its moves the computer made."""
        return self.opening if self.race or self.round else 0

    @property
    def is_unaided(self) -> bool:
        return not (self.is_known or self.hinted or self.head_start)


@dataclass(frozen=True, slots=True)
class Archived:
    """What is kept of a ranked game after its replay has expired."""

    id: str
    owner: str
    daily: Daily
    seq: int
    moves: int
    result: Result
