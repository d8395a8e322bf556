"""Does once what many ask for at once."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from contextvars import Context
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Outcome = TypeVar("Outcome")


class SharedTasks(Generic[Key, Outcome]):
    """A task belongs to none of those who wait for it: they cannot cancel it, and are not charged for it."""

    def __init__(self) -> None:
        self._tasks: dict[Key, asyncio.Task[Outcome]] = {}

    async def run(self, key: Key, work: Callable[[], Coroutine[None, None, Outcome]]) -> Outcome:
        return await asyncio.shield(self.start(key, work))

    def start(self, key: Key, work: Callable[[], Coroutine[None, None, Outcome]]) -> asyncio.Task[Outcome]:
        """Starts `work`, unless it is under way for `key` already."""
        if key not in self._tasks:
            task = self._tasks[key] = asyncio.create_task(work(), context=Context())
            # Taking the exception keeps asyncio from logging one that nobody waited for.
            task.add_done_callback(lambda _: self._tasks.pop(key).cancelled() or task.exception())
        return self._tasks[key]

    async def cancel(self) -> None:
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
