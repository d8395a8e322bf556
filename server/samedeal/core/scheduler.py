"""Runs the timers that are due. Any node may run any; one that fails comes round again after its lease."""

import asyncio
from dataclasses import dataclass, field

import structlog

from samedeal import metrics
from samedeal.core.clock import Clock
from samedeal.core.feature import Timer
from samedeal.core.hooks import Hooks
from samedeal.core.timers import Task, TimerStore
from samedeal.store.buckets import BUCKETS
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
_SETS_AT_ONCE = 16
_BULK_AT_ONCE = 4


@dataclass(kw_only=True)
class Scheduler:
    timers: TimerStore
    hooks: Hooks
    clock: Clock
    slow_tasks: dict[Task, asyncio.Task[None]] = field(default_factory=dict)

    async def sweep(self) -> None:
        kinds = {kind: timer for feature in self.hooks.features for kind, timer in feature.timers.items()}
        bulk_kinds = [kind for kind, timer in kinds.items() if timer.is_bulk]
        with metrics.SWEEP.time():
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

    async def _run_all(self, tasks: list[tuple[Task, Timer]]) -> None:
        for task, timer in tasks:
            if timer.is_slow and task not in self.slow_tasks:
                self.slow_tasks[task] = asyncio.create_task(self._run(task, timer))
        await asyncio.gather(*(self._run(task, timer) for task, timer in tasks if not timer.is_slow))

    async def _run(self, task: Task, timer: Timer) -> None:
        try:
            await timer.run(task.name)
        except Refusal:
            pass  # Redis or the solver is out, which is logged elsewhere
        except Exception:
            logger.exception("a due task failed", task=task.member)
        finally:
            self.slow_tasks.pop(task, None)
