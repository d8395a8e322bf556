"""One race, pushed to its players and watchers a few times a second at most."""

import asyncio
import time
from typing import TYPE_CHECKING, cast

from samedeal.model.race import RaceState
from samedeal.services.feeds.feed import Feed, Follower
from samedeal.store import keys
from samedeal_protocol import answers
from samedeal_protocol.fields import Emoji

if TYPE_CHECKING:
    from samedeal.services.feeds.hub import Hub

_REACTION_GAP_S = 0.2


class RaceFeed(Feed):
    pause_s = 0.2

    def __init__(self, hub: "Hub", code: str) -> None:
        super().__init__(hub, keys.race(code))
        self._code = code
        self._dealt_to: set[Follower] = set()
        self._awaiting_rematch: set[Follower] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._last_reaction = 0.0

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

    async def renew(self) -> None:
        await super().renew()
        await self.hub.renew_presence(self._code)

    def hear(self, message: str) -> None:
        kind, *details = message.split()
        if kind != "reaction":
            super().hear(message)
        elif time.monotonic() - self._last_reaction >= _REACTION_GAP_S:
            self._last_reaction = time.monotonic()
            player, emoji = details
            reaction = answers.Reaction(
                type="reaction", race=self._code, player=player, emoji=cast(Emoji, emoji)
            )
            self.deliver(self.followers, None, reaction)

    async def refresh(self) -> None:
        state = await self.hub.referee.find_race(self._code)
        if state is None:
            return
        if self.lacking(state.version):
            self.deliver(self.followers, state.version, await self.hub.viewing.race_view(state))
        self._set_alarm(state)
        race = state.race
        moving_on = self._awaiting_rematch & self.watchers if state.rematch_started else set()
        for follower in list(self.followers):
            if race.status == "running" and follower.player in race.seats and follower not in self._dealt_to:
                self._dealt_to.add(follower)
                self.hub.follow_game(follower, race.seats[follower.player], watching=False).stir()
            elif race.rematch and follower in moving_on:
                self.hub.unfollow(follower, self.channel)
                self.hub.follow_race(follower, race.rematch, watching=True).stir()

    def _set_alarm(self, state: RaceState) -> None:
        # The due set is the real timer. This only makes the start and the end punctual.
        if self._alarm:
            self._alarm.cancel()
        if state.race.due_at is not None:
            delay_s = (state.race.due_at - self.hub.clock.now() + 1) / 1000
            self._alarm = asyncio.get_running_loop().call_later(delay_s, self.stir)
