"""A node: the store, the services and the gateway, with the chores that keep them going."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import structlog
from websockets.frames import CloseCode

from samedeal import metrics
from samedeal.model.daily import DAY_MS
from samedeal.model.ids import new_id
from samedeal.net.gateway import Gateway
from samedeal.net.outbox import send_to_all
from samedeal.services.services import Services
from samedeal.settings import Settings
from samedeal.store import checks
from samedeal.store.clock import Clock, RedisClock
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.retention import Retention
from samedeal.store.store import Store
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
Chore = Callable[[], Awaitable[None]]
_GOODBYE_S = 0.5


class Node:
    def __init__(self, settings: Settings, redis_url: str, clock: Clock | None = None) -> None:
        days = (settings.keep_lobby_days, settings.keep_idle_days, settings.keep_replay_days)
        retention = Retention(*(max(1, int(count * DAY_MS)) for count in days))
        self.store = Store(redis_url, new_id(8), retention, settings.cached_games, settings.wait_for_replicas)
        self.clock = clock or RedisClock(self.store.database)
        self.services = services = Services(self.store, self.clock, settings, send_to_all)
        self.gateway = Gateway(services, lambda: checks.is_reachable(self.store.database))
        self._redis_is_down = False
        self._chores: list[tuple[Chore, float]] = [
            (self._check_redis, 2),
            (services.hub.heartbeat, 2),
            (services.sweeping.sweep, 1),
            (services.live.flush, 1),
            (services.matching.widen, 1),
            (services.doorman.check, 0.25),
        ]

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """Serves until the block ends, then closes every socket with 1012, which asks it to come back."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.store.close)
            for warning in await checks.check_at_start(self.store.database):
                logger.warning(warning)
            try:
                await self.clock.synchronise()
                await self.services.upgrading.upgrade()
            except Unavailable as error:
                raise CannotStart(
                    f"Cannot use Redis at {self.store.database.address}: {error.cause}"
                ) from None

            tasks = [asyncio.create_task(self.store.channels.run())]
            tasks += [asyncio.create_task(self._repeat(*chore)) for chore in self._chores]
            tasks.append(asyncio.create_task(self._repeat(self.services.dealer.prepare, 20)))
            stack.push_async_callback(self.services.solver.close)
            stack.push_async_callback(lambda: _cancel([*tasks, *self.services.sweeping.thinking.values()]))
            stack.push_async_callback(self.services.hub.close, _GOODBYE_S)
            server = await self.gateway.listen(listener)
            metrics.SOCKETS.set_function(lambda: len(server.all_connections))
            metrics.SUBSCRIPTIONS.set_function(lambda: len(self.store.channels))
            metrics.SOLVER_QUEUE.set_function(lambda: self.services.solver.waiting)
            metrics.REDIS_UP.set_function(lambda: not self._redis_is_down)
            try:
                yield
            finally:
                server.close(code=CloseCode.SERVICE_RESTART, reason="restarting")
                await _closed(server.wait_closed())

    async def do_chores(self) -> None:
        """Does every chore now, as after a jump of the clock."""
        for chore, _ in self._chores:
            await chore()

    async def _repeat(self, chore: Chore, every_s: float) -> None:
        while True:
            try:
                await chore()
            except Refusal:
                pass  # Redis or the solver is out, and says so itself
            except Exception:
                logger.exception("a chore failed", chore=chore.__name__)
            await asyncio.sleep(every_s)

    async def _check_redis(self) -> None:
        try:
            await self.clock.synchronise()
            self.services.play.store_is_nearly_full = await checks.is_nearly_full(self.store.database)
        except Unavailable as error:
            if not self._redis_is_down:
                logger.error("Redis does not answer", cause=error.cause)
            self._redis_is_down = True
            await self.store.database.refresh_layout()
        else:
            if self._redis_is_down:
                logger.info("Redis answers again")
            self._redis_is_down = False


async def _closed(closing: Awaitable[None]) -> None:
    # A browser's spare connection, which never sends a request, would hold the exit for ten seconds.
    waiting = asyncio.ensure_future(closing)
    await asyncio.wait([waiting], timeout=3)
    waiting.cancel()


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    # More than once, because asyncio.wait_for, which redis-py uses, can swallow a cancellation.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)
