"""A node's connections to its database.

SQLAlchemy's pools fail a request when the server refuses one more connection. Here a request waits for
whichever comes first, a new connection or one that is given back, and fails only if the node has none.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from samedeal.store.errors import DatabaseUnavailable

SIZE = 5
"""Three nodes and a backup fit into the 20 connections of the smallest plans, of which 3 are reserved."""
_IDLE_S = 5
_ASK_AGAIN_S = 1
_LAST_WORK_S = 3


class Pool:
    def __init__(self, engine: AsyncEngine, on_lost: Callable[[DatabaseUnavailable], None]) -> None:
        """`on_lost` is called when there is no connection, and none can be made."""
        self._engine = engine
        self._on_lost = on_lost
        self._open: dict[AsyncConnection, bool] = {}
        """Each, with whether it may be used again."""
        self._idle: dict[AsyncConnection, float] = {}
        self._waiting: deque[asyncio.Future[AsyncConnection]] = deque()
        self._growing: asyncio.Task[None] | None = None
        self._closing: set[asyncio.Task[None]] = set()
        self._closing_turn = asyncio.Lock()
        self._is_closed = False

    async def take(self) -> AsyncConnection:
        if self._idle:
            return self._idle.popitem()[0]  # The latest is used again, so that the others can go.
        if self._is_closed:
            raise DatabaseUnavailable("the node is stopping")
        turn: asyncio.Future[AsyncConnection] = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._grow_soon()
        try:
            return await turn
        except asyncio.CancelledError:
            if turn.done() and not turn.cancelled() and not turn.exception():
                self.give_back(turn.result())
            raise

    def give_back(self, connection: AsyncConnection) -> None:
        if self._open[connection] and not connection.invalidated:
            self._offer(connection)
        else:
            self._drop(connection)

    def renew(self) -> None:
        """Replaces every connection, since they may lead to a server that has stalled or been demoted."""
        self._open = dict.fromkeys(self._open, False)
        self.trim(idle_s=0)

    def trim(self, idle_s: float = _IDLE_S) -> None:
        """Leaves unused connections to other nodes. No firewall then gets to forget one silently."""
        for connection, since in list(self._idle.items()):
            if time.monotonic() - since >= idle_s:
                del self._idle[connection]
                self._drop(connection)

    async def close(self) -> None:
        self._is_closed = True
        self._refuse_all(DatabaseUnavailable("the node is stopping"))
        if self._growing:
            # SQLite connects in a thread, which a cancellation would leave behind.
            await asyncio.wait([self._growing], timeout=_ASK_AGAIN_S)
        if self._growing:
            self._growing.cancel()
        self.renew()
        # Work that is under way may finish. The end of the loop would leave its connection half closed.
        deadline = time.monotonic() + _LAST_WORK_S
        while (self._open or self._growing) and time.monotonic() < deadline:
            await asyncio.sleep(0.002)
        await asyncio.gather(*self._closing)

    def _offer(self, connection: AsyncConnection) -> None:
        if self._is_wanted():
            self._waiting.popleft().set_result(connection)
        else:
            self._idle[connection] = time.monotonic()

    def _is_wanted(self) -> bool:
        while self._waiting and self._waiting[0].done():
            self._waiting.popleft()
        return bool(self._waiting)

    def _refuse_all(self, failure: DatabaseUnavailable) -> None:
        while self._is_wanted():
            self._waiting.popleft().set_exception(failure)

    def _drop(self, connection: AsyncConnection) -> None:
        """Closes it in a task of its own, which the cancellation of a caller cannot cut short."""
        del self._open[connection]
        closing = asyncio.create_task(self._close(connection), context=Context())
        self._closing.add(closing)
        closing.add_done_callback(self._closing.discard)
        self._grow_soon()

    async def _close(self, connection: AsyncConnection) -> None:
        # SQLite's last connection merges the log into the file. Of two at once, neither would be the last.
        async with self._closing_turn:
            with suppress(DBAPIError):
                await connection.close()

    def _grow_soon(self) -> None:
        if not self._growing and len(self._open) < SIZE and self._is_wanted():
            self._growing = asyncio.create_task(self._grow(), context=Context())

    async def _grow(self) -> None:
        try:
            while len(self._open) < SIZE and self._is_wanted():
                try:
                    connection = await self._engine.connect()
                except Exception as error:  # Whatever it is, those who wait must hear of it.
                    await self._after_refusal(DatabaseUnavailable(getattr(error, "orig", error)))
                else:
                    self._open[connection] = not self._is_closed
                    self.give_back(connection)
        finally:
            self._growing = None

    async def _after_refusal(self, failure: DatabaseUnavailable) -> None:
        if self._open:
            await asyncio.sleep(_ASK_AGAIN_S)
        else:
            self._on_lost(failure)
            self._refuse_all(failure)
