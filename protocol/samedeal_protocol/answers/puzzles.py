"""Answers about puzzles, and about what a player's losses have in common."""

from typing import Literal

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from samedeal_protocol.answers.base import Message
from samedeal_protocol.answers.coaching import Sentence
from samedeal_protocol.fields import ChallengeName


class PuzzleRating(Message):
    type: Literal["puzzle_rating"]
    rating: int | None
    provisional: bool


class Losses(TypedDict):
    unwinnable: int
    unlucky: int
    """The computer, without peeking, would have made the losing move too."""
    avoidable: int
    undecided: int
    pending: int
    """They are still to be reviewed, or their deals are still ranked."""


class TurningPoint(TypedDict):
    game: str
    at: int
    move: int | None
    """The number of the one that lost it. Null if the game was given up."""


class Mistake(Sentence):
    count: int
    positions: list[TurningPoint]
    """The newest."""


class Comparison(TypedDict):
    deals: int
    """Those of my games that the computer has played too, without peeking."""
    mine: int
    computers: int
    trend: Literal["gaining", "level", "falling"] | None
    """The newer half of those deals against the older. Null if they are too few to tell."""


class Insights(Message):
    """Of my games as far back as my fiftieth loss."""

    type: Literal["insights"]
    challenge: ChallengeName
    games: int
    won: int
    losses: Losses
    ranked: int
    """How many of the pending losses wait for their deals to be no secret."""
    is_working: bool
    """More will be known soon."""
    mistake: Mistake | None
    """The commonest in my avoidable losses. Null if they are too few to tell."""
    computer: Comparison
