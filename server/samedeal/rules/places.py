"""What games share that clear 28 overlapping places with the help of a stock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from samedeal.rules.cards import Pile
from samedeal.rules.position import Position, numbered
from samedeal.rules.solitaire import Layout, Solitaire

PLACES = numbered("p", 28)


@dataclass(frozen=True, kw_only=True)
class Clearing(Solitaire):
    """The places are the last of its piles."""

    goal = len(PLACES)
    has_solver = True
    aim = "clear"

    def layout(self, deck: Sequence[Any]) -> Layout:
        return {"places": deck[: self.goal], "stock": deck[self.goal :]}

    def count_home(self, piles: Mapping[str, Pile]) -> int:
        return sum(not piles[place] for place in PLACES)

    @cached_property
    def covering(self) -> dict[int, list[int]]:
        """For each place, those that lie on it. All are given by their index among the piles."""
        index = self.piles.index
        return {index(place): [*map(index, self.covers.get(place, ()))] for place in PLACES}

    def uncovered(self, position: Position) -> list[int]:
        """The places whose cards are in play, by their index among the piles."""
        piles = position.piles
        return [
            place
            for place, others in self.covering.items()
            if piles[place] and not (others and (piles[others[0]] or piles[others[1]]))
        ]


def in_places(deck: Pile) -> dict[str, Pile]:
    return {place: (card,) for place, card in zip(PLACES, deck, strict=False)}


def covered_from(firsts: Sequence[int]) -> dict[str, tuple[str, str]]:
    """From the number of the left one of the two places that cover each."""
    return {place: (f"p{first}", f"p{first + 1}") for place, first in zip(PLACES, firsts, strict=False)}
