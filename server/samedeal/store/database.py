"""One interface to SQLite and PostgreSQL. Any failure of the database becomes `DatabaseUnavailable`.

A task's queries join the transaction that it is in, so a service can make several stores' writes one.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zlib import crc32

import structlog
from asyncpg import InterfaceError, PostgresError
from filelock import AsyncFileLock
from sqlalchemy import CursorResult, Executable, Insert, Select, Table, literal, select, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as NoConnectionFree
from sqlalchemy.ext.asyncio import AsyncConnection

from samedeal import shares
from samedeal.store.batcher import Batcher, Item, Outcome
from samedeal.store.engines import engines_for, read_url
from samedeal.store.errors import DatabaseUnavailable, Unavailable

logger = structlog.get_logger()

Values = Mapping[str, Any]
Step = Callable[[], Awaitable[None]]

_PATIENCE_S = 5
_STATEMENT_S = 100e-6  # about what one costs in the driver's thread, which no caller can time
_FAILURES = (DBAPIError, NoConnectionFree, OSError, PostgresError, InterfaceError, sqlite3.Error)
_DEADLOCK, _BAD_VALUE = "40P01", ("22", "54")
_LOCK = text("SELECT pg_advisory_xact_lock(key) FROM unnest(CAST(:keys AS bigint[])) AS key")
_EXCLUSIVE_KEY = -1


@dataclass
class _Transaction:
    connection: AsyncConnection
    patience_s: float | None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Tasks that were started inside the transaction share its connection."""
    afterwards: list[Step] = field(default_factory=list)
    is_open: bool = True


class Database:
    def __init__(self, url: str) -> None:
        parsed = read_url(url)
        self.file = Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None
        self.address = str(self.file or f"{parsed.host}:{parsed.port or 5432}/{parsed.database}")
        self.read_fault: str | None = None
        self.write_fault: str | None = None
        """After a failure, requests are refused at once until `recover` has found the database well."""
        self._reader, self._writer = engines_for(parsed)
        self._present: ContextVar[_Transaction | None] = ContextVar("transaction", default=None)
        self._sqlite_turn = asyncio.Lock()

    @property
    def in_transaction(self) -> bool:
        return self._transaction is not None

    async def rows(self, query: Executable, values: Values | Sequence[Values] | None = None) -> Sequence[Any]:
        return (await self._run(query, values)).all()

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
        return (sqlite if self.file else postgresql).insert(table).on_conflict_do_nothing()  # type: ignore[no-any-return]

    def upsert(self, table: Table) -> Insert:
        """Returns an insert that replaces any row with the same key."""
        insert = (sqlite if self.file else postgresql).insert(table)
        replaced = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=replaced)  # type: ignore[no-any-return]

    @asynccontextmanager
    async def transaction(self, *names: str, is_long: bool = False) -> AsyncIterator[None]:
        """Joins the present transaction, or begins one. Those that share one of `names` take turns."""
        if self._transaction:
            await self.lock(*names)
            yield
            return
        with shares.unthrottled():
            async with AsyncExitStack() as stack:
                if self.file:  # SQLite has one writer, and its own way of waiting is to sleep.
                    await stack.enter_async_context(self._sqlite_turn)
                connection = self._writer.connect()
                async with self._guarded(is_write=True):
                    await connection.start()
                    stack.push_async_callback(_give_back, connection)
                    await connection.begin()
                transaction = _Transaction(connection, None if is_long else _PATIENCE_S)
                before = self._present.set(transaction)
                try:
                    await self.lock(*names)
                    yield
                    async with transaction.turn, self._guarded(True, transaction.patience_s):
                        await connection.commit()
                finally:
                    transaction.is_open = False
                    self._present.reset(before)
        for step in transaction.afterwards:
            with suppress(Unavailable):
                await step()

    async def lock(self, *names: str) -> None:
        """Holds `names` until the transaction ends. On SQLite it already holds everything."""
        if names and not self.file:
            await self._run(_LOCK.bindparams(keys=sorted({crc32(name.encode()) for name in names})))

    def after_commit(self, step: Step) -> None:
        """A crash or a fault can skip `step`, so a timer or a heartbeat must make up for it."""
        assert self._transaction
        self._transaction.afterwards.append(step)

    async def run_sync(self, work: Callable[[Any], Any]) -> Any:
        """Gives `work` the transaction's connection, for a library that is not asynchronous."""
        assert self._transaction
        async with self._guarded(True, None):
            return await self._transaction.connection.run_sync(work)

    async def snapshot(self, tables: Sequence[Table]) -> AsyncIterator[tuple[Table, Sequence[Any]]]:
        """Yields every row in batches, as it all stood at one instant. Writers are not held up."""
        with self._translating(is_write=False):
            async with (self._reader if self.file else self._writer).connect() as connection:
                begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
                await connection.exec_driver_sql(begin)
                try:
                    for table in tables:
                        async with connection.stream(select(table)) as result:
                            async for batch in result.partitions(500):
                                yield table, batch
                finally:
                    await connection.invalidate()

    @asynccontextmanager
    async def exclusively(self) -> AsyncIterator[None]:
        """Waits until no other process is setting this database up, converting it or restoring it."""
        async with AsyncExitStack() as stack:
            with self._translating(is_write=True):
                if self.file:
                    self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                    self.file.touch(0o600) if not self.file.exists() else self.file.chmod(0o600)
                    await stack.enter_async_context(AsyncFileLock(f"{self.file}.lock", mode=0o600))
                else:
                    connection = await stack.enter_async_context(self._writer.connect())
                    await connection.execute(_LOCK.bindparams(keys=[_EXCLUSIVE_KEY]))
            yield

    async def recover(self, trial_write: Executable) -> None:
        """Lets requests through again, once the database answers and takes a write."""
        if not (self.read_fault or self.write_fault):
            return
        with suppress(*_FAILURES):
            async with asyncio.timeout(_PATIENCE_S):
                async with self._reader.connect() as connection:
                    await connection.execute(select(literal(1)))
                self.read_fault = None
                async with self._writer.begin() as connection:
                    await connection.execute(trial_write)
                self.write_fault = None
            logger.info("The database is back")

    async def close(self) -> None:
        self.read_fault = self.write_fault = "the node is stopping"
        with suppress(*_FAILURES):
            async with asyncio.timeout(_PATIENCE_S):
                await asyncio.gather(self._reader.dispose(), self._writer.dispose())

    @property
    def _transaction(self) -> _Transaction | None:
        transaction = self._present.get()
        return transaction if transaction and transaction.is_open else None

    async def _run(
        self, statement: Executable, values: Values | Sequence[Values] | None = None
    ) -> CursorResult[Any]:
        if transaction := self._transaction:
            shares.charge(_STATEMENT_S)
            async with transaction.turn, self._guarded(True, transaction.patience_s):
                return await transaction.connection.execute(statement, values)
        if not isinstance(statement, Select):
            async with self.transaction():
                return await self._run(statement, values)
        shares.charge(_STATEMENT_S)
        with shares.unthrottled():
            async with self._guarded(is_write=False), self._reader.connect() as connection:
                result = await connection.execute(statement, values)
        if shares.is_overdrawn():
            await asyncio.sleep(0)  # Here it holds nothing, and can be made to wait.
        return result

    @asynccontextmanager
    async def _guarded(self, is_write: bool, patience_s: float | None = _PATIENCE_S) -> AsyncIterator[None]:
        if fault := self.write_fault if is_write else self.read_fault:
            raise DatabaseUnavailable(fault)
        with self._translating(is_write):
            async with asyncio.timeout(patience_s):
                yield

    @contextmanager
    def _translating(self, is_write: bool) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            if "foreign key" in str(error.orig).lower():  # A resend is told what has just been deleted.
                raise DatabaseUnavailable(error.orig) from None
            raise
        except _FAILURES as error:
            cause = getattr(error, "orig", error)
            failure, state = DatabaseUnavailable(cause), getattr(cause, "sqlstate", None) or ""
            if state.startswith(_BAD_VALUE):  # One request must not make the database count as down.
                raise
            if state != _DEADLOCK:
                if not self.write_fault:
                    logger.error("The database is unavailable", cause=failure.cause)
                self.write_fault = failure.cause
                self.read_fault = self.read_fault if is_write else failure.cause
            raise failure from None


async def _give_back(connection: AsyncConnection) -> None:
    """Rolls back whatever was not committed."""
    with suppress(*_FAILURES):
        await connection.close()
