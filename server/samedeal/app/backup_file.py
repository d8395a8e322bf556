"""A backup's file: gzipped JSON Lines with a header, Redis's keys, the database's rows, and their count."""

import base64
import datetime
import gzip
import json
import os
import zlib
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Date, LargeBinary, Table

from samedeal.core.core import Core
from samedeal.store import checks, schema, snapshot
from samedeal.store.errors import CannotStart
from samedeal.store.snapshot import Piece
from samedeal.store.tables import METADATA

_BYTES = "latin-1"  # one character for each byte


class Rows(NamedTuple):
    table: Table
    rows: list[dict[str, Any]]


async def write(core: Core, file: Path, *, with_rows: bool) -> int:
    """Returns the number of records. Redis comes first, so that a game which ends meanwhile is not missed."""
    partial, lines_written, records = file.with_name(file.name + ".partial"), 0, 0
    heading = {
        "samedeal": await checks.stored_format(core.redis),
        "schema": schema.REVISION,
        "taken_at": core.clock.now(),
    }
    slot_owners = await core.redis.slot_owners()
    try:
        # Only its owner may read it: it holds the seeds of open dailies.
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as raw:
            with gzip.open(raw, "wt", compresslevel=1) as lines:
                print(json.dumps(heading), file=lines)
                async for line, count in _lines(core, with_rows):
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


def format_of(file: Path) -> int:
    with gzip.open(file, "rt") as lines:
        return int(json.loads(lines.readline())["samedeal"])


def read(file: Path) -> Iterator[Piece | Rows]:
    try:
        with gzip.open(file, "rt") as lines:
            parsed = map(json.loads, lines)
            heading = next(parsed)
            checks.check_format(heading["samedeal"])
            if heading.get("schema", "") > schema.REVISION:
                raise CannotStart(f"A later version of samedeal wrote {file}. Upgrade samedeal.")
            for count, line in enumerate(parsed):
                if line == {"pieces": count}:
                    lines.read()  # gzip's checksum comes last
                    return
                yield _rows(line) if isinstance(line, dict) else _piece(*line)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, StopIteration):
        pass
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    raise CannotStart(f"{file} is not a whole samedeal backup. Nothing was changed.")


async def _lines(core: Core, with_rows: bool) -> AsyncIterator[tuple[object, int]]:
    async for key, kind, ttl_ms, values in snapshot.pieces(core.redis):
        yield [key.decode(_BYTES), kind, ttl_ms, [value.decode(_BYTES) for value in values]], 1
    if with_rows:
        async for table, rows in core.database.snapshot(METADATA.sorted_tables):
            yield {"table": table.name, "columns": table.c.keys(), "rows": list(map(tuple, rows))}, len(rows)


def _as_text(value: bytes | datetime.date) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def _piece(key: str, kind: str, ttl_ms: int, values: list[str]) -> Piece:
    return Piece(key.encode(_BYTES), kind, ttl_ms, [value.encode(_BYTES) for value in values])


def _rows(line: dict[str, Any]) -> Rows:
    table = METADATA.tables[line["table"]]
    rows = [dict(zip(line["columns"], row, strict=True)) for row in line["rows"]]
    for column in (column for column in table.c if isinstance(column.type, Date | LargeBinary)):
        parse = datetime.date.fromisoformat if isinstance(column.type, Date) else base64.b64decode
        for row in rows:
            row[column.name] = None if row[column.name] is None else parse(row[column.name])
    return Rows(table, rows)
