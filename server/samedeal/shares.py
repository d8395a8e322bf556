"""Shares of a node's time. Work is charged what it really took, and waits while its share is overdrawn."""

import asyncio
import time
import types
from collections.abc import Coroutine, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

_LEAST_WAIT_S = 0.02  # waking the loop for each step apart would cost more than the steps
_HELD_UP_S = 60e-6  # about what the loop spends on a step that has to queue, outside the step itself


class Share:
    __slots__ = ("_burst_s", "_queue", "_rate", "_refilled_at", "balance_s")

    def __init__(self, rate: float, burst_s: float) -> None:
        """`rate` is a fraction of one core."""
        self._rate = rate
        self._burst_s = self.balance_s = burst_s
        self._refilled_at = time.monotonic()
        self._queue: asyncio.Lock | None = None

    def wait_s(self) -> float:
        if self.balance_s < 0:  # refilled only when it matters, so that a charge is one subtraction
            now = time.monotonic()
            self.balance_s = min(self._burst_s, self.balance_s + (now - self._refilled_at) * self._rate)
            self._refilled_at = now
        return max(0, -self.balance_s / self._rate)

    async def turn(self) -> None:
        """Waiters go one at a time, so that each sees what the one before has spent."""
        if self.wait_s():
            self._queue = self._queue or asyncio.Lock()
            async with self._queue:
                if seconds := self.wait_s():
                    await asyncio.sleep(max(seconds, _LEAST_WAIT_S))
                    self.wait_s()
                self.balance_s -= _HELD_UP_S


_charged: ContextVar[tuple[Share, ...]] = ContextVar("charged", default=())


_is_urgent: ContextVar[bool] = ContextVar("is_urgent", default=False)


@contextmanager
def unthrottled() -> Iterator[None]:
    """For work that holds a lock or a connection, which others wait for. It is still charged."""
    before = _is_urgent.set(True)
    try:
        yield
    finally:
        _is_urgent.reset(before)


def present_shares() -> tuple[Share, ...]:
    return _charged.get()


def is_overdrawn() -> bool:
    return any(share.balance_s < 0 for share in _charged.get())


def charge(seconds: float) -> None:
    """For work that the present task causes elsewhere, such as in Redis."""
    for share in _charged.get():
        share.balance_s -= seconds


async def metered(work: Coroutine[Any, Any, Outcome], *shares: Share) -> Outcome:
    """Runs `work` within all of `shares`. It may be held up at any of its awaits."""
    if not shares:
        return await work
    before = _charged.set(shares)
    try:
        return await _step_by_step(work, shares)
    finally:
        _charged.reset(before)


@types.coroutine
def _step_by_step(
    work: Coroutine[Any, Any, Outcome], shares: tuple[Share, ...]
) -> Generator[Any, None, Outcome]:
    # What a task does with a coroutine, with a stopwatch around each step. A cancellation is never held up.
    error: BaseException | None = None
    while True:
        began = time.thread_time()
        try:
            awaited = work.send(None) if error is None else work.throw(error)
        except StopIteration as done:
            outcome: Outcome = done.value
            return outcome
        finally:
            error, spent = None, time.thread_time() - began
            for share in shares:
                share.balance_s -= spent
        try:
            yield awaited
            for share in shares:
                if share.balance_s < 0 and not _is_urgent.get():
                    yield from share.turn().__await__()
        except BaseException as thrown:
            error = thrown
