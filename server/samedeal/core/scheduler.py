"""Runs the timers that are due. Any node may run any; one that fails comes round again after its lease."""

import asyncio
from contextlib import suppress
from dataclasses import field

import structlog
from cachetools import LRUCache

from samedeal import metrics
from samedeal.core.clock import Clock
from samedeal.core.feature import Timer
from samedeal.core.hooks import Hooks
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.store.buckets import BUCKETS
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
_SETS_AT_ONCE = 64
_BULK_AT_ONCE = 4
_OFFER_WAIT_S = 0.2
_FAILURES_WORTH_LOGGING = 5


class Scheduler(Service):
    timers: TimerStore
    hooks: Hooks
    clock: Clock
    slow_tasks: dict[Task, asyncio.Task[None]] = field(default_factory=dict)
    _offering: asyncio.Task[None] | None = None
    _failures: LRUCache[Task, int] = field(default_factory=lambda: LRUCache(1000))

    async def sweep(self) -> None:
        kinds = {kind: timer for feature in self.hooks.features for kind, timer in feature.timers.items()}
        bulk_kinds = [kind for kind, timer in kinds.items() if timer.is_bulk]
        with metrics.SWEEP.time():
            await self._offer_due(kinds)
            # Each round is short, and takes all the live timers that have come due meanwhile.
            while due_sets := await self.timers.sets_with_work(now := self.clock.now()):
                most = min(_BULK_AT_ONCE, max(1, BUCKETS // len(due_sets)))
                for start in range(0, len(due_sets), _SETS_AT_ONCE):
                    claims = (
                        self.timers.claim(due_set, now, self.clock.now(), bulk_kinds, most)
                        for due_set in due_sets[start : start + _SETS_AT_ONCE]
                    )
                    claimed = [task for some in await asyncio.gather(*claims) for task in some]
                    # A kind that is not known here is a newer node's, which gets it after the lease.
                    await self._run_all([(task, kinds[task.kind]) for task in claimed if task.kind in kinds])

    async def _offer_due(self, kinds: dict[str, Timer]) -> None:
        # A database that has frozen must not hold up countdowns and bots.
        self._offering = self._offering or asyncio.create_task(self._find_due(kinds))
        await asyncio.wait([self._offering], timeout=None if self.clock.is_injected else _OFFER_WAIT_S)

    async def _find_due(self, kinds: dict[str, Timer]) -> None:
        try:
            with suppress(Unavailable):
                for kind, timer in kinds.items():
                    names = await timer.find_due(now := self.clock.now()) if timer.find_due else ()
                    await asyncio.gather(*(self.timers.offer(Task(kind, name), now) for name in names))
        finally:
            self._offering = None

    async def _run_all(self, tasks: list[tuple[Task, Timer]]) -> None:
        for task, timer in tasks:
            if timer.is_slow and task not in self.slow_tasks:
                self.slow_tasks[task] = asyncio.create_task(self._run(task, timer))
        await asyncio.gather(*(self._run(task, timer) for task, timer in tasks if not timer.is_slow))

    async def _run(self, task: Task, timer: Timer) -> None:
        try:
            await timer.run(task.name)
            if not timer.is_kept:
                await self.timers.drop(task)
            self._failures.pop(task, None)
        except Refusal as refusal:
            metrics.TIMER_FAILURES.labels(task.kind).inc()
            if not isinstance(refusal, Unavailable):  # A store that is out is logged once, elsewhere.
                self._failures[task] = failures = self._failures.get(task, 0) + 1
                if failures % _FAILURES_WORTH_LOGGING == 0:
                    logger.error(
                        "A timer keeps failing", task=task.member, reason=refusal.reason, times=failures
                    )
        except Exception:
            metrics.TIMER_FAILURES.labels(task.kind).inc()
            logger.exception("a due task failed", task=task.member)
        finally:
            self.slow_tasks.pop(task, None)
