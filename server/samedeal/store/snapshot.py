"""Reads and writes every key as plain values, which any Redis or Valkey, single or Cluster, can take."""

from collections.abc import AsyncIterator, Sequence
from typing import Any, NamedTuple

from samedeal.store.database import Database
from samedeal.store.lane import Argument

_OURS = "{b[0-9]*}:*"
# Copied in this order, nothing points at something older than itself: results, then games, then the rest.
_PHASES = ("{b[0-9]*}:*:board", "{b[0-9]*}:daily:*:games", "{b[0-9]*}:archive", "{b[0-9]*}:game:*", _OURS)
_NOT_WORTH_KEEPING = (b":watchers", b":count:", b":plan", b":queue:")
_PAGE = 500


class Piece(NamedTuple):
    """A string, or a part of a hash or of a sorted set."""

    key: bytes
    kind: str
    ttl_ms: int
    values: list[bytes]


async def pieces(database: Database) -> AsyncIterator[Piece]:
    for phase, pattern in enumerate(_PHASES):
        async for found in database.scan(pattern):
            batch = [
                key
                for key in found
                if _phase_of(key) == phase and not any(m in key for m in _NOT_WORTH_KEEPING)
            ]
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
    async for found in database.scan("{b[0-9]*}:player:*"):
        if found:
            return True
    return False


async def erase(database: Database) -> None:
    async for found in database.scan(_OURS):
        await database.call_each([("UNLINK", key) for key in found])


def _phase_of(key: bytes) -> int:
    kind, last = key.split(b":")[1], key.rpartition(b":")[2]
    order = {(b"daily", b"board"): 0, (b"daily", b"games"): 1, (b"archive", b"archive"): 2}
    return 3 if kind == b"game" else order.get((kind, last), 4)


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
