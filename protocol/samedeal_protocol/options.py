"""Game options and deals, as requests carry them."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag, model_validator

from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.fields import AnyCase, Card, Id, Seed, WholeNumber, lower_case

Undo = Annotated[Literal["free", "safe", "off"], AnyCase]


class _Options(BaseModel):
    # A misspelt option would otherwise deal another game without a word.
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class KlondikeOptions(_Options):
    game: Literal["klondike"]
    draw: Annotated[Literal[1, 3], WholeNumber] = 1
    passes: Annotated[Literal[1, 3], WholeNumber] | None = None
    scoring: Annotated[Literal["standard", "vegas", "cards"], AnyCase] = "standard"
    timed: bool = False
    undo: Undo | None = None

    @model_validator(mode="after")
    def _timed_is_standard(self) -> Self:
        if self.timed and self.scoring != "standard":
            raise InvalidValue("timed_needs_standard")
        return self


class CalculationOptions(_Options):
    game: Literal["calculation"]
    must_play: bool = True
    undo: Undo | None = None


def _game_in_lower_case(value: object) -> object:
    if isinstance(value, dict) and "game" in value:
        return {**value, "game": lower_case(value["game"])}
    return value


Options = Annotated[
    KlondikeOptions | CalculationOptions, Field(discriminator="game"), BeforeValidator(_game_in_lower_case)
]


class _Layout(_Options):
    def deck(self) -> list[str]:
        """The cards in the order that they are dealt."""
        raise NotImplementedError

    def _check_deck(self) -> Self:
        deck = self.deck()
        twice = [card for card, count in Counter(deck).items() if count > 1]
        if twice:
            raise InvalidValue("cards_repeated", cards=" ".join(twice))
        if len(deck) != 52:
            raise InvalidValue("deck_size", count=len(deck))
        return self


class KlondikeLayout(_Layout):
    tableau: list[list[Card]]
    stock: list[Card]

    def deck(self) -> list[str]:
        return [card for column in self.tableau for card in column] + self.stock

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if [len(column) for column in self.tableau] != list(range(1, 8)):
            raise InvalidValue("tableau_shape")
        return self._check_deck()


class CalculationLayout(_Layout):
    foundations: list[Card]
    stock: list[Card]

    def deck(self) -> list[str]:
        return self.foundations + self.stock

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if [card[0] for card in self.foundations] != list("A234"):
            raise InvalidValue("foundation_bases")
        return self._check_deck()


def layout_of(game: str, deck: Sequence[str]) -> dict[str, list[str] | list[list[str]]]:
    """The way back from a layout's `deck`."""
    if game == "calculation":
        return {"foundations": list(deck[:4]), "stock": list(deck[4:])}
    return {"tableau": [list(deck[n * (n + 1) // 2 :][: n + 1]) for n in range(7)], "stock": list(deck[28:])}


def game_of_layout(layout: object) -> str:
    for_calculation = isinstance(layout, CalculationLayout) or (
        isinstance(layout, dict) and "foundations" in layout
    )
    return "calculation" if for_calculation else "klondike"


Layout = Annotated[
    Annotated[KlondikeLayout, Tag("klondike")] | Annotated[CalculationLayout, Tag("calculation")],
    Discriminator(game_of_layout),
]


class DealChoice(_Options):
    """Which deal to play. An empty choice asks for a fresh one."""

    seed: Seed | None = None
    layout: Layout | None = None
    game: Id | None = None
    moves: Annotated[int, Field(ge=0)] = 0
    """With `game`: begin after this many of its moves."""
    line: Annotated[str, Field(max_length=4000)] = ""
    """With `game`: and then after these moves, with spaces between them."""
    winnable: bool = False
    difficulty: Annotated[int, Field(ge=1, le=7)] | None = None
    """A wish for a deal that the blind player has won, from 1, the easiest."""

    @model_validator(mode="after")
    def _at_most_one(self) -> Self:
        if sum(map(bool, (self.seed, self.layout, self.game, self.winnable or self.difficulty))) > 1:
            raise InvalidValue("several_deals")
        if (self.moves or self.line) and not self.game:
            raise InvalidValue("moves_need_game")
        return self
