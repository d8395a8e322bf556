"""Reads text files as people save them."""

import codecs
import re
import sys
from pathlib import Path

from samedeal.store.errors import CannotStart
from samedeal_protocol.errors import Refusal


def read_text(file: Path, most_bytes: int | None = None) -> str:
    """`-` is standard input. Bytes that are not text are kept, for `check_is_text` to find."""
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(-1 if most_bytes is None else most_bytes + 1)
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    if most_bytes is not None and len(data) > most_bytes:
        raise CannotStart(f"{file} is larger than {most_bytes // 1_000_000} MB.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell saves
        return data.decode("utf-16", "replace")
    return data.decode("utf-8-sig", "surrogateescape")


def check_is_text(text: str) -> None:
    if re.search("[\udc80-\udcff]", text):
        raise Refusal.of("not_utf8")
