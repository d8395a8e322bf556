"""Everything that goes out on one socket. A slow reader costs one pending frame for each topic."""

import asyncio
from contextlib import suppress

import orjson
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from samedeal.core.allowances import Allowance
from samedeal.core.feeds.feed import Feed
from samedeal_protocol import answers

WRITE_LIMIT_BYTES = 16_384


def send_to_all(connections: list[ServerConnection], frame: bytes) -> None:
    broadcast(connections, frame, text=True)


class Outbox:
    __slots__ = (
        "_buffered",
        "_drainer",
        "_held",
        "acting_on",
        "allowance",
        "connection",
        "feeds",
        "pending",
        "player",
        "sent",
    )

    def __init__(self, connection: ServerConnection, allowance: Allowance | None) -> None:
        self.connection = connection
        self.allowance = allowance
        self.player = ""
        self.acting_on: str | None = None
        self.feeds: dict[str, Feed] = {}
        self.sent: dict[str, int] = {}
        self.pending: dict[str, tuple[int | None, bytes]] = {}
        self._buffered = connection.transport.get_write_buffer_size
        self._held = False
        self._drainer: asyncio.Task[None] | None = None

    def takes_now(self, topic: str, version: int | None, frame: bytes) -> bool:
        if version is not None and version <= self.sent.get(topic, -1):
            return False
        if self._held or self.pending or self._buffered() > WRITE_LIMIT_BYTES:
            self.pending[topic] = (version, frame)
            self._start_draining()
            return False
        if version is not None:
            self.sent[topic] = version
        return True

    @property
    def is_open(self) -> bool:
        return self.connection.state is State.OPEN

    def push(self, topic: str, message: answers.Error | answers.Notice) -> None:
        frame = orjson.dumps(message)
        if self.takes_now(topic, None, frame):
            send_to_all([self.connection], frame)

    def forget(self, topic: str) -> None:
        self.sent.pop(topic, None)
        self.pending.pop(topic, None)

    def hold(self) -> None:
        """Keeps pushes back during a request, so that none overtakes or repeats its answer."""
        self._held = True

    def release(self) -> None:
        self._held = False
        if self.pending:
            self._start_draining()

    def try_send(self, frame: bytes) -> bool:
        """Sends at once, unless the reader has fallen behind."""
        if self._buffered() > WRITE_LIMIT_BYTES:
            return False
        send_to_all([self.connection], frame)
        return True

    async def send(self, frame: bytes) -> None:
        await self.connection.send(frame, text=True)

    def _start_draining(self) -> None:
        if self._drainer is None and not self._held:
            self._drainer = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        with suppress(ConnectionClosed):
            while self.pending and not self._held:
                topic = next(iter(self.pending))
                version, frame = self.pending.pop(topic)
                if version is not None:
                    if version <= self.sent.get(topic, -1):
                        continue
                    self.sent[topic] = version
                await self.send(frame)  # returns when the reader has caught up
        self._drainer = None
