"""Reads text files as people save them."""

import codecs
import io
import re
from pathlib import Path
from typing import TextIO

from samedeal.store.errors import CannotStart
from samedeal_protocol.errors import Refusal


def open_text(file: Path) -> TextIO:
    """`-` is standard input. Bytes that are not text are kept, for `check_is_text` to find."""
    try:
        source = open(0, "rb", closefd=False) if str(file) == "-" else file.open("rb")  # noqa: SIM115
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    if source.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # PowerShell saves so.
        return io.TextIOWrapper(source, "utf-16", "replace")
    return io.TextIOWrapper(source, "utf-8-sig", "surrogateescape")


def check_is_text(text: str) -> None:
    if re.search("[\udc80-\udcff]", text):
        raise Refusal.of("not_utf8")
