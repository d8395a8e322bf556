"""One event, pushed to its entrants and watchers. Each node deals to the entrants on its own sockets."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass

from samedeal.core.feeds.feed import Feed, Follower
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.feed import GameFeeds
from samedeal.core.lifecycle import Alarm
from samedeal.core.wiring import Service
from samedeal.features.events.dealer import Dealer
from samedeal.features.events.event import Event
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.rounds import RoundStore, event_key
from samedeal.features.events.store import EventStore
from samedeal.features.events.views import EventViews, Snapshot
from samedeal_protocol import answers

ROWS = 50
_ROWS_IN_A_ROUND = 10
_AT_ONCE = 50
_LEAST_GAP_S = 0.5
_PUSHES_PER_SECOND = 250
_PRESENCE_FROM_MS = 360_000  # before a round, so that those who are there get no reminder


class EventFeeds(Service):
    hub: Hub
    store: EventStore
    lifecycle: EventLifecycle
    rounds: RoundStore
    dealer: Dealer
    views: EventViews
    game_feeds: GameFeeds

    def follow_as_entrant(self, follower: Follower, code: str) -> None:
        self._follow(follower, code, watching=False).invalidate()

    async def answer(
        self,
        follower: Follower,
        snapshot: Snapshot,
        page: answers.EventPage,
        *,
        watches: bool = False,
        sits_out: bool = False,
    ) -> answers.EventPage:
        """An entrant follows the event from here on, and is dealt in if a round is open."""
        code, is_entrant = snapshot.live.event.code, snapshot.table.is_playing(follower.player)
        if not (is_entrant or watches):
            return snapshot.cut_to(follower.player, page, is_dealt=False)
        if not is_entrant:
            self.hub.check_may_watch(follower, event_key(code))
        feed = self._follow(follower, code, watching=not is_entrant)
        if watches:
            feed.screens.add(follower)
        if sits_out:
            feed.sitting_out.add(follower)
        await feed.deal([follower], snapshot)
        follower.sent[feed.channel] = snapshot.live.version
        feed.invalidate()
        return snapshot.cut_to(follower.player, page, feed.is_dealt(follower, snapshot))

    def thin_out(self, follower: Follower, code: str) -> None:
        """For someone who watched and now plays, and so needs only the first few leaders."""
        self._follow(follower, code, watching=False).screens.discard(follower)

    def _follow(self, follower: Follower, code: str, watching: bool) -> "EventFeed":
        return self.hub.follow(follower, event_key(code), watching, lambda: EventFeed(self, code))


@dataclass
class _Pushed:
    revision: int = -1
    next_at: float = 0
    has_newcomers: bool = False
    later: asyncio.TimerHandle | None = None


class EventFeed(Feed):
    """A change of the event itself goes out at once. Moves and entries are merged, more so in a crowd."""

    pause_s = 0.1

    def __init__(self, feeds: EventFeeds, code: str) -> None:
        super().__init__(feeds.hub, event_key(code))
        self.screens: set[Follower] = set()
        """Those who asked to watch, and get more of the leaders."""
        self.sitting_out: set[Follower] = set()
        """Big screens. They are not dealt to, and do not make their player count as there."""
        self._feeds = feeds
        self._code = code
        self._event: Event | None = None
        self._dealt: dict[Follower, int] = {}
        """The start of the round that each was last dealt."""
        self._to_players, self._to_watchers = _Pushed(), _Pushed()
        self._alarm = Alarm(self, feeds.lifecycle, code)

    @property
    def needs_heartbeat(self) -> bool:
        return True

    def add(self, follower: Follower, watching: bool) -> None:
        if follower not in self.followers:
            (self._to_watchers if watching else self._to_players).has_newcomers = True
        super().add(follower, watching)

    def remove(self, follower: Follower) -> None:
        super().remove(follower)
        self.screens.discard(follower)
        self.sitting_out.discard(follower)
        self._dealt.pop(follower, None)
        if not self.followers:  # It may be a year away.
            self._alarm.set(None)

    def is_dealt(self, follower: Follower, snapshot: Snapshot) -> bool:
        open_round = snapshot.live.event.open_round
        return open_round is not None and self._dealt.get(follower) == open_round.started_at

    async def renew(self) -> None:
        self.audience_changed = False
        event = self._event
        is_near = (
            event and event.next_round_at and event.next_round_at - self.hub.clock.now() < _PRESENCE_FROM_MS
        )
        if event and self.followers and (event.open_round or is_near):
            there = {follower.player for follower in self.players - self.sitting_out}
            await self._feeds.rounds.note_present(event, there)

    async def refresh(self, audience: Collection[Follower]) -> None:
        pushed = self._to_players if audience is self.players else self._to_watchers
        revision, version = await self._feeds.store.counters(self._code)
        is_due = revision != pushed.revision or time.monotonic() >= pushed.next_at
        if not is_due and self.is_anyone_behind(audience, version):
            self._look_again_later(pushed)
        is_news = revision != pushed.revision or (is_due and self.is_anyone_behind(audience, version))
        if not (revision and (is_news or pushed.has_newcomers)):
            return
        pushed.has_newcomers, pushed.revision = False, -1  # so that a failure below is made up for
        snapshot = await self._feeds.views.snapshot(self._code)
        if snapshot.live.event != self._event:
            self._event = snapshot.live.event
            self._alarm.set(self._event.due_at)
            await self.renew()
        await self.deal(list(audience), snapshot)
        if is_due:
            pushed.next_at = time.monotonic() + max(_LEAST_GAP_S, len(audience) / _PUSHES_PER_SECOND)
            await self._push(list(audience), snapshot)
        pushed.revision = snapshot.live.revision if is_due else revision
        if await self._feeds.lifecycle.waits_for_nobody(snapshot.live, snapshot.table):
            self.hub.spawn(self._alarm.ring())

    async def deal(self, followers: list[Follower], snapshot: Snapshot) -> None:
        feeds, event = self._feeds, snapshot.live.event
        waiting = [
            one
            for one in followers
            if snapshot.table.is_playing(one.player)
            and not (one in self.sitting_out or self.is_dealt(one, snapshot))
        ]
        if not (waiting and event.open_round):
            return
        allowed, has_dealt = await feeds.dealer.deal(snapshot, list({one.player for one in waiting}))
        for count, follower in enumerate(one for one in waiting if one.player in allowed):
            if count % _AT_ONCE == _AT_ONCE - 1:
                await asyncio.sleep(0)
            if follower in self.followers:
                self._dealt[follower] = event.open_round.started_at
                feeds.game_feeds.follow(
                    follower, event.game_of(follower.player, event.round), False
                ).invalidate()
        if has_dealt:
            await feeds.rounds.touch(self._code)

    async def _push(self, followers: list[Follower], snapshot: Snapshot) -> None:
        rows = _ROWS_IN_A_ROUND if snapshot.live.event.open_round else ROWS
        brief, full = snapshot.page(0, rows, _ROWS_IN_A_ROUND), snapshot.page(0, rows, ROWS)
        for count, follower in enumerate(followers):
            if count % _AT_ONCE == _AT_ONCE - 1:
                await asyncio.sleep(0.002)  # lets moves in
            if follower in self.followers and self.is_anyone_behind([follower], snapshot.live.version):
                page = full if follower in self.screens else brief
                own = snapshot.cut_to(follower.player, page, self.is_dealt(follower, snapshot))
                self.deliver([follower], snapshot.live.version, own)

    def _look_again_later(self, pushed: _Pushed) -> None:
        if pushed.later:
            pushed.later.cancel()
        pushed.later = asyncio.get_running_loop().call_later(
            pushed.next_at - time.monotonic(), self.invalidate
        )
