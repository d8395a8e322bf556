"""A backup's file: gzipped JSON Lines with a header, Redis's keys, the database's rows, and their count."""

import base64
import datetime
import gzip
import json
import os
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from sqlalchemy import Date, LargeBinary, Table

from samedeal.core.core import Core
from samedeal.store import checks, schema, snapshot
from samedeal.store.errors import CannotStart
from samedeal.store.site import MARK
from samedeal.store.snapshot import Piece

_BYTES = "latin-1"  # one character for each byte


class Heading(NamedTuple):
    format: int
    schema: str
    """The revision that its rows have."""
    taken_at: int
    mark: str | None
    """The site's, as in store/site.py. Headings before format 4 have none."""


class Rows(NamedTuple):
    table: str
    columns: list[str]
    rows: list[list[Any]]

    def values_for(self, table: Table) -> list[dict[str, Any]]:
        rows = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        for column in (column for column in table.c if isinstance(column.type, Date | LargeBinary)):
            parse = datetime.date.fromisoformat if isinstance(column.type, Date) else base64.b64decode
            for row in rows:
                row[column.name] = None if row[column.name] is None else parse(row[column.name])
        return rows


async def write(core: Core, file: Path) -> int:
    """Returns the number of records. An earlier version's data is copied as it is, for it to restore.

    Redis comes first, so that a game which ends meanwhile is not missed.
    """
    partial, lines_written, records = file.with_name(file.name + ".partial"), 0, 0
    revision = "" if await core.site.is_unconverted() else await schema.revision_of(core.database)
    tables = await schema.tables_at(core.database, revision) if revision else []
    heading = {
        "samedeal": schema.format_of(revision) if revision else await checks.stored_format(core.redis),
        "schema": revision,
        "taken_at": core.clock.now(),
        "mark": await core.site.get(MARK) if revision else None,
    }
    slot_owners = await core.redis.slot_owners()
    try:
        # Only its owner may read it: it holds the seeds of open dailies.
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as raw:
            with gzip.open(raw, "wt", compresslevel=1) as lines:
                print(json.dumps(heading), file=lines)
                async for line, count in _lines(core, tables):
                    print(json.dumps(line, default=_as_text), file=lines)
                    lines_written, records = lines_written + 1, records + count
                print(json.dumps({"pieces": lines_written}), file=lines)
            raw.flush()
            os.fsync(raw.fileno())
        if "[" in str(slot_owners) or slot_owners != await core.redis.slot_owners():
            raise CannotStart(
                "The Cluster's slots were moving, so keys could be missing. Try again afterwards."
            )
        partial.replace(file)
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return records


def heading_of(file: Path) -> Heading:
    with _opened(file) as lines:
        found = json.loads(lines.readline())
        return Heading(
            int(found["samedeal"]), found.get("schema", ""), int(found["taken_at"]), found.get("mark")
        )


def check(file: Path) -> int:
    """Reads it to its end, and returns the number of records."""
    heading = heading_of(file)
    checks.check_format(heading.format)
    if heading.schema > schema.REVISION:
        raise CannotStart(f"A later version of samedeal wrote {file}. Upgrade samedeal.")
    return sum(len(part.rows) if isinstance(part, Rows) else 1 for part in read(file))


def read(file: Path) -> Iterator[Piece | Rows]:
    with _opened(file) as lines:
        for count, line in enumerate(map(json.loads, islice(lines, 1, None))):
            if line == {"pieces": count}:
                lines.read()  # gzip's checksum comes last
                return
            yield Rows(**line) if isinstance(line, dict) else _piece(*line)
        raise EOFError


@contextmanager
def _opened(file: Path) -> Iterator[TextIO]:
    try:
        with gzip.open(file, "rt") as lines:
            yield lines
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError):
        raise CannotStart(f"{file} is not a whole samedeal backup. Nothing was changed.") from None
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None


async def _lines(core: Core, tables: list[Table]) -> AsyncIterator[tuple[object, int]]:
    async for key, kind, ttl_ms, values in snapshot.pieces(core.redis):
        yield [key.decode(_BYTES), kind, ttl_ms, [value.decode(_BYTES) for value in values]], 1
    if tables:
        async for table, rows in core.database.snapshot(tables):
            yield {"table": table.name, "columns": table.c.keys(), "rows": list(map(tuple, rows))}, len(rows)


def _as_text(value: bytes | datetime.date) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _piece(key: str, kind: str, ttl_ms: int, values: list[str]) -> Piece:
    return Piece(key.encode(_BYTES), kind, ttl_ms, [value.encode(_BYTES) for value in values])
