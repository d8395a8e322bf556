"""A game's header as JSON. Every later version must read what this writes."""

from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from samedeal.model.header import Header

HEADER = TypeAdapter(Header)
HINTED = b'"hinted":true'
LOG_START = b"\x01"
"""Opens each log, so that an empty log is not taken for a missing one."""


def write_header(header: Header, *, without: set[str] | None = None) -> bytes:
    return HEADER.dump_json(header, exclude=without, exclude_defaults=True)


def read_header(data: bytes | str, **more: Any) -> Header:
    """`more` are the fields that it was written without."""
    return HEADER.validate_python(from_json(data) | more)
