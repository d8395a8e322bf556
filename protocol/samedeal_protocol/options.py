"""Game options and deals, as requests carry them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag, model_validator
from pydantic_core import from_json

from samedeal_protocol.boards import SOLVITAIRE_COLUMNS, read_board, read_solvitaire
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.fields import AnyCase, Card, Id, Seed, WholeNumber, lower_case
from samedeal_protocol.notation import plain_text

# A separator must part groups of three, so that neither 11.5 nor 1-2 is taken for another number.
# Only PySolFC's long numbers are grouped otherwise.
_DEAL_NUMBER = re.compile(
    r"[#\s]*(?:ms[#\s]*)?(\d{1,30}|\d{1,3}(?:[.,'’_\s]\d{3}){1,9}|\d(?:[_\s-]?\d){15,30})"
)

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


class FreeCellOptions(_Options):
    game: Literal["freecell"]
    undo: Undo | None = None


AnyOptions = KlondikeOptions | CalculationOptions | FreeCellOptions


def _game_in_lower_case(value: object) -> object:
    if isinstance(value, dict) and "game" in value:
        return {**value, "game": lower_case(value["game"])}
    return value


Options = Annotated[AnyOptions, Field(discriminator="game"), BeforeValidator(_game_in_lower_case)]


Written = dict[str, list[str] | list[list[str]]]


class _Layout(_Options):
    game: ClassVar[str]

    @classmethod
    def written(cls, deck: Sequence[str]) -> Written:
        """The way back from `deck`."""
        raise NotImplementedError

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
    game = "klondike"
    tableau: list[list[Card]]
    stock: list[Card]

    @classmethod
    def written(cls, deck: Sequence[str]) -> Written:
        return {
            "tableau": [list(deck[n * (n + 1) // 2 :][: n + 1]) for n in range(7)],
            "stock": list(deck[28:]),
        }

    def deck(self) -> list[str]:
        return [card for column in self.tableau for card in column] + self.stock

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if [len(column) for column in self.tableau] != list(range(1, 8)):
            raise InvalidValue("tableau_shape")
        return self._check_deck()


class CalculationLayout(_Layout):
    game = "calculation"
    foundations: list[Card]
    stock: list[Card]

    @classmethod
    def written(cls, deck: Sequence[str]) -> Written:
        return {"foundations": list(deck[:4]), "stock": list(deck[4:])}

    def deck(self) -> list[str]:
        return self.foundations + self.stock

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if [card[0] for card in self.foundations] != list("A234"):
            raise InvalidValue("foundation_bases")
        return self._check_deck()


class FreeCellLayout(_Layout):
    game = "freecell"
    tableau: list[list[Card]]

    @classmethod
    def written(cls, deck: Sequence[str]) -> Written:
        return {"tableau": [list(deck[column::8]) for column in range(8)]}

    def deck(self) -> list[str]:
        return [self.tableau[place % 8][place // 8] for place in range(52)]

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if [len(column) for column in self.tableau] != [7] * 4 + [6] * 4:
            raise InvalidValue("freecell_shape")
        return self._check_deck()


_LAYOUTS: dict[str, type[_Layout]] = {
    one.game: one for one in (KlondikeLayout, CalculationLayout, FreeCellLayout)
}


def layout_of(game: str, deck: Sequence[str]) -> Written:
    return _LAYOUTS[game].written(deck)


def game_of_layout(layout: object) -> str:
    """By its fields, so that a faulty one is told what its own game needs."""
    if isinstance(layout, _Layout):
        return layout.game
    fields = layout if isinstance(layout, dict) else {}
    if "foundations" in fields:
        return CalculationLayout.game
    has_seven_columns = not isinstance(fields.get("tableau"), list) or len(fields["tableau"]) == 7
    return KlondikeLayout.game if "stock" in fields or has_seven_columns else FreeCellLayout.game


def _from_board_text(value: object) -> object:
    if isinstance(value, str) and plain_text(value).startswith("{"):
        value = from_json(plain_text(value))
    if isinstance(value, dict) and SOLVITAIRE_COLUMNS in value:
        return read_solvitaire(value)
    return read_board(value) if isinstance(value, str) else value


def _from_digits(value: object) -> object:
    """PySolFC's numbers are too long for JavaScript's, so a number may come as text."""
    typed = plain_text(value).lower() if isinstance(value, str) else ""
    found = _DEAL_NUMBER.fullmatch(typed)
    return int(re.sub(r"\D", "", found[1])) if found else value


AnyLayout = KlondikeLayout | CalculationLayout | FreeCellLayout
_TaggedLayout = Annotated[
    Annotated[KlondikeLayout, Tag("klondike")]
    | Annotated[CalculationLayout, Tag("calculation")]
    | Annotated[FreeCellLayout, Tag("freecell")],
    Discriminator(game_of_layout),
]
Layout = Annotated[_TaggedLayout, BeforeValidator(_from_board_text, json_schema_input_type=AnyLayout | str)]
_Digits = BeforeValidator(_from_digits, json_schema_input_type=int | str)
NUMBERINGS = ("microsoft", "pysol")


class DealChoice(_Options):
    """Which deal to play. An empty choice asks for a fresh one."""

    seed: Seed | None = None
    layout: Layout | None = None
    """Or the board text of PySolFC and Freecell Solver."""
    microsoft: Annotated[int, Field(ge=1, lt=2**33), _Digits] | None = None
    pysol: Annotated[int, Field(ge=1, le=10**20), _Digits] | None = None
    game: Id | None = None
    moves: Annotated[int, Field(ge=0)] = 0
    """With `game`: begin after this many of its moves."""
    seq: Annotated[int, Field(ge=0)] | None = None
    """With `game`, in place of `moves`: begin as it stood at this `seq`, whatever it undid later."""
    line: Annotated[str, Field(max_length=4000)] = ""
    """With `game`: and then after these moves, with spaces between them."""
    winnable: bool = False
    difficulty: Annotated[int, Field(ge=1, le=7)] | None = None
    """A wish for a deal that the blind player has won, from 1, the easiest."""

    @model_validator(mode="before")
    @classmethod
    def _ms_is_microsoft(cls, given: object) -> object:
        """PySolFC writes Microsoft's deal 100000 as ms100000."""
        if isinstance(given, dict) and plain_text(str(given.get("pysol"))).lower().lstrip("# ").startswith(
            "ms"
        ):
            return {**given, "pysol": given.get("microsoft"), "microsoft": given["pysol"]}
        return given

    @property
    def goes_on(self) -> bool:
        """Whether it begins later than the deal."""
        return bool(self.moves or self.seq or self.line)

    @model_validator(mode="after")
    def _at_most_one(self) -> Self:
        given = (
            self.seed,
            self.layout,
            self.microsoft,
            self.pysol,
            self.game,
            self.winnable or self.difficulty,
        )
        if sum(map(bool, given)) > 1:
            raise InvalidValue("several_deals")
        if self.goes_on and not self.game:
            raise InvalidValue("moves_need_game")
        return self
