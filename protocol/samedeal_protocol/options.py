"""Game options and deals, as requests carry them."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator
from pydantic_core import from_json

from samedeal_protocol.boards import SOLVITAIRE_COLUMNS, read_solvitaire, read_text
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.fields import Card, Id, Seed, Strict, lower_case
from samedeal_protocol.game_options import LAYOUTS, AnyLayout, AnyOptions
from samedeal_protocol.notation import plain_text

# A separator must part groups of three, so that neither 11.5 nor 1-2 is taken for another number.
# Only PySolFC's long numbers are grouped otherwise.
_DEAL_NUMBER = re.compile(
    r"[#\s]*(?:ms[#\s]*)?(\d{1,30}|\d{1,3}(?:[.,'’_\s]\d{3}){1,9}|\d(?:[_\s-]?\d){15,30})"
)


def _game_in_lower_case(value: object) -> object:
    if isinstance(value, dict) and "game" in value:
        return {**value, "game": lower_case(value["game"])}
    return value


Options = Annotated[AnyOptions, Field(discriminator="game"), BeforeValidator(_game_in_lower_case)]


def game_of_layout(layout: Iterable[str]) -> str:
    """The first game whose layout has those parts. Board text names no game."""
    return next((game for game, parts in LAYOUTS.items() if parts == set(layout)), next(iter(LAYOUTS)))


class _TextFor(NamedTuple):
    game: object
    text: str


def for_game(choice: object, rules: object) -> object:
    """The same text can be a deal of two games, so a layout's is marked with the one that it is for."""
    if isinstance(choice, Mapping) and isinstance(text := choice.get("layout"), str):
        return {**choice, "layout": _TextFor(getattr(rules, "game", None), text)}
    return choice


def _from_board_text(value: object) -> object:
    game, value = value if isinstance(value, _TextFor) else (None, value)
    if isinstance(value, str) and plain_text(value).startswith("{"):
        value = from_json(plain_text(value))
    if isinstance(value, dict) and SOLVITAIRE_COLUMNS in value:
        return read_solvitaire(value)
    return read_text(value, game) if isinstance(value, str) else value


def _from_digits(value: object) -> object:
    """PySolFC's numbers are too long for JavaScript's, so a number may come as text."""
    typed = plain_text(value).lower() if isinstance(value, str) else ""
    found = _DEAL_NUMBER.fullmatch(typed)
    return int(re.sub(r"\D", "", found[1])) if found else value


def _form_of(part: object) -> str:
    return "<columns>" if isinstance(part, list) and part and isinstance(part[0], list) else "<cards>"


_Part = Annotated[
    Annotated[list[Card], Tag("<cards>")] | Annotated[list[list[Card]], Tag("<columns>")],
    Discriminator(_form_of),
]
Layout = Annotated[
    dict[str, _Part], BeforeValidator(_from_board_text, json_schema_input_type=AnyLayout | str)
]
"""Only its cards are checked here. Its shape depends on the game that it is for."""
_Digits = BeforeValidator(_from_digits, json_schema_input_type=int | str)
NUMBERINGS = ("microsoft", "pysol")


class DealChoice(Strict):
    """Which deal to play. An empty choice asks for a fresh one."""

    seed: Seed | None = None
    layout: Layout | None = None
    """Or board text, as other programs write it."""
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
    """A wish for a deal that has been won without peeking, from 1, the easiest."""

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
            self.layout is not None,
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


DealOfRules = Annotated[
    DealChoice, BeforeValidator(lambda choice, info: for_game(choice, info.data.get("rules")))
]
"""For a request whose `rules` come before it."""
