"""The worker processes that search, so that the event loop never does. Players take turns at them."""

import asyncio
import os
import pickle
import sys
from collections import Counter, deque
from contextlib import suppress
from enum import IntEnum
from typing import Any, NamedTuple

import structlog

from samedeal.core import allowances
from samedeal.core.allowances import Allowance
from samedeal.model.chosen_deals import check_has_solver
from samedeal.rules.solitaire import Solitaire
from samedeal.shares import Share
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()
BACKGROUND = ""
"""In place of a player: work that waits until nobody else does."""
SPARE = "spare time"
"""In place of a player: work that nobody waits for. Its own process gives way to all others."""
_NICENESS, _SPARE_NICENESS = 10, 19  # Moves come first.
_JOBS_PER_PLAYER = 2
_DEALING_JOBS = ("find", "grade", "is_winnable", "own_puzzle")
_LOOK_AGAIN_S = 0.1
_SLACK_S = 180  # room for the first compilation on a slow machine


class _Urgency(IntEnum):
    HINT = 0
    DEAL = 1
    """Someone is waiting to play."""
    SEARCH = 2
    SPARE = 3


class _Lane(NamedTuple):
    """Each urgency is limited apart, for each address."""

    allowance: Allowance | None
    urgency: _Urgency

    @property
    def share(self) -> Share | None:
        if self.allowance is None:
            return None
        return self.allowance.hints if self.urgency is _Urgency.HINT else self.allowance.searches


class _Job(NamedTuple):
    request: bytes
    answer: asyncio.Future[Any]
    lane: _Lane


class SolverPool:
    def __init__(self, workers: int, queue_size: int, longest_job_s: float = 30) -> None:
        self._workers = workers
        self._queue_size = queue_size
        self._timeout_s = longest_job_s + _SLACK_S
        self._queues: dict[tuple[str, _Urgency], deque[_Job]] = {}
        self._idle = [_Worker(_NICENESS) for _ in range(workers + 1)]  # One is for those who wait to play.
        self._spare = _Worker(_SPARE_NICENESS)
        self._spare_has_worked = False
        self._busy: dict[asyncio.Task[None], tuple[_Worker, _Lane]] = {}
        self._next_look: asyncio.TimerHandle | None = None

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    def is_held_back(self) -> bool:
        """Whether the asking address's next search for a deal would wait for its share or its last one."""
        allowance = allowances.current.get()
        if allowance is None:
            return False
        running = sum(lane == _Lane(allowance, _Urgency.DEAL) for _, lane in self._busy.values())
        return running >= allowance.solver_jobs or bool(allowance.searches.wait_s())

    def run(
        self, player: str, job: str, rules: Solitaire, *arguments: Any, is_hint: bool = False
    ) -> asyncio.Future[Any]:
        """Queues one of solver/worker.py's jobs."""
        check_has_solver(rules)
        is_for_a_deal = job in _DEALING_JOBS and player != BACKGROUND
        urgency = _Urgency.HINT if is_hint else _Urgency.DEAL if is_for_a_deal else _Urgency.SEARCH
        urgency = _Urgency.SPARE if player == SPARE else urgency
        lane = _Lane(allowances.current.get(), urgency)
        if not self._has_room(player, lane):
            raise Refusal.of("solver_busy").retry_after(2000)
        answer = asyncio.get_running_loop().create_future()
        queued = _Job(pickle.dumps((job, rules, arguments)), answer, lane)
        self._queues.setdefault((player, urgency), deque()).append(queued)
        self._dispatch()
        return answer

    async def rest(self) -> None:
        """Gives back the memory of the process for spare time, if that has had no job since the last call."""
        is_busy = any(worker is self._spare for worker, _ in self._busy.values())
        has_worked, self._spare_has_worked = is_busy or self._spare_has_worked, False
        if not has_worked:
            await self._spare.stop()

    async def close(self) -> None:
        for queue in self._queues.values():
            for job in queue:
                job.answer.cancel()
        self._queues.clear()
        workers = [self._spare, *self._idle, *(worker for worker, _ in self._busy.values())]
        for task in self._busy:
            task.cancel()
        await asyncio.gather(*self._busy, return_exceptions=True)
        for worker in workers:
            await worker.stop()

    def _has_room(self, player: str, lane: _Lane) -> bool:
        alike = [job for queue in self._queues.values() for job in queue if job.lane.urgency is lane.urgency]
        of_address = sum(job.lane == lane for job in alike)
        if lane.allowance and of_address > lane.allowance.solver_jobs * self._queue_size // 4:
            return False
        of_player = len(self._queues.get((player, lane.urgency), ()))
        return len(alike) < self._queue_size and (player == BACKGROUND or of_player < _JOBS_PER_PLAYER)

    def _may_start(self, lane: _Lane) -> bool:
        running = [other for _, other in self._busy.values()]
        busy = Counter(other.urgency for other in running)
        others = busy[_Urgency.DEAL] + busy[_Urgency.SEARCH]
        if lane.urgency is _Urgency.SPARE:
            is_full = busy[_Urgency.SPARE] > 0
        elif lane.urgency is _Urgency.HINT:
            is_full = busy[_Urgency.HINT] >= self._workers
        else:  # One deal at a time may borrow the worker that is kept for hints.
            is_full = others >= self._workers and (lane.urgency is _Urgency.SEARCH or busy[_Urgency.DEAL] > 0)
        if is_full:
            return False
        if not (lane.allowance and lane.share):
            return True
        return running.count(lane) < lane.allowance.solver_jobs and not lane.share.wait_s()

    def _dispatch(self) -> None:
        while self._idle:
            ready = [name for name, queue in self._queues.items() if self._may_start(queue[0].lane)]
            if not ready:
                break
            name = min(ready, key=lambda name: (name[0] in (BACKGROUND, SPARE), name[1]))
            queue = self._queues.pop(name)
            job = queue.popleft()
            if queue:  # to the back of the line
                self._queues[name] = queue
            if not job.answer.done():
                # The last one used goes first, so that a quiet node starts only one.
                worker = self._spare if job.lane.urgency is _Urgency.SPARE else self._idle.pop()
                task = asyncio.create_task(self._do(worker, job))
                self._busy[task] = (worker, job.lane)
                task.add_done_callback(self._release)
        if self._next_look:
            self._next_look.cancel()
        if self._idle and self._queues:  # someone's share is overdrawn, and nothing says when it has refilled
            self._next_look = asyncio.get_running_loop().call_later(_LOOK_AGAIN_S, self._dispatch)

    def _release(self, task: asyncio.Task[None]) -> None:
        if (worker := self._busy.pop(task)[0]) is not self._spare:
            self._idle.append(worker)
        self._spare_has_worked |= worker is self._spare
        self._dispatch()

    async def _do(self, worker: "_Worker", job: _Job) -> None:
        try:
            for _ in range(2):  # a worker that has died is replaced, and the job gets one more try
                try:
                    async with asyncio.timeout(self._timeout_s):
                        result, failure, seconds = await worker.exchange(job.request)
                    if share := job.lane.share:
                        share.balance_s -= seconds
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
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None

    async def exchange(self, request: bytes) -> Any:
        if self._process and self._process.returncode is not None:
            await self.stop()
        if self._process is None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "samedeal.solver.worker", str(self._niceness)),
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
