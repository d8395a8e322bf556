"""What all feeds do: learn that something changed, read it once, and hand it to every follower."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable
from typing import Any, Protocol

import orjson
import structlog

from samedeal.core.allowances import Allowance
from samedeal.core.clock import Clock
from samedeal.shares import Share, metered
from samedeal.store.channels import RESUBSCRIBED, Channels
from samedeal.store.errors import Unavailable
from samedeal_protocol import answers

logger = structlog.get_logger()
_RETRY_S = 0.5
_FEW_WATCHERS = 4


class Follower(Protocol):
    player: str
    connection: Any
    allowance: Allowance | None
    feeds: dict[str, "Feed"]
    acting_on: str | None
    """The game whose snapshot this follower is about to be answered with."""
    sent: dict[str, int]
    """The newest version that this follower has of each topic."""

    def takes_now(self, topic: str, version: int | None, frame: bytes) -> bool:
        """Whether the caller is to send `frame`. A follower that is busy or slow keeps it for later."""

    def push(self, topic: str, message: answers.Error | answers.Notice) -> None:
        """Of several on one topic, a slow follower gets only the last."""

    @property
    def is_open(self) -> bool: ...

    def forget(self, topic: str) -> None: ...


Broadcast = Callable[[list[Any], bytes], None]


class FeedHost(Protocol):
    """What a feed needs of the hub."""

    channels: Channels
    clock: Clock
    crowds: Share

    @property
    def broadcast(self) -> Broadcast: ...

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]: ...


class _Refresher:
    """Runs `work` once more after each request, and never twice at once."""

    def __init__(self, feed: "Feed", work: Callable[[], Awaitable[None]]) -> None:
        self._feed = feed
        self._work = work
        self._is_stale = self._is_running = False

    def request(self) -> None:
        self._is_stale = True
        if not self._is_running:
            self._is_running = True
            self._feed.hub.spawn(self._run())

    async def _run(self) -> None:
        feed = self._feed
        while self._is_stale and (feed.followers or feed.audience_changed):
            self._is_stale = False
            try:
                await self._work()
            except Unavailable:
                self._is_stale = True
                await asyncio.sleep(_RETRY_S)
            except Exception:
                logger.exception("a feed failed", channel=feed.channel)
            if feed.pause_s:
                await asyncio.sleep(feed.pause_s)
        self._is_running = False


class Feed(ABC):
    """Players and watchers are refreshed apart, so that a crowd gets fewer frames and slows no player."""

    pause_s = 0.0
    """The least time between two refreshes. Changes within it are merged."""
    deliveries_at_once = 200
    between_deliveries_s = 0.0

    def __init__(self, hub: FeedHost, channel: str) -> None:
        self.hub = hub
        self.channel = channel
        self.followers: dict[Follower, None] = {}
        self.players: set[Follower] = set()
        self.watchers: set[Follower] = set()
        self.audience_changed = False
        self._watcher_total = 0
        self._total_sent = 0
        self._for_players: _Refresher | None = None
        self._for_watchers: _Refresher | None = None

    @abstractmethod
    async def refresh(self, audience: Collection[Follower]) -> None:
        """`audience` is the players or the watchers. It can change at any await."""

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
            self.audience_changed = True
        (self.players if watching else self.watchers).discard(follower)
        (self.watchers if watching else self.players).add(follower)
        if is_new and self._watcher_total and (total := self.watchers_message(self._watcher_total)):
            self.deliver([follower], None, total)

    def remove(self, follower: Follower) -> None:
        del self.followers[follower]
        self.players.discard(follower)
        if follower in self.watchers:
            self.watchers.remove(follower)
            self.audience_changed = True

    def on_message(self, message: str) -> None:
        kind, _, detail = message.partition(" ")
        if kind == RESUBSCRIBED:  # so that a snapshot which is older than the last one goes out too
            for follower in self.followers:
                follower.forget(self.channel)
        elif kind != "watchers":
            self.invalidate()
        elif int(detail) != self._watcher_total:
            self._watcher_total = int(detail)
            if total := self.watchers_message(self._watcher_total):
                self.deliver(self.players, None, total)
            self.invalidate_for_watchers()

    def invalidate(self) -> None:
        if self.players or self.audience_changed:
            self._for_players = self._for_players or _Refresher(self, self._refresh_players)
            self._for_players.request()
        self.invalidate_for_watchers()

    def is_anyone_behind(self, audience: Iterable[Follower], version: int) -> bool:
        return any(follower.sent.get(self.channel, -1) < version for follower in audience)

    def deliver(self, followers: Iterable[Follower], version: int | None, message: answers.Message) -> None:
        """A snapshot has a version. Other messages have none, and wait apart from it."""
        topic = self.channel if version is not None else f"{self.channel} {dict(message)['type']}"
        frame = orjson.dumps(message)
        ready = [follower.connection for follower in followers if follower.takes_now(topic, version, frame)]
        self.hub.broadcast(ready, frame)

    async def deliver_in_turns(
        self, followers: list[Follower], version: int | None, message: answers.Message
    ) -> None:
        for start in range(0, len(followers), self.deliveries_at_once):
            if start:
                await asyncio.sleep(self.between_deliveries_s)
            some = followers[start : start + self.deliveries_at_once]
            self.deliver([follower for follower in some if follower in self.followers], version, message)

    def invalidate_for_watchers(self) -> None:
        if self.watchers:
            self._for_watchers = self._for_watchers or _Refresher(self, self._refresh_watchers)
            self._for_watchers.request()

    async def _refresh_players(self) -> None:
        if self.players:
            allowance = _one_allowance(self.players)
            await metered(self.refresh(self.players), *([allowance.requests] if allowance else []))
        if self.audience_changed:
            await self.renew()

    async def _refresh_watchers(self) -> None:
        if not self.watchers:
            return
        allowance = _one_allowance(self.watchers)
        shares = [allowance.watching] if allowance else []
        if len(self.watchers) > _FEW_WATCHERS:
            shares.append(self.hub.crowds)
        await metered(self._update_watchers(), *shares)

    async def _update_watchers(self) -> None:
        await self.refresh(self.watchers)
        if self._total_sent != self._watcher_total and (total := self.watchers_message(self._watcher_total)):
            self._total_sent = self._watcher_total
            await self.deliver_in_turns(list(self.watchers), None, total)


def _one_allowance(followers: Collection[Follower]) -> Allowance | None:
    """If they all have one address, it pays for what they are sent."""
    first = next(iter(followers)).allowance
    return first if all(follower.allowance is first for follower in followers) else None
