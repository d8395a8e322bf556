"""Reads and writes every key as plain values, which any Redis or Valkey, single or Cluster, can take."""

import re
from collections.abc import AsyncIterator, Sequence
from fnmatch import translate
from typing import Any, NamedTuple

from samedeal.store.buckets import EVERY_BUCKET
from samedeal.store.database import Database
from samedeal.store.driver import Argument

_OURS = f"{EVERY_BUCKET}:*"
_PAGE = 500


class Piece(NamedTuple):
    """A string, or a part of a hash or of a sorted set."""

    key: bytes
    kind: str
    ttl_ms: int
    values: list[bytes]


async def pieces(database: Database) -> AsyncIterator[Piece]:
    done = list(database.backup_skips)
    for pattern in (*database.backup_order, _OURS):
        left_out = re.compile("|".join(map(translate, ["", *done])).encode())
        done.append(pattern)
        async for found in database.scan(pattern):
            batch = [key for key in found if not left_out.match(key)]
            facts = await database.call_each([(ask, key) for key in batch for ask in ("TYPE", "PTTL")])
            described = [
                (key, k.decode(), ttl) for key, k, ttl in zip(batch, facts[::2], facts[1::2], strict=True)
            ]
            described = [
                (key, kind, ttl) for key, kind, ttl in described if kind != "none" and ttl not in (-2, 0)
            ]
            firsts = await database.call_each([_read(key, kind, 0) for key, kind, _ in described])
            for (key, kind, ttl_ms), reply in zip(described, firsts, strict=True):
                async for values in _parts(database, key, kind, reply):
                    yield Piece(key, kind, ttl_ms, values)


async def write(database: Database, batch: Sequence[Piece]) -> None:
    commands: list[tuple[Argument, ...]] = []
    for key, kind, ttl_ms, values in batch:
        commands.append(({"string": "SET", "hash": "HSET", "zset": "ZADD"}[kind], key, *values))
        if ttl_ms > 0:
            commands.append(("PEXPIRE", key, ttl_ms))
    await database.call_each(commands)


async def has_players(database: Database) -> bool:
    async for found in database.scan(f"{EVERY_BUCKET}:player:*"):
        if found:
            return True
    return False


async def erase(database: Database) -> None:
    async for found in database.scan(_OURS):
        await database.call_each([("UNLINK", key) for key in found])


def _read(key: bytes, kind: str, cursor: int) -> tuple[Argument, ...]:
    if kind == "string":
        return ("GET", key)
    return ("HSCAN" if kind == "hash" else "ZSCAN", key, cursor, "COUNT", _PAGE)


async def _parts(database: Database, key: bytes, kind: str, reply: Any) -> AsyncIterator[list[bytes]]:
    if kind == "string":
        if reply is not None:
            yield [reply]
        return
    while True:
        cursor, values = int(reply[0]), reply[1]
        if kind == "zset":  # ZADD takes the score first
            values[::2], values[1::2] = values[1::2], values[::2]
        if values:
            yield values
        if not cursor:
            return
        reply = await database.call(*_read(key, kind, cursor))
