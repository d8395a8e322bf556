"""A game's result, and the order of results."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from samedeal.rules.cards import DECK
from samedeal_protocol.fields import Verdict

_TIME_BITS = 40  # 34 years; with 8 bits for the cards, a double holds the score exactly


class Result(NamedTuple):
    home: int
    """The most cards that the game ever had home."""
    elapsed_ms: int
    """When it first had them."""
    goal: int = len(DECK)
    """The `home` of a win. What was stored before format 4 has none."""

    @property
    def won(self) -> bool:
        return self.home == self.goal

    @property
    def score(self) -> int:
        """One number that sorts results, lowest first: more cards, then less time."""
        return (self.goal - self.home) << _TIME_BITS | self.elapsed_ms

    @classmethod
    def from_score(cls, score: float, goal: int) -> "Result":
        missing, elapsed_ms = divmod(int(score), 1 << _TIME_BITS)
        return cls(goal - missing, elapsed_ms, goal)


def ranks(scores: Sequence[int]) -> list[int]:
    """The rank of each score, lowest first. Equal ones share it: 1, 2, 2, 4."""
    in_order = sorted(scores)
    return [bisect_left(in_order, score) + 1 for score in scores]


def verdict(mine: int, theirs: int) -> Verdict:
    """Between two scores or two places."""
    return "win" if mine < theirs else "loss" if mine > theirs else "tie"
