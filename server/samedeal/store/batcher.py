"""Does together what is asked for together, so that a crowd shares one query or one commit."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Generic, TypeVar

from samedeal import shares
from samedeal.store.errors import Unavailable

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_LARGEST_BATCH = 200


class Batcher(Generic[Item, Outcome]):
    """Items that arrive during one batch all go in the next. It never joins its caller's transaction."""

    def __init__(self, work: Callable[[list[Item]], Awaitable[Outcome]], cost_s: float) -> None:
        """`cost_s` is about what an item takes on its own, which its sender is charged."""
        self._work = work
        self._cost_s = cost_s
        self._waiting: list[tuple[Item, asyncio.Future[Outcome]]] = []
        self._worker: asyncio.Task[None] | None = None

    def add(self, item: Item) -> asyncio.Future[Outcome]:
        """The future gets the outcome of the whole batch."""
        shares.charge(self._cost_s)
        future: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._worker is None:
            self._worker = asyncio.create_task(self._work_through(), context=Context())
        return future

    async def _work_through(self) -> None:
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            await self._do(batch)
        self._worker = None

    async def _do(self, batch: list[tuple[Item, asyncio.Future[Outcome]]]) -> None:
        try:
            outcome = await self._work([item for item, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):  # One bad item must not fail the rest.
                for one in batch:
                    await self._do([one])
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for _, future in batch:
                if not future.done():
                    future.set_result(outcome)
