"""Links that give data and not a screen: JSON, pictures, sheets and calendar files. They know no player."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

import orjson

from samedeal.language import Language
from samedeal_protocol import answers
from samedeal_protocol.parsing import parse_request
from samedeal_protocol.requests import Request

STRANGER = ""
"""In place of a player."""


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
    may_see_names: bool = True
    """False for a stranger to a private site."""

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
    is_for_strangers: bool = False
    """It is served even on a private site, since programs without a cookie fetch it."""


def json_file(answer: answers.Message) -> File:
    return File("application/json", orjson.dumps(answer))
