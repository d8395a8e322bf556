"""`samedeal backup` and `restore`. The file is gzipped JSON Lines: a header, the pieces, and their count."""

import asyncio
import gzip
import json
import os
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from samedeal.app.node import Node
from samedeal.services.mending import Mending
from samedeal.settings import Settings
from samedeal.store import checks, records, snapshot
from samedeal.store.due import Task
from samedeal.store.embedded import embedded_redis, running_url
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.snapshot import Piece

_BYTES = "latin-1"  # one character for each byte
_PIECES_PER_WRITE = 200


def back_up(settings: Settings, file: Path) -> int:
    if not settings.redis_url and not (settings.data_dir.expanduser() / "appendonlydir").exists():
        raise CannotStart(f"There is no data in {settings.data_dir}. Pass --data-dir or --redis-url.")
    return _with_node(settings, lambda node: write_backup(node, file))


def restore(settings: Settings, file: Path, replace: bool) -> int:
    return _with_node(settings, lambda node: restore_backup(node, file, replace))


async def write_backup(node: Node, file: Path) -> int:
    partial, count = file.with_name(file.name + ".partial"), 0
    try:
        # Only its owner may read it: it holds the seeds of open dailies.
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as raw:
            with gzip.open(raw, "wt", compresslevel=6) as lines:
                print(json.dumps({"samedeal": records.FORMAT, "taken_at": node.clock.now()}), file=lines)
                async for key, kind, ttl_ms, values in snapshot.pieces(node.store.database):
                    print(
                        json.dumps([key.decode(_BYTES), kind, ttl_ms, [v.decode(_BYTES) for v in values]]),
                        file=lines,
                    )
                    count += 1
                print(json.dumps({"pieces": count}), file=lines)
            raw.flush()
            os.fsync(raw.fileno())
        partial.replace(file)
    except OSError as error:
        raise CannotStart(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return count


async def restore_backup(node: Node, file: Path, replace: bool = False) -> int:
    database = node.store.database
    count = sum(1 for _ in _read(file))  # to its end, before anything is touched
    if not replace and await snapshot.has_players(database):
        raise CannotStart("This Redis already has players. Pass --replace to erase them and restore.")
    await snapshot.erase(database)
    pieces = _read(file)
    while batch := list(islice(pieces, _PIECES_PER_WRITE)):
        await snapshot.write(database, batch)

    mending, taken_at = Mending(node.services), _taken_at(file)
    for piece in _read(file):
        _, kind, name, *more = [*piece.key.decode().split(":"), ""]
        if kind == "race" and more == [""]:
            await mending.mend_race(name)
        elif kind == "due":
            for member in piece.values[1::2]:
                await mending.mend(Task.of(member))
        elif kind == "game" and more == [""]:
            deadline = records.read_header(piece.values[0]).deadline
            if deadline and (
                deadline >= taken_at or piece.ttl_ms < 0
            ):  # it may have changed during the backup
                await mending.mend_game(name)
    return count


def _taken_at(file: Path) -> int:
    with gzip.open(file, "rt") as lines:
        return int(json.loads(lines.readline())["taken_at"])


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


def _with_node(settings: Settings, work: Callable[[Node], Awaitable[int]]) -> int:
    async def run(url: str) -> int:
        node = Node(settings, url)
        try:
            await checks.check_at_start(node.store.database)
            await node.clock.synchronise()
            return await work(node)
        except Unavailable as error:
            raise CannotStart(f"Redis stopped answering: {error.cause}") from None
        finally:
            await node.store.close()

    with ExitStack() as stack:
        url = settings.redis_url or running_url(settings.data_dir)
        return asyncio.run(run(url or stack.enter_context(embedded_redis(settings.data_dir))))
