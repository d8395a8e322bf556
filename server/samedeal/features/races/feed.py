"""One race, pushed to its players and watchers a few times a second at most."""

import time
from collections.abc import Collection
from typing import cast

from samedeal.core.clock import Clock
from samedeal.core.feeds.feed import Feed, Follower
from samedeal.core.feeds.hub import Hub
from samedeal.core.games.feed import GameFeeds
from samedeal.core.lifecycle import Alarm
from samedeal.core.wiring import Service
from samedeal.features.races.lifecycle import RaceLifecycle, found
from samedeal.features.races.store import RaceStore, race_key
from samedeal.features.races.views import RaceViews
from samedeal.model.race import RaceState
from samedeal_protocol import answers
from samedeal_protocol.fields import Emoji

_REACTION_GAP_S = 0.2


class RaceFeeds(Service):
    hub: Hub
    store: RaceStore
    lifecycle: RaceLifecycle
    views: RaceViews
    game_feeds: GameFeeds
    clock: Clock

    def follow(self, follower: Follower, code: str, watching: bool, *, rematch: bool = True) -> "RaceFeed":
        feed = self.hub.follow(follower, race_key(code), watching, lambda: RaceFeed(self, code))
        if rematch:
            feed.follow_rematch_with(follower)
        return feed

    def unfollow(self, follower: Follower, code: str) -> None:
        self.hub.unfollow(follower, race_key(code))

    async def snapshot(
        self, follower: Follower, state: RaceState, *, as_watcher: bool = False
    ) -> answers.Race:
        """The socket follows the race from here on."""
        code = state.race.code
        watching = as_watcher or follower.player not in state.race.seats
        if watching:
            self.hub.check_may_watch(follower, race_key(code))
        # Someone who opens an old race's link wants that race, not the rematch.
        feed = self.follow(follower, code, watching, rematch=not state.rematch_started)
        # In a rated lobby the seat goes with the last socket, so each must be known before it is answered.
        if not watching and (state.race.is_matching or not state.is_connected(follower.player)):
            await feed.renew()
            state = found(await self.lifecycle.advance(code))
        snapshot = await self.views.snapshot(state, follower.player)
        follower.sent[feed.channel] = state.version
        feed.invalidate()
        return snapshot

    async def renew_presence(self, code: str) -> None:
        # The hub is asked, because a feed that has just been given up may have a successor already.
        feed = self.hub.feed(race_key(code))
        present = {follower.player for follower in feed.players} if feed else set()
        await self.store.renew_presence(code, present, self.clock.now())


class RaceFeed(Feed):
    pause_s = 0.2

    def __init__(self, feeds: RaceFeeds, code: str) -> None:
        super().__init__(feeds.hub, race_key(code))
        self._feeds = feeds
        self._code = code
        self._dealt_to: set[Follower] = set()
        self._awaiting_rematch: set[Follower] = set()
        self._alarm = Alarm(self, feeds.lifecycle, code)
        self._last_reaction = 0.0
        self._seated: Collection[str] = ()

    @property
    def needs_heartbeat(self) -> bool:
        return True

    def watchers_message(self, count: int) -> answers.Watchers:
        return {"type": "watchers", "race": self._code, "count": count}

    def add(self, follower: Follower, watching: bool) -> None:
        super().add(follower, watching)
        self.audience_changed = True

    def remove(self, follower: Follower) -> None:
        super().remove(follower)
        self._dealt_to.discard(follower)
        self._awaiting_rematch.discard(follower)
        self.audience_changed = True

    def follow_rematch_with(self, follower: Follower) -> None:
        self._awaiting_rematch.add(follower)

    async def heartbeat(self) -> None:
        await super().heartbeat()
        await self._alarm.ring()  # a host's absence has no timer

    async def renew(self) -> None:
        await super().renew()
        await self._feeds.renew_presence(self._code)

    def on_message(self, message: str) -> None:
        kind, *details = message.split()
        if kind != "reaction":
            super().on_message(message)
        elif time.monotonic() - self._last_reaction >= _REACTION_GAP_S:
            self._last_reaction = time.monotonic()
            player, emoji, is_private = details
            reaction = answers.Reaction(
                type="reaction", race=self._code, player=player, emoji=cast(Emoji, emoji)
            )
            told = [one for one in self.followers if is_private == "0" or one.player in self._seated]
            self.deliver(told, None, reaction)

    async def refresh(self, audience: Collection[Follower]) -> None:
        feeds = self._feeds
        state = await feeds.store.get(self._code)
        if state is None:
            return
        self._seated = state.race.seats
        if self.is_anyone_behind(audience, state.version):
            for snapshot, viewers in await feeds.views.snapshots(state, {one.player for one in audience}):
                await self.deliver_in_turns(
                    [one for one in audience if one.player in viewers], state.version, snapshot
                )
        self._alarm.set(state.race.due_at)
        race = state.race
        moving_on = self._awaiting_rematch & self.watchers if state.rematch_started else set()
        is_public = not (moving_on and await feeds.views.has_private_racer(race))
        for follower in list(audience):
            if race.status == "running" and follower.player in race.seats and follower not in self._dealt_to:
                self._dealt_to.add(follower)
                feeds.game_feeds.follow(follower, race.seats[follower.player], watching=False).invalidate()
            elif race.rematch and follower in moving_on and (is_public or follower.player in race.seats):
                feeds.unfollow(follower, self._code)
                feeds.follow(follower, race.rematch, watching=True).invalidate()
