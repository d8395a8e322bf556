"""Tells those who look at a board that it has changed. Each then asks for the page that they show."""

from collections.abc import Collection

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.feeds.feed import Feed, FeedHost, Follower
from samedeal.core.feeds.hub import Hub
from samedeal.core.wiring import Service
from samedeal.features.leaderboards.store import BoardStore, board_key
from samedeal.model.daily import Daily
from samedeal_protocol import answers, requests


class BoardFeed(Feed):
    pause_s = 1.0
    # Each notice brings a request back, so a crowd is told a few at a time: 2,000 pages take eight seconds.
    deliveries_at_once = 10
    between_deliveries_s = 0.04

    def __init__(self, hub: FeedHost, daily: Daily, store: BoardStore) -> None:
        super().__init__(hub, board_key(daily))
        self._daily = daily
        self._store = store
        self._total = self._version = -1

    @property
    def needs_heartbeat(self) -> bool:
        return False

    async def renew(self) -> None:
        self.audience_changed = False

    async def refresh(self, audience: Collection[Follower]) -> None:
        total = await self._store.total(self._daily)
        if total != self._total:  # it can fall too, when a result is taken off
            self._total, self._version = total, self._version + 1
        challenge, date = self._daily
        changed = answers.BoardChanged(type="board_changed", challenge=challenge, date=str(date), total=total)
        behind = [one for one in audience if one.sent.get(self.channel, -1) < self._version]
        await self.deliver_in_turns(behind, self._version, changed)


class BoardWatching(Service):
    clock: Clock
    store: BoardStore
    hub: Hub

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Ok:
        channel = board_key(daily := self._daily(request))
        self.hub.check_may_watch(caller.outbox, channel)
        feed = self.hub.follow(caller.outbox, channel, True, lambda: BoardFeed(self.hub, daily, self.store))
        feed.invalidate()
        return {"type": "ok"}

    async def unwatch(self, caller: Caller, request: requests.Watch) -> None:
        self.hub.unfollow(caller.outbox, board_key(self._daily(request)))

    def _daily(self, request: requests.Watch) -> Daily:
        assert request.challenge is not None
        return Daily(request.challenge, self.clock.not_ahead(request.date))
