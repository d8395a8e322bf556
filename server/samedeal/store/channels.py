"""Sharded pub/sub. A message only says "look again", and so does every confirmed subscription,
which is how a node catches up after it has lost one."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from samedeal import shares
from samedeal.store import driver
from samedeal.store.errors import FAILURES, Unavailable
from samedeal.store.redis_client import Redis
from samedeal.store.urls import TIMEOUT_S

Listener = Callable[[str], None]
CHANGED = "changed"
CHANGED_HERE = "changed_here"
RESUBSCRIBED = "resubscribed"
"""After a lost subscription. If that was a failover, the data may have stepped back."""
WATCHERS_LEASE_MS = 8_000
_RETRY_S = 0.2
_SUBSCRIPTION_S = 500e-6  # about what one costs from start to end, in tasks that are not timed


class Channels:
    def __init__(self, redis: Redis, node: str) -> None:
        self._redis = redis
        self._node = node
        self.own_notice = f"{CHANGED} {node}"
        """What this node's appends publish. It has no need to hear them."""
        self._listeners: dict[str, Listener] = {}
        self._subscribers: dict[str, _Subscriber] = {}
        self._placed: dict[str, _Subscriber] = {}
        self._outdated: set[str] = set()
        self._lost: set[str] = set()
        self._wake = asyncio.Event()

    def __len__(self) -> int:
        return len(self._listeners)

    def listen(self, channel: str, listener: Listener) -> None:
        shares.charge(_SUBSCRIPTION_S)
        self._listeners[channel] = listener
        self._mark_outdated(channel)

    def stop_listening(self, channel: str) -> None:
        self._listeners.pop(channel, None)
        self._lost.discard(channel)
        self._mark_outdated(channel)

    def notify_here(self, channel: str, message: str) -> None:
        if listener := self._listeners.get(channel):
            listener(message)

    async def publish(self, channel: str, message: str) -> None:
        await self._redis.run("publish", [channel], message)

    async def count_watchers(self, channel: str, count: int, now: int) -> None:
        """Renews this node's count. Everyone on the channel then hears "watchers TOTAL"."""
        counted = [f"{channel}:watchers", channel]
        await self._redis.run("watchers", counted, self._node, count, now, WATCHERS_LEASE_MS)

    async def run(self) -> None:
        """Keeps the subscriptions in step with the listeners, until cancelled."""
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                if failed := await self._update_all():
                    await asyncio.sleep(_RETRY_S)
                    self._mark_outdated(*failed)
        finally:
            readers = [subscriber.reader for subscriber in self._subscribers.values()]
            for reader in readers:
                reader.cancel()
            await asyncio.gather(*readers, return_exceptions=True)

    def _mark_outdated(self, *channels: str) -> None:
        self._outdated.update(channels)
        self._wake.set()

    async def _update_all(self) -> list[str]:
        channels, self._outdated = self._outdated, set()
        failed: list[str] = []
        down: set[str] = set()
        for channel in channels:
            shard = ""
            try:
                shard = self._redis.shard_of(channel)
                if shard in down:
                    failed.append(channel)
                else:
                    await self._update(channel, shard)
            except (*FAILURES, Unavailable):
                down.add(shard)
                failed.append(channel)
                await self._redis.refresh_layout()
        return failed

    async def _update(self, channel: str, shard: str) -> None:
        if channel not in self._listeners:
            if subscriber := self._placed.pop(channel, None):
                await subscriber.unsubscribe(channel)
        elif (
            channel in self._placed
        ):  # stopped and started again: the new listener must still be told to look
            self._listeners[channel](CHANGED)
        else:
            if shard not in self._subscribers:
                subscriber = _Subscriber(self._redis, shard, self.own_notice, self._on_message, self._on_lost)
                await subscriber.open()
                self._subscribers[shard] = subscriber
            subscriber = self._placed[channel] = self._subscribers[shard]
            await subscriber.send("SSUBSCRIBE", channel)

    def _on_message(self, channel: str, message: str) -> None:
        if channel in self._lost:
            self._lost.remove(channel)
            self.notify_here(channel, RESUBSCRIBED)
        self.notify_here(channel, message)

    def _on_lost(self, subscriber: "_Subscriber") -> None:
        del self._subscribers[subscriber.shard]
        lost = [channel for channel, place in self._placed.items() if place is subscriber]
        for channel in lost:
            del self._placed[channel]
        self._lost.update(self._listeners.keys() & lost)
        asyncio.get_running_loop().call_later(_RETRY_S, self._mark_outdated, *lost)


class _Subscriber:
    """The subscriptions on one Redis server. At any sign of trouble it gives them all up."""

    def __init__(
        self,
        redis: Redis,
        shard: str,
        own_notice: str,
        on_message: Callable[[str, str], None],
        on_lost: Callable[["_Subscriber"], None],
    ) -> None:
        self.shard = shard
        self._redis = redis
        self._connection = redis.own_connection(shard)
        self._own_notice = own_notice.encode()
        self._on_message = on_message
        self._on_lost = on_lost
        self._leaving: Counter[str] = Counter()

    async def open(self) -> None:
        await driver.ensure_connected(self._connection)
        self.reader = asyncio.create_task(self._read())

    async def send(self, *command: str) -> None:
        await driver.send_to_subscription(self._connection, *command)

    async def unsubscribe(self, channel: str) -> None:
        self._leaving[channel] += 1
        await self.send("SUNSUBSCRIBE", channel)

    async def _read(self) -> None:
        pinging = asyncio.create_task(self._ping())
        try:
            with suppress(*FAILURES, Unavailable):
                await self._listen()
        finally:
            pinging.cancel()
            self._on_lost(self)
            await driver.disconnect(self._connection)
        await self._redis.refresh_layout()

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(2 * TIMEOUT_S) as silence:
            while True:
                match await driver.next_message(self._connection):
                    case [b"smessage", _, self._own_notice]:
                        pass
                    case [b"smessage", channel, message]:
                        self._on_message(channel.decode(), message.decode())
                    case [b"ssubscribe", channel, _]:
                        self._on_message(channel.decode(), CHANGED)
                    case [b"sunsubscribe", channel, _]:
                        if not self._leaving[channel.decode()]:
                            return  # the server's own doing: the slot has moved
                        self._leaving -= Counter([channel.decode()])
                    case _:  # a pong
                        silence.reschedule(loop.time() + 2 * TIMEOUT_S)

    async def _ping(self) -> None:
        with suppress(*FAILURES, Unavailable):
            while True:
                await asyncio.sleep(TIMEOUT_S / 2)
                await self.send("PING")
