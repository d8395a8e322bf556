"""From a database's URL to its two pools of connections: one that reads, and one for transactions."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from samedeal.store.errors import CannotStart
from samedeal.store.urls import TIMEOUT_S

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}
_HOW_TO_WRITE = "Write the database's URL as sqlite:///PATH or postgresql://USER:PASSWORD@HOST:PORT/NAME."
_CONNECTIONS = 4
_LOCKED_FOR_S = 2
# A commit is synced because Redis forgets a game right after it. Deleted rows are overwritten.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


def read_url(typed: str) -> URL:
    scheme, _, rest = typed.strip().partition("://")
    try:
        url = make_url(f"{_DRIVERS[scheme.lower()]}://{rest}")
    except (KeyError, ArgumentError, ValueError):
        raise CannotStart(_HOW_TO_WRITE) from None
    if url.get_backend_name() != "sqlite":
        return url
    if url.host or not url.database or url.database == ":memory:":
        raise CannotStart(_HOW_TO_WRITE)
    return url.set(database=str(Path(url.database).expanduser().resolve()))


def engines_for(url: URL) -> tuple[AsyncEngine, AsyncEngine]:
    """Returns the reader and the writer."""
    is_sqlite = url.get_backend_name() == "sqlite"
    options: dict[str, Any] = {"pool_size": _CONNECTIONS, "max_overflow": 0, "hide_parameters": True}
    if is_sqlite:
        options["connect_args"] = {"timeout": _LOCKED_FOR_S}
    else:  # asyncpg reads the URL itself, because it knows libpq's options, such as sslmode.
        dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
        url, options["connect_args"] = URL.create(url.drivername), {"dsn": dsn, "timeout": TIMEOUT_S}
    reader = create_async_engine(url, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True, **options)
    writer = create_async_engine(url, **options)
    if is_sqlite:
        for engine in (reader, writer):
            event.listen(engine.sync_engine, "connect", _set_up_sqlite)
        event.listen(writer.sync_engine, "begin", _begin_writing)
    return reader, writer


def _set_up_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # The driver would begin a transaction only at its first write.
    for pragma in _PRAGMAS:
        connection.cursor().execute(f"PRAGMA {pragma}")


def _begin_writing(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
