"""This node's feeds. It subscribes to a channel only while one of its own sockets follows it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import Context
from typing import TypeVar, cast

from samedeal.core.clock import Clock
from samedeal.core.feeds.feed import Broadcast, Feed, Follower
from samedeal.core.wiring import Service
from samedeal.settings import Settings
from samedeal.shares import Share
from samedeal.store.channels import Channels
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal

OWN_FEEDS_PER_SOCKET = 32
"""A socket is pushed the games and races that it last asked about, and no more than these."""
_HEARTBEATS_AT_ONCE = 16

AnyFeed = TypeVar("AnyFeed", bound=Feed)


class Hub(Service):
    channels: Channels
    clock: Clock
    settings: Settings
    broadcast: Broadcast

    def __post_init__(self) -> None:
        self.crowds = Share(0.3, burst_s=0.02)
        """Of the node's time, for all that is sent to crowds of watchers."""
        self.renewed_at = 0
        """When the last whole heartbeat began. Presence is known up to then."""
        self._feeds: dict[str, Feed] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def feed(self, channel: str) -> Feed | None:
        return self._feeds.get(channel)

    def follow(
        self, follower: Follower, channel: str, watching: bool, make: Callable[[], AnyFeed]
    ) -> AnyFeed:
        feed = self._feeds.get(channel)
        if feed is None:
            feed = self._feeds[channel] = make()
            self.channels.listen(channel, feed.on_message)
        feed.add(follower, watching)
        follower.feeds.pop(channel, None)
        follower.feeds[channel] = feed
        own = [name for name, followed in follower.feeds.items() if follower not in followed.watchers]
        for name in own[:-OWN_FEEDS_PER_SOCKET]:
            self.unfollow(follower, name)
        return cast(AnyFeed, feed)

    def check_may_watch(self, follower: Follower, channel: str) -> None:
        watched = sum(follower in feed.watchers for feed in follower.feeds.values())
        if watched >= self.settings.watches_per_socket and channel not in follower.feeds:
            raise Refusal.of("watch_limit", limit=self.settings.watches_per_socket)

    def unfollow(self, follower: Follower, channel: str) -> None:
        feed = follower.feeds.pop(channel, None)
        follower.forget(channel)
        if feed is None:
            return
        feed.remove(follower)
        if feed.audience_changed:
            feed.invalidate()
        if not feed.followers:
            del self._feeds[channel]
            self.channels.stop_listening(channel)

    def unfollow_all(self, follower: Follower) -> None:
        for channel in list(follower.feeds):
            self.unfollow(follower, channel)

    async def heartbeat(self) -> None:
        began_at = self.clock.now()
        feeds = [feed for feed in self._feeds.values() if feed.needs_heartbeat]
        for start in range(0, len(feeds), _HEARTBEATS_AT_ONCE):
            await asyncio.gather(*map(_heartbeat, feeds[start : start + _HEARTBEATS_AT_ONCE]))
        self.renewed_at = began_at

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, context=Context())  # it is not the work of whoever caused it
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        if self._closed:
            task.cancel()
        return task

    async def close(self, grace_s: float) -> None:
        """Gives the feeds a moment to say that their followers have gone."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=grace_s)
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def _heartbeat(feed: Feed) -> None:
    with suppress(Unavailable):
        if feed.followers:
            await feed.heartbeat()
