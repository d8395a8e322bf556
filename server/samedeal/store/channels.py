"""Sharded pub/sub. A message only says "look again", and so does every confirmed subscription,
which is how a node catches up after it has lost one."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from samedeal.store import keys
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable
from samedeal.store.lane import FAILURES
from samedeal.store.urls import TIMEOUT_S

Listener = Callable[[str], None]
CHANGED = "changed"
CHANGED_HERE = "changed_here"
WATCHERS_LEASE_MS = 8_000
_RETRY_S = 0.2


class Channels:
    def __init__(self, database: Database, node: str) -> None:
        self._database = database
        self._node = node
        self.own_notice = f"{CHANGED} {node}"
        """What this node's appends publish. It has no need to hear them."""
        self._listeners: dict[str, Listener] = {}
        self._links: dict[str, _Link] = {}
        self._placed: dict[str, _Link] = {}
        self._unsettled: set[str] = set()
        self._wake = asyncio.Event()

    def __len__(self) -> int:
        return len(self._listeners)

    def listen(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._unsettle(channel)

    def stop_listening(self, channel: str) -> None:
        self._listeners.pop(channel, None)
        self._unsettle(channel)

    def tell_here(self, channel: str, message: str) -> None:
        if listener := self._listeners.get(channel):
            listener(message)

    async def publish(self, channel: str, message: str) -> None:
        await self._database.run("publish", [channel], message)

    async def count_watchers(self, channel: str, count: int, now: int) -> None:
        """Renews this node's count. Everyone on the channel then hears "watchers TOTAL"."""
        counted = [keys.watchers(channel), channel]
        await self._database.run("watchers", counted, self._node, count, now, WATCHERS_LEASE_MS)

    async def run(self) -> None:
        """Keeps the subscriptions in step with the listeners, until cancelled."""
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                if failed := await self._settle_all():
                    await asyncio.sleep(_RETRY_S)
                    self._unsettle(*failed)
        finally:
            readers = [link.reader for link in self._links.values()]
            for reader in readers:
                reader.cancel()
            await asyncio.gather(*readers, return_exceptions=True)

    def _unsettle(self, *channels: str) -> None:
        self._unsettled.update(channels)
        self._wake.set()

    async def _settle_all(self) -> list[str]:
        channels, self._unsettled = self._unsettled, set()
        failed: list[str] = []
        down: set[str] = set()
        for channel in channels:
            shard = ""
            try:
                shard = self._database.shard_of(channel)
                if shard in down:
                    failed.append(channel)
                else:
                    await self._settle(channel, shard)
            except (*FAILURES, Unavailable):
                down.add(shard)
                failed.append(channel)
                await self._database.refresh_layout()
        return failed

    async def _settle(self, channel: str, shard: str) -> None:
        if channel not in self._listeners:
            if link := self._placed.pop(channel, None):
                await link.unsubscribe(channel)
        elif channel in self._placed:  # stopped and started again: the new listener still needs its cue
            self._listeners[channel](CHANGED)
        else:
            if shard not in self._links:
                link = _Link(self._database, shard, self.own_notice, self.tell_here, self._lose)
                await link.open()
                self._links[shard] = link
            link = self._placed[channel] = self._links[shard]
            await link.send("SSUBSCRIBE", channel)

    def _lose(self, link: "_Link") -> None:
        del self._links[link.shard]
        lost = [channel for channel, place in self._placed.items() if place is link]
        for channel in lost:
            del self._placed[channel]
        asyncio.get_running_loop().call_later(_RETRY_S, self._unsettle, *lost)


class _Link:
    """The subscriptions on one Redis server. At any sign of trouble it gives them all up."""

    def __init__(
        self,
        database: Database,
        shard: str,
        own_notice: str,
        hear: Callable[[str, str], None],
        lose: Callable[["_Link"], None],
    ) -> None:
        self.shard = shard
        self._database = database
        self._connection = database.own_connection(shard)
        self._own_notice = own_notice.encode()
        self._hear = hear
        self._lose = lose
        self._leaving: Counter[str] = Counter()

    async def open(self) -> None:
        await self._connection.connect()
        self._connection.socket_timeout = None  # the pings keep time instead
        self.reader = asyncio.create_task(self._read())

    async def send(self, *command: str) -> None:
        if not self._connection.is_connected:  # redis-py would reconnect, without the subscriptions
            raise Unavailable("the subscription was lost")
        await self._connection.send_command(*command, check_health=False)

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
            self._lose(self)
            await self._connection.disconnect(nowait=True)
        await self._database.refresh_layout()

    async def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(2 * TIMEOUT_S) as silence:
            while True:
                match await self._connection.read_response(timeout=math.inf):
                    case [b"smessage", _, self._own_notice]:
                        pass
                    case [b"smessage", channel, message]:
                        self._hear(channel.decode(), message.decode())
                    case [b"ssubscribe", channel, _]:
                        self._hear(channel.decode(), CHANGED)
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
