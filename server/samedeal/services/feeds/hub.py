"""This node's feeds. It subscribes to a channel only while one of its own sockets follows it."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TypeVar, cast

from samedeal.model.daily import Daily
from samedeal.services.base import Service
from samedeal.services.feeds.board import BoardFeed
from samedeal.services.feeds.feed import Broadcast, Feed, Follower
from samedeal.services.feeds.game import GameFeed
from samedeal.services.feeds.race import RaceFeed
from samedeal.services.referee import Referee
from samedeal.services.viewing import Viewing
from samedeal.store import keys
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal

OWN_FEEDS_PER_SOCKET = 32
"""A socket is pushed the games and races that it last asked about, and no more than these."""
_RENEWALS_AT_ONCE = 16

AnyFeed = TypeVar("AnyFeed", bound=Feed)


class Hub(Service):
    def __init__(self, viewing: Viewing, referee: Referee, broadcast: Broadcast) -> None:
        super().__init__(viewing)
        self.viewing = viewing
        self.referee = referee
        self.broadcast = broadcast
        self._feeds: dict[str, Feed] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def follow_game(self, follower: Follower, game_id: str, watching: bool) -> GameFeed:
        return self._follow(follower, keys.log(game_id), watching, lambda: GameFeed(self, game_id))

    def follow_race(self, follower: Follower, code: str, watching: bool, *, rematch: bool = True) -> RaceFeed:
        feed = self._follow(follower, keys.race(code), watching, lambda: RaceFeed(self, code))
        if rematch:
            feed.follow_rematch_with(follower)
        return feed

    def follow_board(self, follower: Follower, daily: Daily) -> BoardFeed:
        return self._follow(follower, keys.board(daily), True, lambda: BoardFeed(self, daily))

    def check_may_watch(self, follower: Follower, channel: str) -> None:
        limit = self.settings.watches_per_socket
        watched = sum(follower in feed.watchers for feed in follower.feeds.values())
        if watched >= limit and channel not in follower.feeds:
            raise Refusal("not_allowed", f"A socket can watch {limit} things at once. Unwatch one first.")

    def unfollow(self, follower: Follower, channel: str) -> None:
        feed = follower.feeds.pop(channel, None)
        follower.forget(channel)
        if feed is None:
            return
        feed.remove(follower)
        if feed.audience_changed:
            feed.stir()
        if not feed.followers:
            del self._feeds[channel]
            self.store.channels.stop_listening(channel)

    def unfollow_all(self, follower: Follower) -> None:
        for channel in list(follower.feeds):
            self.unfollow(follower, channel)

    async def heartbeat(self) -> None:
        """Renews leases, and looks again at what can change with no message: a host's absence, a sight."""
        feeds = [feed for feed in self._feeds.values() if feed.needs_heartbeat]
        for start in range(0, len(feeds), _RENEWALS_AT_ONCE):
            await asyncio.gather(*map(_renew, feeds[start : start + _RENEWALS_AT_ONCE]))

    async def renew_presence(self, code: str) -> None:
        # Asked of the hub, because a feed that has just been given up may have a successor already.
        feed = self._feeds.get(keys.race(code))
        present = {follower.player for follower in feed.followers.keys() - feed.watchers} if feed else set()
        await self.store.races.renew_presence(code, present, self.clock.now())

    def spawn(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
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

    def _follow(
        self, follower: Follower, channel: str, watching: bool, make: Callable[[], AnyFeed]
    ) -> AnyFeed:
        feed = self._feeds.get(channel)
        if feed is None:
            feed = self._feeds[channel] = make()
            self.store.channels.listen(channel, feed.hear)
        feed.add(follower, watching)
        follower.feeds.pop(channel, None)
        follower.feeds[channel] = feed
        own = [name for name, followed in follower.feeds.items() if follower not in followed.watchers]
        for name in own[:-OWN_FEEDS_PER_SOCKET]:
            self.unfollow(follower, name)
        return cast(AnyFeed, feed)


async def _renew(feed: Feed) -> None:
    with suppress(Unavailable):
        if feed.followers:
            await feed.renew()
            feed.stir()
