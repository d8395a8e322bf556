"""From a database's URL to an engine that opens connections to it. Each statement commits by itself."""

import asyncio
import os
import re
import sqlite3
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, NullPool, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from samedeal.store.errors import CannotStart
from samedeal.store.urls import TIMEOUT_S

OLDEST_SQLITE = "3.34"
_HOW_TO_WRITE = "Write the database's URL as sqlite:///PATH or postgresql://USER:PASSWORD@HOST:PORT/NAME."
_LOCKED_FOR_S = 2
_STEPS_PER_LOOK = 1_000_000
# A commit is synced because Redis forgets a game right after it. Deleted rows are overwritten.
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_OPTIONS: dict[str, Any] = {
    "poolclass": NullPool,
    "isolation_level": "AUTOCOMMIT",
    "hide_parameters": True,
    "execution_options": {"preserve_rowcount": True},  # psycopg forgets how many rows were inserted.
}


class Target(NamedTuple):
    engine: AsyncEngine
    address: str
    """It has no password, so it can be shown."""
    file: Path | None


def target_of(typed: str) -> Target:
    url = re.sub(r"^\w+://", lambda scheme: scheme[0].lower(), typed.strip())
    return _sqlite(url) if url.startswith("sqlite:") else _postgresql(url)


def _sqlite(typed: str) -> Target:
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        raise CannotStart(_HOW_TO_WRITE) from None
    if url.host or not url.database or url.database == ":memory:":
        raise CannotStart(_HOW_TO_WRITE)
    if sqlite3.sqlite_version_info < tuple(map(int, OLDEST_SQLITE.split("."))):
        raise CannotStart(
            f"SQLite {sqlite3.sqlite_version} is too old; {OLDEST_SQLITE} or later is needed. "
            "Use a Python that has a newer one, or PostgreSQL."
        )
    file = Path(url.database).expanduser().resolve()
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(file)),
        connect_args={"timeout": _LOCKED_FOR_S},
        **_OPTIONS,
    )
    event.listen(engine.sync_engine, "connect", _set_up_sqlite)
    event.listen(engine.sync_engine, "before_cursor_execute", _note_task)
    event.listen(engine.sync_engine, "invalidate", _stop_thread)
    return Target(engine, str(file), file)


def _postgresql(url: str) -> Target:
    """libpq reads the URL, so it means what it does to psql."""
    from psycopg import ProgrammingError, conninfo  # A site on SQLite never loads it.

    try:
        given = conninfo.conninfo_to_dict(url)
    except ProgrammingError as error:
        # Most of libpq's complaints quote a part of the URL, which may be the password.
        option = re.search(r'(query parameter:|connection option) "\w+"', str(error))
        raise CannotStart(f"{_HOW_TO_WRITE} Unknown {option[0]}." if option else _HOW_TO_WRITE) from None
    hosts = str(given.get("host", "localhost"))
    if "@" in hosts[1:]:
        raise CannotStart("In the database's URL, write an @ in the password as %40, or set PGPASSWORD.")
    if given.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
        _trust_the_system()
    if not os.access(os.path.expanduser("~"), os.X_OK):
        # Under systemd's ProtectHome, libpq would give up on TLS for a certificate that it cannot look for.
        os.environ.setdefault("PGSSLCERT", f"{os.devnull}/none")
    patience = {"connect_timeout": os.environ.get("PGCONNECT_TIMEOUT", int(TIMEOUT_S))}
    # PgBouncer may give each transaction another connection, which would lack a prepared statement.
    arguments = patience | given | {"prepare_threshold": None, "client_encoding": "utf8"}
    engine = create_async_engine("postgresql+psycopg://", connect_args=arguments, **_OPTIONS)
    return Target(engine, f"{hosts}:{given.get('port', 5432)}/{given.get('dbname', '')}", None)


def _trust_the_system() -> None:
    """psycopg's wheel has an OpenSSL of its own, which does not know where this system's authorities are."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ[variable] = path


def _set_up_sqlite(connection: Any, record: Any) -> None:
    def is_abandoned() -> bool:
        """Otherwise a query that nobody waits for any more would run on in its thread."""
        return "task" in record.info and record.info["task"].cancelling() > 0

    connection.run_async(lambda driver: driver.set_progress_handler(is_abandoned, _STEPS_PER_LOOK))
    for pragma in _PRAGMAS:
        connection.cursor().execute(f"PRAGMA {pragma}")


def _note_task(connection: Any, *_: object) -> None:
    connection.info["task"] = asyncio.current_task()


def _stop_thread(connection: Any, record: Any, _: object) -> None:
    """Closes the connection of a cancelled statement, whose first cancellation then takes its course.

    On a second cancellation SQLAlchemy would stop the thread twice, and nothing answers a second stop.
    """
    if "stopped" not in record.info:
        record.info["stopped"] = connection.driver_connection.stop()
    stopped = record.info["stopped"]
    while not stopped.done():
        with suppress(asyncio.CancelledError):
            connection.run_async(lambda _: asyncio.shield(stopped))
