"""A node: the core, the features and the gateway, with the jobs that keep them going."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress

import structlog

from samedeal import metrics
from samedeal.app import conversion, upgrade
from samedeal.app.features import FEATURES
from samedeal.core.core import Core, core_services
from samedeal.core.feature import Job
from samedeal.features.accounts.service import Accounts
from samedeal.features.dailies.service import Dailies
from samedeal.net.gateway import Gateway
from samedeal.net.outbox import send_to_all
from samedeal.settings import Settings
from samedeal.store import checks
from samedeal.store.clock import Clock
from samedeal.store.errors import CannotStart, DatabaseUnavailable, Unavailable
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
_GOODBYE_S = 0.5


class Node:
    def __init__(self, settings: Settings, redis_url: str, clock: Clock | None = None) -> None:
        self.services = services = core_services(settings, redis_url, clock, send_to_all)
        self.core = core = services[Core]
        core.install(map(services.call, FEATURES))
        self.clock = core.clock
        self.gateway = Gateway(core, services[Accounts].is_token)
        self.jobs = [job for each in core.hooks.features for job in each.jobs]
        self.is_first_start = False

    async def open(self, *, to_serve: bool = False) -> None:
        """Checks both stores, and brings them up to this release. Any other node waits meanwhile."""
        core = self.core
        await checks.check_at_start(core.redis)
        with naming_the_store(core):
            await self.clock.synchronise()
            async with core.database.exclusively():
                await upgrade.upgrade_tables(core)
                if not to_serve:
                    await core.site.check_redis_is_marked()
                self.is_first_start = await core.site.is_new() and not await core.site.is_unconverted()
                await conversion.open_or_convert(self.services)
            await self.clock.read_calendar()

    @asynccontextmanager
    async def serving(
        self, listener: socket.socket, last_step: Callable[[], Awaitable[None]] | None = None
    ) -> AsyncIterator[None]:
        """Serves until the block ends, then closes every socket with 1012, which asks it to come back."""
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.core.close)
            await self.open(to_serve=True)
            with naming_the_store(self.core):
                await self.services[Dailies].adopt_time_zone()
                await self.core.uptime.start()
            if last_step:  # By then every socket is closed and every job has stopped.
                stack.push_async_callback(last_step)
            tasks = [
                asyncio.create_task(self.core.channels.run()),
                asyncio.create_task(self.core.redis.follow_failovers()),
            ]
            tasks += [asyncio.create_task(self._repeat(job)) for job in self.jobs]
            stack.push_async_callback(self.core.solver.close)
            stack.push_async_callback(lambda: _cancel([*tasks, *self.core.scheduler.slow_tasks.values()]))
            stack.push_async_callback(self.core.hub.close, _GOODBYE_S)
            stack.push_async_callback(self.core.hooks.run, lambda feature: feature.on_node_stopped)
            server = await self.gateway.listen(listener)
            metrics.SOCKETS.set_function(lambda: len(server.all_connections))
            metrics.SUBSCRIPTIONS.set_function(lambda: len(self.core.channels))
            metrics.SOLVER_QUEUE.set_function(lambda: self.core.solver.waiting)
            metrics.REDIS_UP.set_function(lambda: self.core.health.redis_answers)
            metrics.REDIS_WRITABLE.set_function(lambda: self.core.health.redis_takes_writes)
            metrics.DATABASE_UP.set_function(lambda: not self.core.database.write_fault)
            shards = self.core.redis.replicas
            metrics.REPLICAS.set_function(lambda: sum(one.waited_for for one in list(shards.values())))
            metrics.REPLICAS_MISSING.set_function(lambda: sum(one.missing for one in list(shards.values())))
            try:
                yield
            finally:
                await self.core.uptime.stop()
                await self.gateway.close(server)
                with suppress(Unavailable, TimeoutError):
                    await asyncio.wait_for(self.core.health.note_writes(), _GOODBYE_S)

    async def do_chores(self) -> None:
        """Runs every quick job now, as after a jump of the clock."""
        for job in self.jobs:
            if not job.is_slow:
                with suppress(DatabaseUnavailable):
                    await job.run()

    async def _repeat(self, job: Job) -> None:
        while True:
            try:
                await job.run()
            except Refusal:
                pass  # A store or the solver is out, and says so itself
            except Exception:
                logger.exception("a job failed", job=job.run.__name__)
            await asyncio.sleep(job.every_s)


@contextmanager
def naming_the_store(core: Core) -> Iterator[None]:
    try:
        yield
    except DatabaseUnavailable as error:
        is_damaged = "malformed" in error.cause or "not a database" in error.cause
        remedy = ". Run `samedeal restore FILE --replace` with a backup." if is_damaged else ""
        raise CannotStart(
            f"Cannot use the database at {core.database.address}: {error.cause}{remedy}"
        ) from None
    except Unavailable as error:
        raise CannotStart(f"Cannot use Redis at {core.redis.address}: {error.cause}") from None


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    # More than once, because asyncio.wait_for, which redis-py uses, can swallow a cancellation.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.1)
