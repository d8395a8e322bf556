"""One connection to one Redis server, which sends commands in batches."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from redis.exceptions import NoScriptError

from samedeal.store import driver
from samedeal.store.driver import Command, Connection
from samedeal.store.errors import FAILURES, ReplicasBehind, Unavailable
from samedeal.store.replicas import Replicas
from samedeal.store.scripts import source_of

ASKING = ("ASKING",)
_LARGEST_BATCH = 500

Item = TypeVar("Item")


class Pipeline(Generic[Item]):
    """Items that arrive while Redis is busy with a batch all go in the next one."""

    def __init__(
        self,
        connection: Connection,
        send: Callable[["Pipeline[Item]", list[Item]], Awaitable[Sequence[Any]]],
        on_failure: Callable[[], Awaitable[None]],
        may_send: asyncio.Event,
        replicas: Replicas,
    ) -> None:
        self._replicas = replicas
        self._connection = connection
        self._send = send
        self._on_failure = on_failure
        self._may_send = may_send
        self._loop = asyncio.get_running_loop()
        self._items: list[Item] = []
        self._futures: list[asyncio.Future[Any]] = []
        self._sender: asyncio.Task[None] | None = None

    def add(self, item: Item) -> asyncio.Future[Any]:
        future = self._loop.create_future()
        self._items.append(item)
        self._futures.append(future)
        if self._sender is None:
            self._sender = self._loop.create_task(self._send_all())
        return future

    async def exchange(self, commands: Sequence[Command]) -> list[Any]:
        """Waits for the replicas to hold any writes. A refused command has its error as its reply."""
        is_new = await driver.ensure_connected(self._connection)
        await self._replicas.before(self._round_trip, is_new)
        replies = await self._round_trip(commands)
        await self._replicas.after(self._round_trip, commands)
        return replies

    async def _round_trip(self, commands: Sequence[Command]) -> list[Any]:
        replies = await driver.round_trip(self._connection, commands)
        unknown = [index for index, reply in enumerate(replies) if isinstance(reply, NoScriptError)]
        for index in unknown:
            asking = [ASKING] if index and commands[index - 1] == ASKING else []
            loading = ("SCRIPT", "LOAD", source_of(str(commands[index][1])))
            replies[index] = (await driver.round_trip(self._connection, [loading, *asking, commands[index]]))[
                -1
            ]
        return replies

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await driver.disconnect(self._connection)

    async def _send_all(self) -> None:
        while self._items:
            if not self._may_send.is_set():
                await self._may_send.wait()
            items, self._items = self._items[:_LARGEST_BATCH], self._items[_LARGEST_BATCH:]
            futures, self._futures = self._futures[:_LARGEST_BATCH], self._futures[_LARGEST_BATCH:]
            try:
                outcomes = await self._send(self, items)
            except Exception as error:
                # Those behind fail too, or each batch of them would wait out a timeout of its own.
                futures, self._items, self._futures = futures + self._futures, [], []
                _resolve(futures, [error] * len(futures))
                if not isinstance(error, ReplicasBehind):
                    await driver.disconnect(self._connection)
                await self._on_failure()
            else:
                _resolve(futures, outcomes)
        self._sender = None


def _resolve(futures: list[asyncio.Future[Any]], outcomes: Sequence[Any]) -> None:
    for future, outcome in zip(futures, outcomes, strict=True):
        if future.done():
            continue
        if isinstance(outcome, Exception):
            future.set_exception(Unavailable(outcome) if isinstance(outcome, FAILURES) else outcome)
        else:
            future.set_result(outcome)
