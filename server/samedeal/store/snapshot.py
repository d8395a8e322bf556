"""Reads and writes every key as plain values, which any Redis or Valkey, single or Cluster, can take."""

import re
from collections.abc import AsyncIterator, Sequence
from fnmatch import translate
from typing import Any, NamedTuple

from samedeal.store.buckets import EVERY_BUCKET
from samedeal.store.driver import Argument
from samedeal.store.redis_client import Redis

_OURS = f"{EVERY_BUCKET}:*"
_PAGE = 500
_FIRST = (f"{EVERY_BUCKET}:race:*", f"{EVERY_BUCKET}:game:*")
"""A race is copied before its games, so that it is never ahead of them."""
_LEFT_OUT = (
    *("*:watchers", "*:present", "*:plan", "*:session", "*:replicas"),
    *(
        f"{EVERY_BUCKET}:{kind}"
        for kind in ("count:*", "queue:*", "settled:*", "board:*", "boards", "ladder:*:*", "ladders")
    ),
)
"""Leases, and what can be built again."""


class Piece(NamedTuple):
    """A string, or a part of a hash or of a sorted set."""

    key: bytes
    kind: str
    ttl_ms: int
    values: list[bytes]


async def pieces(redis: Redis) -> AsyncIterator[Piece]:
    done = list(_LEFT_OUT)
    for pattern in (*_FIRST, _OURS):
        left_out = re.compile("|".join(map(translate, ["", *done])).encode())
        done.append(pattern)
        async for found in redis.scan(pattern):
            batch = [key for key in found if not left_out.match(key)]
            facts = await redis.call_each([(ask, key) for key in batch for ask in ("TYPE", "PTTL")])
            described = [
                (key, k.decode(), ttl) for key, k, ttl in zip(batch, facts[::2], facts[1::2], strict=True)
            ]
            described = [
                (key, kind, ttl) for key, kind, ttl in described if kind != "none" and ttl not in (-2, 0)
            ]
            firsts = await redis.call_each([_read(key, kind, 0) for key, kind, _ in described])
            for (key, kind, ttl_ms), reply in zip(described, firsts, strict=True):
                async for values in _parts(redis, key, kind, reply):
                    yield Piece(key, kind, ttl_ms, values)


async def write(redis: Redis, batch: Sequence[Piece]) -> None:
    commands: list[tuple[Argument, ...]] = []
    for key, kind, ttl_ms, values in batch:
        commands.append(({"string": "SET", "hash": "HSET", "zset": "ZADD"}[kind], key, *values))
        if ttl_ms > 0:
            commands.append(("PEXPIRE", key, ttl_ms))
    await redis.call_each(commands)


async def has_keys(redis: Redis, pattern: str) -> bool:
    async for _ in redis.keys(pattern):
        return True
    return False


async def erase(redis: Redis) -> None:
    async for found in redis.scan(_OURS):
        await redis.call_each([("UNLINK", key) for key in found])


def _read(key: bytes, kind: str, cursor: int) -> tuple[Argument, ...]:
    if kind == "string":
        return ("GET", key)
    return ("HSCAN" if kind == "hash" else "ZSCAN", key, cursor, "COUNT", _PAGE)


async def _parts(redis: Redis, key: bytes, kind: str, reply: Any) -> AsyncIterator[list[bytes]]:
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
        reply = await redis.call(*_read(key, kind, cursor))
