"""Field types that several messages share."""

import datetime
import re
from functools import cache
from typing import Annotated, Literal, TypeAlias
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from samedeal_protocol import games
from samedeal_protocol.errors import InvalidValue
from samedeal_protocol.notation import plain_text, read_card, read_move, read_name, read_seed

TRAILING_PUNCTUATION = r"[\s/.,;:!?)\]}>'\"*_…»”’。、]+$"
"""What a chat or a sentence leaves at the end of a link."""
_PUNCTUATION = re.compile(TRAILING_PUNCTUATION)


def lower_case(value: object) -> object:
    return plain_text(value).lower() if isinstance(value, str) else value


def _whole_number(value: object) -> object:
    # Python holds True == 1 == 1.0, so a Literal alone would let them in.
    if isinstance(value, bool | float):
        raise InvalidValue("not_a_whole_number")
    return value


def _read_date(value: object) -> datetime.date:
    if not isinstance(value, str) or not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", plain_text(value)):
        raise InvalidValue("invalid_date")
    return datetime.date.fromisoformat(plain_text(value))


def read_code(text: str) -> str:
    last_part = _PUNCTUATION.sub("", plain_text(text)).rpartition("/")[2]
    code = re.sub(r"[\s\u2010-\u2015-]", "", last_part).lower()
    if not re.fullmatch(r"[0-9a-z]{1,64}", code):
        raise InvalidValue("invalid_code")
    return code


@cache
def _time_zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def read_time_zone(text: str) -> str:
    if zone := _time_zones().get(plain_text(text).replace(" ", "_").lower()):
        return zone
    raise InvalidValue("invalid_time_zone", value=text)


AnyCase = BeforeValidator(lower_case)
WholeNumber = BeforeValidator(_whole_number)

ChallengeName: TypeAlias = games.ChallengeName
Challenge = Annotated[ChallengeName, AnyCase]
Verdict = Literal["win", "loss", "tie"]
GameKind = Literal["practice", "daily", "race", "duel", "event", "match", "puzzle"]
RaceKind = Literal["friendly", "daily", "rated"]
Mode = Literal["daily", "race", "practice"]
"""How a profile groups games. A duel counts as practice, and a match or an event's round as a race."""
Best = Literal["first_win", "time", "moves", "run"]
Period = Literal["week", "month", "all"]
HeadStart = Literal["none", "small", "large"]
PushKind = Literal["daily", "beaten", "match", "start"]
WAKING_HOURS = range(7, 22)
"""No reminder of any kind is sent outside them."""
Repeat = Literal["daily", "weekly"]
Strength = Literal["easy", "medium", "hard"]
Emoji = Literal["👍", "👏", "😮", "😅", "🔥", "🐢"]

RequestId = Annotated[int, Field(ge=-(2**63), lt=2**64)] | Annotated[str, Field(max_length=64)]
Id = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=64)]
RaceCode = Annotated[
    str,
    StringConstraints(min_length=1, max_length=64),
    AfterValidator(lambda code: "".join(plain_text(code).upper().split())),
]
Code = Annotated[str, Field(max_length=512), AfterValidator(read_code)]
"""A club's, a device link's or a recovery code, alone or at the end of its link."""
LanguageTag = Annotated[str, StringConstraints(strip_whitespace=True, max_length=35)]
"""Such as `de` or `pt-BR`."""
Seq = Annotated[int, Field(ge=0)]
Card = Annotated[str, AfterValidator(read_card)]
Move = Annotated[str, Field(max_length=64), AfterValidator(read_move)]
Name = Annotated[str, AfterValidator(lambda text: read_name(text))]
Title = Annotated[str, AfterValidator(lambda text: read_name(text, longest=60))]
EventCode = Annotated[Code, AfterValidator(lambda code: code.upper())]
TimeZone = Annotated[str, Field(max_length=64), AfterValidator(read_time_zone)]
Seed = Annotated[str, BeforeValidator(read_seed, json_schema_input_type=str | int)]
Date = Annotated[datetime.date, BeforeValidator(_read_date)]
Undo = Annotated[Literal["free", "safe", "off"], AnyCase]


class Strict(BaseModel):
    # A misspelt option would otherwise deal another game without a word.
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")
