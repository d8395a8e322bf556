"""Links that give data and not a screen: JSON, CSV and calendar files. They know no player."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import orjson

from samedeal.language import Language
from samedeal_protocol import answers
from samedeal_protocol.parsing import parse_request
from samedeal_protocol.requests import Request

STRANGER = ""
"""In place of a player."""
# A formula, or what a spreadsheet would turn into a number or a date.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    r"[=+\-@＝＋－＠].*|[\d\s.,:/%$€£()eE-]*\d[\d\s.,:/%()-]*|true|false"
    rf"|(?=.*\d)[\d\s.,/-]*{_MONTH}[\d\s.,/-]*|\d[\d\s:]*[ap]m?",
    re.IGNORECASE,
)


class File(NamedTuple):
    content_type: str
    body: bytes
    name: str | None = None
    """To save it under."""


class Asked(NamedTuple):
    parts: tuple[str | None, ...]
    """Of the path."""
    query: Mapping[str, str]
    site_url: str
    language: Language

    def as_request(self, **fields: str | None) -> Request:
        """With the query, checked as it would be on a socket. `fields` win over it."""
        numbers = ("offset", "limit", "edition")
        query = {
            name: int(value) if name in numbers and re.fullmatch(r"-?[0-9]{1,15}", value) else value
            for name, value in self.query.items()
            if name != "lang"
        }
        given = {name: value for name, value in fields.items() if value is not None}
        return parse_request(orjson.dumps(query | given).decode())


class Download(NamedTuple):
    path: str
    """As a page's."""
    get: Callable[[Asked], Awaitable[File]]


def json_file(answer: answers.Message) -> File:
    return File("application/json", orjson.dumps(answer))


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Adds the end of their id to each name that two players share, as the page does."""
    folded = {player: unicodedata.normalize("NFKC", name).lower() for player, name in names.items()}
    holders = Counter(folded.values())
    return {
        player: f"{name} #{player[-3:]}" if holders[folded[player]] > 1 else name
        for player, name in names.items()
    }


def csv_file(name: str, rows: Iterable[Sequence[str | int | float | None]]) -> File:
    """For Excel: with a BOM, and an apostrophe before any text that it would not leave as text."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.fullmatch(cell) else cell for cell in row]
        for row in rows
    )
    return File("text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig"), f"{name}.csv")
