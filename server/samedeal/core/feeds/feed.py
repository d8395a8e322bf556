"""What all feeds do: learn that something changed, read it once, and hand it to every follower."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable
from typing import Any, Protocol

import orjson
import structlog

from samedeal.store.channels import Channels
from samedeal.store.clock import Clock
from samedeal.store.errors import Unavailable
from samedeal_protocol import answers

logger = structlog.get_logger()
_RETRY_S = 0.5


class Follower(Protocol):
    player: str
    connection: Any
    feeds: dict[str, "Feed"]
    acting_on: str | None
    """The game whose snapshot this follower is about to be answered with."""
    sent: dict[str, int]
    """The newest version that this follower has of each topic."""

    def takes_now(self, topic: str, version: int | None, frame: bytes) -> bool:
        """Whether the caller is to send `frame`. A follower that is busy or slow keeps it for later."""

    def push(self, message: answers.Error) -> None: ...

    def forget(self, topic: str) -> None: ...


Broadcast = Callable[[list[Any], bytes], None]


class FeedHost(Protocol):
    """What a feed needs of the hub."""

    channels: Channels
    clock: Clock
    broadcast: Broadcast

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]: ...


class Feed(ABC):
    pause_s = 0.0
    """The least time between two refreshes. Changes within it are merged."""

    def __init__(self, hub: FeedHost, channel: str) -> None:
        self.hub = hub
        self.channel = channel
        self.followers: dict[Follower, None] = {}
        self.watchers: set[Follower] = set()
        """The followers who do not play in it."""
        self.audience_changed = False
        self._watcher_total = 0
        self._is_stale = False
        self._refresher: asyncio.Task[None] | None = None

    @abstractmethod
    async def refresh(self) -> None: ...

    def watchers_message(self, count: int) -> answers.Watchers | None:
        return None

    @property
    def needs_heartbeat(self) -> bool:
        return bool(self.watchers or self._watcher_total)

    async def heartbeat(self) -> None:
        """Also looks again at what can change with no message, such as what a viewer may see."""
        await self.renew()
        self.invalidate()

    async def renew(self) -> None:
        """Renews this node's leases on the feed."""
        if self.watchers_message(0) and (self.needs_heartbeat or self.audience_changed):
            self.audience_changed = False
            await self.hub.channels.count_watchers(self.channel, len(self.watchers), self.hub.clock.now())

    def add(self, follower: Follower, watching: bool) -> None:
        is_new = follower not in self.followers
        self.followers[follower] = None
        if watching != (follower in self.watchers):
            self.watchers ^= {follower}
            self.audience_changed = True
        if is_new and self._watcher_total:
            self._send_watcher_total([follower])

    def remove(self, follower: Follower) -> None:
        del self.followers[follower]
        if follower in self.watchers:
            self.watchers.remove(follower)
            self.audience_changed = True

    def on_message(self, message: str) -> None:
        kind, _, detail = message.partition(" ")
        if kind != "watchers":
            self.invalidate()
        elif int(detail) != self._watcher_total:
            self._watcher_total = int(detail)
            self._send_watcher_total(self.followers)

    def invalidate(self) -> None:
        self._is_stale = True
        if self._refresher is None:
            self._refresher = self.hub.spawn(self._refresh_until_current())

    def is_anyone_behind(self, version: int) -> bool:
        return any(follower.sent.get(self.channel, -1) < version for follower in self.followers)

    def deliver(self, followers: Iterable[Follower], version: int | None, message: answers.Message) -> None:
        """A snapshot has a version. Other messages have none, and wait apart from it."""
        topic = self.channel if version is not None else f"{self.channel} {dict(message)['type']}"
        frame = orjson.dumps(message)
        ready = [follower.connection for follower in followers if follower.takes_now(topic, version, frame)]
        self.hub.broadcast(ready, frame)

    def _send_watcher_total(self, followers: Iterable[Follower]) -> None:
        if message := self.watchers_message(self._watcher_total):
            self.deliver(followers, None, message)

    async def _refresh_until_current(self) -> None:
        while self._is_stale and (self.followers or self.audience_changed):
            self._is_stale = False
            try:
                if self.followers:
                    await self.refresh()
                if self.audience_changed:
                    await self.renew()
            except Unavailable:
                self._is_stale = True
                await asyncio.sleep(_RETRY_S)
            except Exception:
                logger.exception("a feed failed", channel=self.channel)
            if self.pause_s:
                await asyncio.sleep(self.pause_s)
        self._refresher = None
