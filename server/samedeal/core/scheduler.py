"""Runs the timers that are due. Any node may run any; one that fails comes round again after its lease."""

import asyncio
from dataclasses import dataclass, field

import structlog

from samedeal import metrics
from samedeal.core.feature import Timer
from samedeal.core.hooks import Hooks
from samedeal.core.timers import Task, TimerStore
from samedeal.store.clock import Clock
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()


@dataclass(kw_only=True)
class Scheduler:
    timers: TimerStore
    hooks: Hooks
    clock: Clock
    slow_tasks: dict[Task, asyncio.Task[None]] = field(default_factory=dict)

    async def sweep(self) -> None:
        kinds = {kind: timer for feature in self.hooks.features for kind, timer in feature.timers.items()}
        now = self.clock.now()
        with metrics.SWEEP.time():
            while due_sets := await self.timers.sets_with_work(now):
                for due_set in due_sets:
                    claimed = await self.timers.claim(due_set, now, self.clock.now())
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
