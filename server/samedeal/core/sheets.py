"""A table to download: as a workbook with typed cells for people, and as CSV for programs."""

import asyncio
import csv
import datetime
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from babel.dates import get_month_names

from samedeal.core.downloads import Asked, Download, File
from samedeal.language import languages
from samedeal.language.names import as_it_looks

Cell = str | int | float | None
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_TRUTHS = "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|falso|vero|waar|onwaar"


class Sheet(NamedTuple):
    name: str
    rows: Sequence[Sequence[Cell]]


def sheet_downloads(path: str, get: Callable[[Asked], Awaitable[Sheet]]) -> list[Download]:
    async def as_csv(asked: Asked) -> File:
        return _csv(await get(asked))

    async def as_workbook(asked: Asked) -> File:
        return await asyncio.to_thread(_workbook, await get(asked))

    return [Download(f"{path}.csv", as_csv), Download(f"{path}.xlsx", as_workbook)]


def told_apart(names: Mapping[str, str]) -> dict[str, str]:
    """Adds the end of their id to each name that looks like another's, as the page does."""
    folded = {player: as_it_looks(name) for player, name in names.items()}
    holders = Counter(folded.values())
    return {
        player: f"{name} #{player[-3:]}" if holders[folded[player]] > 1 else name
        for player, name in names.items()
    }


def _workbook(sheet: Sheet) -> File:
    import xlsxwriter  # Most nodes never need it.

    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as workbook:
        # With a fixed date, the same rows give the same ETag.
        workbook.set_properties({"created": datetime.datetime(2000, 1, 1, tzinfo=datetime.UTC)})
        page, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        for number, row in enumerate(sheet.rows):
            for column, cell in enumerate(row):
                if cell is not None:
                    write = page.write_string if isinstance(cell, str) else page.write_number
                    write(number, column, cell, None if number else bold)
        page.freeze_panes(1, 0)
        page.autofit()
    return File(_WORKBOOK, saved.getvalue(), f"{sheet.name}.xlsx")


def _csv(sheet: Sheet) -> File:
    """It has a BOM, for Excel."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_guarded(one) if isinstance(one, str) else one for one in row] for row in sheet.rows
    )
    return File("text/csv; charset=utf-8", text.getvalue().encode("utf-8-sig"), f"{sheet.name}.csv")


def _guarded(text: str) -> str:
    """Puts an apostrophe before whatever a spreadsheet would not leave as text. Some split at semicolons."""
    return ";".join(
        f"'{part}" if _not_text().fullmatch(unicodedata.normalize("NFKC", part).strip('" ')) else part
        for part in text.split(";")
    )


@cache
def _not_text() -> re.Pattern[str]:
    """A formula, an error, a truth value, a number, a date or a time, in any of the site's languages."""
    months = {
        re.escape(name.rstrip(".")[:3])
        for language in languages().values()
        for name in get_month_names("wide", locale=language.locale).values()
        if name.isalpha()
    }
    return re.compile(
        rf"[=+\-@#].*|{_TRUTHS}|[\d\s.,:/%$€£¥()eE-]*\d[\d\s.,:/%$€£()年月日-]*|\d[\d\s:]*[ap]m?"
        rf"|(?=.*\d)[\d\s.,/-]*(de )?({'|'.join(sorted(months))}|mrz)[^\W\d]{{0,6}}( de)?[\d\s.,/-]*",
        re.IGNORECASE,
    )
