"""One interface to SQLite and PostgreSQL. Any failure of the database becomes `DatabaseUnavailable`.

A task's queries join the transaction that it is in, so a service can make several stores' writes one.
A slow query, a lock or a wait for a connection fails only its own request.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache
from types import ModuleType
from typing import Any

import structlog
from cachetools import TTLCache
from filelock import AsyncFileLock
from sqlalchemy import CursorResult, Executable, Insert, Select, Table, UpdateBase, func, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from samedeal import shares
from samedeal.store import locks
from samedeal.store.batcher import Batcher, Item, Outcome
from samedeal.store.engines import target_of
from samedeal.store.errors import DatabaseUnavailable, Unavailable
from samedeal.store.pool import Pool

logger = structlog.get_logger()

Values = Mapping[str, Any]
Step = Callable[[], Awaitable[None]]

_PATIENCE_S = 5
_LONG_READ_S = 60
_CANCELLED_WITHIN_S = 1
_WRITERS = 3  # on PostgreSQL, so that transactions which wait for a lock leave connections for reads
_STATEMENT_S = 100e-6  # about what one costs in the driver's thread, which no caller can time
_ROLLBACK, _COMMIT = text("ROLLBACK"), text("COMMIT")
_NO_TIMEOUTS = select(
    *(func.set_config(f"{name}_timeout", "0", True) for name in ("statement", "idle_in_transaction_session"))
)
# These are PostgreSQL's SQLSTATEs and SQLite's result codes.
_BAD_VALUE = ("22", "54")
_TAKES_NO_WRITES = ("25006", "53100", "SQLITE_READONLY", "SQLITE_FULL")


@dataclass
class _Transaction:
    connection: AsyncConnection
    is_long: bool
    locked: set[str]
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Tasks that were started inside the transaction share its connection."""
    afterwards: list[Step] = field(default_factory=list)
    is_open: bool = True
    has_written: bool = False
    fault: str | None = None
    """Set once a statement has failed, so that nothing which follows is committed without it."""


@lru_cache
def _upsert(dialect: ModuleType, table: Table) -> Insert:
    """Building one costs more than running it."""
    insert = dialect.insert(table)
    replaced = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=replaced)  # type: ignore[no-any-return]


class Database:
    def __init__(self, url: str) -> None:
        engine, self.address, self.file = target_of(url)
        self.read_fault: str | None = None
        """Why there is no connection. Requests are refused at once, until `recover` has made one."""
        self.write_fault: str | None = None
        """The same, or why the database takes no writes at all."""
        self.writes = 0
        """Counts the commits that have changed a row."""
        self.patience_s: float = _PATIENCE_S
        self._pool = Pool(engine, self._note_lost)
        self._present: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        self._dialect = sqlite if self.file else postgresql
        self._begin = text("BEGIN IMMEDIATE" if self.file else "BEGIN")
        # SQLite has one writer, and its own way of waiting is to sleep.
        self._writers = asyncio.Semaphore(1 if self.file else _WRITERS)
        self._adding_up = {is_long: asyncio.Lock() for is_long in (False, True)}
        self._logged: TTLCache[str, None] = TTLCache(maxsize=100, ttl=60)

    @property
    def in_transaction(self) -> bool:
        return self._transaction is not None

    async def rows(self, query: Executable, values: Values | Sequence[Values] | None = None) -> Sequence[Any]:
        return (await self._run(query, values)).all()

    async def totals(self, query: Executable, *, is_long: bool) -> Sequence[Any]:
        """For a query that adds much up. Long and short ones each take turns, to leave room for the rest."""
        if self.in_transaction:
            return await self.rows(query)
        async with self._guarded(self.read_fault, _LONG_READ_S), self._adding_up[is_long]:
            return (await self._read(query)).all()

    async def row(self, query: Executable) -> Any:
        return (await self._run(query)).first()

    async def value(self, query: Executable) -> Any:
        return (await self._run(query)).scalar()

    async def values(self, query: Executable) -> list[Any]:
        return list((await self._run(query)).scalars())

    async def execute(self, statement: Executable) -> int:
        """Returns how many rows it has changed."""
        return (await self._run(statement)).rowcount

    async def execute_each(self, statement: Executable, rows: Sequence[Values]) -> None:
        if rows:
            await self._run(statement, rows)

    def batched(
        self, read: Callable[[list[Item]], Awaitable[Outcome]], cost_s: float = 300e-6
    ) -> Callable[[Item], Awaitable[Outcome]]:
        """Returns `read` for one item. A crowd shares a query, but a transaction must see its own writes."""
        batcher = Batcher(read, cost_s)
        return lambda item: read([item]) if self.in_transaction else batcher.add(item)

    def insert_new(self, table: Table) -> Insert:
        """Returns an insert that skips any row whose key is taken."""
        return self._dialect.insert(table).on_conflict_do_nothing()  # type: ignore[no-any-return]

    def upsert(self, table: Table) -> Insert:
        """Returns an insert that replaces any row with the same key."""
        return _upsert(self._dialect, table)

    @asynccontextmanager
    async def transaction(self, *names: str, is_long: bool = False) -> AsyncIterator[None]:
        """Joins the present transaction, or begins one. Those that share one of `names` take turns."""
        if self._transaction:
            await self.lock(*names)
            yield
            return
        with shares.unthrottled():
            async with AsyncExitStack() as stack:
                async with self._guarded(self.write_fault, None if is_long else self.patience_s):
                    await stack.enter_async_context(self._writers)
                    connection, _ = await self._first(self._begin)
                    transaction = _Transaction(connection, is_long, set(names))
                    stack.push_async_callback(self._end, transaction)
                    if not self.file:
                        await locks.take_all(connection, names)
                        if is_long:
                            await connection.execute(_NO_TIMEOUTS)
                stack.callback(self._present.reset, self._present.set(transaction))
                yield
                await self._run(_COMMIT)
                transaction.is_open = False
                self.writes += transaction.has_written
        for step in transaction.afterwards:
            with suppress(Unavailable):
                await step()

    async def lock(self, *names: str) -> None:
        """Holds `names` too, or raises `locks.Busy`. On SQLite a transaction already holds everything."""
        transaction = self._transaction
        assert transaction
        if late := set(names) - transaction.locked:
            if not self.file:
                async with self._within(transaction):
                    await locks.take_more(transaction.connection, transaction.locked, late)
            transaction.locked |= late

    def after_commit(self, step: Step) -> None:
        """A crash or a fault can skip `step`, so a timer or a heartbeat must make up for it."""
        assert self._transaction
        self._transaction.afterwards.append(step)

    async def run_sync(self, work: Callable[[Any], Outcome]) -> Outcome:
        """Gives `work` the transaction's connection, for a library that is not asynchronous."""
        assert self._transaction
        async with self._within(self._transaction):
            return await self._transaction.connection.run_sync(work)

    async def read_sync(self, work: Callable[[Any], Outcome]) -> Outcome:
        """As `run_sync`, outside a transaction."""
        async with self._guarded(self.read_fault, None), self._apart() as connection:
            return await connection.run_sync(work)

    async def snapshot(self, tables: Sequence[Table]) -> AsyncIterator[tuple[Table, Sequence[Any]]]:
        """Yields every row in batches, as it all stood at one instant. Writers are not held up."""
        async with self._guarded(self.read_fault, None), self._apart() as connection:
            for table in tables:
                async with connection.stream(select(table)) as result:
                    async for batch in result.partitions(500):
                        yield table, batch

    @asynccontextmanager
    async def exclusively(self) -> AsyncIterator[None]:
        """Waits until no other process is setting this database up, converting it or restoring it."""
        async with AsyncExitStack() as stack:
            async with self._guarded(None, None):
                if self.file:
                    self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    self.file.touch(0o600) if not self.file.exists() else self.file.chmod(0o600)
                    await stack.enter_async_context(AsyncFileLock(f"{self.file}.lock", mode=0o600))
                else:
                    # A waiter holds no connection, since the one that it waits for may need the last.
                    while not await locks.try_everything(await stack.enter_async_context(self._apart())):
                        await stack.aclose()
                        await asyncio.sleep(0.2)
            yield

    async def recover(self, trial_write: Executable) -> None:
        """Lets requests through again, once the database answers and takes a write."""
        self._pool.trim()
        if not self.write_fault:
            return
        with suppress(DatabaseUnavailable):
            self._pool.give_back(await self._pool.take())  # The URL says how long that may take.
            self.read_fault = None
            async with self._guarded(None, self.patience_s):
                await self._read(trial_write)
            self._pool.renew()  # One that was opened meanwhile may still be read-only.
            self.write_fault = None
            logger.info("The database is back")

    async def close(self) -> None:
        self.read_fault = self.write_fault = "the node is stopping"
        await self._pool.close()

    @property
    def _transaction(self) -> _Transaction | None:
        transaction = self._present.get()
        return transaction if transaction and transaction.is_open else None

    @asynccontextmanager
    async def _within(self, transaction: _Transaction) -> AsyncIterator[None]:
        patience_s = None if transaction.is_long else self.patience_s
        async with transaction.turn, self._guarded(transaction.fault, patience_s):
            transaction.fault = "an earlier statement failed"
            yield
            transaction.fault = None

    async def _run(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        if transaction := self._transaction:
            shares.charge(_STATEMENT_S)
            async with self._within(transaction):
                result = await transaction.connection.execute(statement, values)
            transaction.has_written |= isinstance(statement, UpdateBase) and result.rowcount != 0
            return result
        if not isinstance(statement, Select):
            async with self.transaction():
                return await self._run(statement, values)
        shares.charge(_STATEMENT_S)
        with shares.unthrottled():
            async with self._guarded(self.read_fault, self.patience_s):
                result = await self._read(statement, values)
        if shares.is_overdrawn():
            await asyncio.sleep(0)  # A caller who is over their share waits here, and holds no connection.
        return result

    async def _read(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        connection, result = await self._first(statement, values)
        self._pool.give_back(connection)
        return result

    async def _first(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> tuple[AsyncConnection, CursorResult[Any]]:
        """Takes a connection, and runs an idempotent statement on it. The caller gives it back."""
        may_retry = True
        while True:
            connection = await self._pool.take()
            try:
                return connection, await connection.execute(statement, values)
            except BaseException as error:
                self._pool.give_back(connection)
                if not (may_retry and isinstance(error, DBAPIError) and error.connection_invalidated):
                    raise
            may_retry = False  # The server had closed it while it was idle, and so probably the others too.
            self._pool.renew()

    async def _end(self, transaction: _Transaction) -> None:
        was_open, transaction.is_open = transaction.is_open, False
        if was_open:
            await asyncio.shield(self._roll_back_in_turn(transaction))
        else:
            self._pool.give_back(transaction.connection)

    async def _roll_back_in_turn(self, transaction: _Transaction) -> None:
        """A task that shares the transaction may still be using its connection, or closing it."""
        async with transaction.turn:
            await self._roll_back(transaction.connection)

    async def _roll_back(self, connection: AsyncConnection) -> None:
        try:
            if not connection.invalidated:
                async with self._guarded(None, _CANCELLED_WITHIN_S):
                    await connection.execute(_ROLLBACK)
        except DatabaseUnavailable:
            await connection.invalidate()
        finally:
            self._pool.give_back(connection)

    @asynccontextmanager
    async def _apart(self) -> AsyncIterator[AsyncConnection]:
        """A connection that sees the database as at one instant, for as long as it likes."""
        connection, _ = await self._first(
            text("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        )
        try:
            if not self.file:
                await connection.execute(_NO_TIMEOUTS)
            yield connection
        finally:
            await self._roll_back(connection)

    @asynccontextmanager
    async def _guarded(self, fault: str | None, patience_s: float | None) -> AsyncIterator[None]:
        if fault:
            raise DatabaseUnavailable(fault)
        try:
            # At the first deadline psycopg asks the server to cancel. The second is for a silent server.
            async with (
                asyncio.timeout(patience_s and patience_s + _CANCELLED_WITHIN_S),
                asyncio.timeout(patience_s),
            ):
                yield
        except TimeoutError:
            self._pool.renew()
            raise self._noting(f"no answer within {patience_s} s") from None
        except IntegrityError as error:
            if "foreign key" in str(error.orig).lower():
                # What the row refers to has just been deleted. The client resends, and is then told that.
                raise DatabaseUnavailable(error.orig) from None
            raise
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", error)
            state = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", "")
            if state.startswith(_BAD_VALUE):  # That is our bug, and no resend would help.
                raise
            if not state.startswith(_TAKES_NO_WRITES):
                raise self._noting(cause) from None
            failure = DatabaseUnavailable(cause)
            if not self.write_fault:
                logger.error("The database refuses writes", cause=failure.cause)
            self.write_fault = failure.cause
            self._pool.renew()
            raise failure from None

    def _noting(self, cause: object) -> DatabaseUnavailable:
        failure = DatabaseUnavailable(cause)
        if failure.cause not in self._logged:
            self._logged[failure.cause] = None
            logger.warning("A query failed", cause=failure.cause)
        return failure

    def _note_lost(self, failure: DatabaseUnavailable) -> None:
        if not self.read_fault:
            logger.error("The database is unavailable", cause=failure.cause)
        self.read_fault = self.write_fault = failure.cause
