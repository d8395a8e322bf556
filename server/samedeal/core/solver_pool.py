"""The worker processes that search, so that the event loop never does. Players take turns at them."""

import asyncio
import os
import pickle
import sys
from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

import structlog

from samedeal.rules.solitaire import Solitaire
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
BACKGROUND = ""
"""In place of a player: work that waits until nobody else does."""
_JOBS_PER_PLAYER = 2
_SLACK_S = 180  # room for the first compilation on a slow machine


class _Job(NamedTuple):
    request: bytes
    answer: asyncio.Future[Any]


class SolverPool:
    def __init__(self, workers: int, queue_size: int, longest_job_s: float = 30) -> None:
        self._queue_size = queue_size
        self._timeout_s = longest_job_s + _SLACK_S
        self._queues: dict[str, deque[_Job]] = {}
        self._idle = [_Worker() for _ in range(workers)]
        self._busy: dict[asyncio.Task[None], _Worker] = {}

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    def run(self, player: str, job: str, rules: Solitaire, *arguments: Any) -> asyncio.Future[Any]:
        """Queues one of solver/worker.py's jobs."""
        has_enough = player != BACKGROUND and len(self._queues.get(player, ())) >= _JOBS_PER_PLAYER
        if has_enough or self.waiting >= self._queue_size:
            raise Refusal.of("solver_busy").retry_after(2000)
        answer = asyncio.get_running_loop().create_future()
        self._queues.setdefault(player, deque()).append(_Job(pickle.dumps((job, rules, arguments)), answer))
        self._dispatch()
        return answer

    async def close(self) -> None:
        for queue in self._queues.values():
            for job in queue:
                job.answer.cancel()
        self._queues.clear()
        workers = [*self._idle, *self._busy.values()]
        for task in self._busy:
            task.cancel()
        await asyncio.gather(*self._busy, return_exceptions=True)
        for worker in workers:
            await worker.stop()

    def _dispatch(self) -> None:
        while self._idle and self._queues:
            player = next((player for player in self._queues if player != BACKGROUND), BACKGROUND)
            queue = self._queues.pop(player)
            job = queue.popleft()
            if queue:  # to the back of the line
                self._queues[player] = queue
            if not job.answer.done():
                worker = self._idle.pop()  # the last one used, so that a quiet node starts only one
                task = asyncio.create_task(self._do(worker, job))
                self._busy[task] = worker
                task.add_done_callback(self._release)

    def _release(self, task: asyncio.Task[None]) -> None:
        self._idle.append(self._busy.pop(task))
        self._dispatch()

    async def _do(self, worker: "_Worker", job: _Job) -> None:
        try:
            for _ in range(2):  # a worker that has died is replaced, and the job gets one more try
                try:
                    async with asyncio.timeout(self._timeout_s):
                        result, failure = await worker.exchange(job.request)
                    break
                except (OSError, asyncio.IncompleteReadError) as error:
                    result, failure = None, f"the worker stopped: {type(error).__name__}"
                    await worker.stop()
            if job.answer.done():
                return
            if failure:
                logger.error("a solver job failed", failure=failure)
                job.answer.set_exception(Refusal.of("solver_failed"))
            else:
                job.answer.set_result(result)
        finally:
            job.answer.cancel()


class _Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None

    async def exchange(self, request: bytes) -> Any:
        if self._process and self._process.returncode is not None:
            await self.stop()
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "samedeal.solver.worker"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers
            )
        assert self._process.stdin
        assert self._process.stdout
        self._process.stdin.write(request)
        size = int.from_bytes(await self._process.stdout.readexactly(4))
        return pickle.loads(await self._process.stdout.readexactly(size))

    async def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
