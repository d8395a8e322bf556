"""`samedeal backup` and `restore`. The file is gzipped JSON Lines: a header, the pieces, and their count."""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from samedeal.app.node import Node
from samedeal.app.one_off import check_has_data, with_node
from samedeal.settings import Settings
from samedeal.store import checks, snapshot
from samedeal.store.errors import CannotStart
from samedeal.store.snapshot import Piece

_BYTES = "latin-1"  # one character for each byte
_PIECES_PER_WRITE = 200


def back_up(settings: Settings, file: Path) -> int:
    check_has_data(settings)
    return with_node(settings, lambda node: write_backup(node, file))


def restore(settings: Settings, file: Path, replace: bool) -> int:
    return with_node(settings, lambda node: restore_backup(node, file, replace))


async def write_backup(node: Node, file: Path) -> int:
    partial, count = file.with_name(file.name + ".partial"), 0
    heading = {"samedeal": await checks.stored_format(node.core.database), "taken_at": node.clock.now()}
    slot_owners = await node.core.database.slot_owners()
    try:
        # Only its owner may read it: it holds the seeds of open dailies.
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as raw:
            with gzip.open(raw, "wt", compresslevel=6) as lines:
                print(json.dumps(heading), file=lines)
                async for key, kind, ttl_ms, values in snapshot.pieces(node.core.database):
                    print(
                        json.dumps([key.decode(_BYTES), kind, ttl_ms, [v.decode(_BYTES) for v in values]]),
                        file=lines,
                    )
                    count += 1
                print(json.dumps({"pieces": count}), file=lines)
            raw.flush()
            os.fsync(raw.fileno())
        if "[" in str(slot_owners) or slot_owners != await node.core.database.slot_owners():
            raise CannotStart(
                "The Cluster's slots were moving, so keys could be missing. Try again afterwards."
            )
        partial.replace(file)
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return count


async def restore_backup(node: Node, file: Path, replace: bool = False) -> int:
    database = node.core.database
    count = sum(1 for _ in _read(file))  # to its end, before anything is touched
    if not replace and await snapshot.has_players(database):
        raise CannotStart("This Redis already has players. Pass --replace to erase them and restore.")
    heading = _heading(file)
    await snapshot.erase(database)
    await node.core.migrations.reset(heading["samedeal"])
    pieces = _read(file)
    while batch := list(islice(pieces, _PIECES_PER_WRITE)):
        await snapshot.write(database, batch)

    await node.core.restore.reconcile(_read(file), heading["taken_at"])
    await node.core.migrations.run()
    return count


def _heading(file: Path) -> dict[str, int]:
    with gzip.open(file, "rt") as lines:
        return dict(json.loads(lines.readline()))


def _read(file: Path) -> Iterator[Piece]:
    try:
        with gzip.open(file, "rt") as lines:
            rows = map(json.loads, lines)
            checks.check_format(next(rows)["samedeal"])
            for count, row in enumerate(rows):
                if row == {"pieces": count}:
                    lines.read()  # gzip's checksum comes last
                    return
                key, kind, ttl_ms, values = row
                yield Piece(key.encode(_BYTES), kind, ttl_ms, [value.encode(_BYTES) for value in values])
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, StopIteration):
        pass
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    raise CannotStart(f"{file} is not a whole samedeal backup. Nothing was changed.")
