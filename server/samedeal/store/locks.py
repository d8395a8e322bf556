"""Advisory locks on PostgreSQL, taken so that transactions cannot deadlock.

A deadlock needs two transactions that each wait while they hold something. Here a transaction waits only
while it holds nothing. The exception is whichever one holds `ADMINISTRATION`, and there is never a second.
"""

from collections.abc import Collection
from zlib import crc32

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from samedeal.store.errors import DatabaseUnavailable

ADMINISTRATION = "administration"
"""Deletions and moderators' actions hold it. They are rare, and find out as they go whom they touch."""
_KEYS = "FROM unnest(CAST(:keys AS bigint[])) AS key"
_WAIT = text(f"SELECT pg_advisory_xact_lock(key) {_KEYS}")
_TRY = text(f"SELECT key {_KEYS} WHERE NOT pg_try_advisory_xact_lock(key)")
_EVERYTHING = -1


class Busy(DatabaseUnavailable):
    """Another transaction holds what this one came to need. Begun with `names`, it would wait for them."""

    def __init__(self, names: Collection[str]) -> None:
        super().__init__("another transaction holds a lock")
        self.names = names


async def take_all(connection: AsyncConnection, names: Collection[str]) -> None:
    """Call it first in a transaction, which it may begin again."""
    while names and (busy := await connection.scalar(_TRY, _keys(names))) is not None:
        await connection.exec_driver_sql("ROLLBACK")
        await connection.exec_driver_sql("BEGIN")
        await connection.execute(_WAIT, {"keys": [busy]})


async def take_more(connection: AsyncConnection, held: Collection[str], names: Collection[str]) -> None:
    if ADMINISTRATION in held:
        await connection.execute(_WAIT, _keys(names))
    elif await connection.scalar(_TRY, _keys(names)) is not None:
        raise Busy(names)


async def try_everything(connection: AsyncConnection) -> bool:
    """Takes the lock that a start and a restore hold, if it is free."""
    return bool(await connection.scalar(select(func.pg_try_advisory_xact_lock(_EVERYTHING))))


def _keys(names: Collection[str]) -> dict[str, list[int]]:
    return {"keys": sorted({crc32(name.encode()) for name in names})}
