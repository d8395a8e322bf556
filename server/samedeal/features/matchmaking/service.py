"""A player's search for a rated race. The queue is in Redis; a node knows only its own waiting sockets."""

import asyncio
from contextlib import suppress
from dataclasses import field
from typing import NamedTuple

from samedeal.core.allowances import GAME_BYTES
from samedeal.core.caller import Caller
from samedeal.core.capacity import Capacity
from samedeal.core.clock import Clock
from samedeal.core.feeds.feed import Follower
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.matchmaking.seating import Seating, Wait
from samedeal.features.matchmaking.store import Queue, QueueStore
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.lifecycle import RaceLifecycle, found
from samedeal.features.races.seats import Seats
from samedeal.features.races.service import Races
from samedeal.features.races.store import RaceStore
from samedeal.model.race import RaceState
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

_LOOKS_AT_ONCE = 32


class Search(NamedTuple):
    wait: Wait
    codes: tuple[str, ...]
    """Each lobby that the player has been in during this wait. The last is the present one."""


class Matchmaking(Service):
    queues: QueueStore
    races: Races
    feeds: RaceFeeds
    seating: Seating
    players: PlayerStore
    careers: CareerStore
    capacity: Capacity
    clock: Clock
    race_store: RaceStore
    seats: Seats
    lifecycle: RaceLifecycle
    _waiting: dict[Follower, Search] = field(default_factory=dict)
    _widening: asyncio.Lock = field(default_factory=asyncio.Lock)

    @handles(cost=10, is_slow=True)
    async def quick_match(self, caller: Caller, request: requests.QuickMatch) -> answers.Race:
        player, challenge = caller.player, request.challenge
        account = await self.players.account(player)
        account.check_not_banned()
        rating = (await self.careers.get(player)).rating(challenge)
        wait = Wait(player, Queue(challenge, account.bot), rating, self.clock.now())
        state = await self._present_race(player, challenge)
        if state is None:
            self.capacity.take(2 * GAME_BYTES)  # the game, and its race
            state = await self.seating.seat(wait)
        self._waiting[caller.outbox] = Search(wait, (state.race.code,))
        return await self.feeds.snapshot(caller.outbox, state)

    def cancel(self, follower: Follower, code: str) -> str:
        """Ends the wait that `code` belongs to, and returns the lobby that it has since moved to, if any."""
        search = self._waiting.get(follower)
        return self._waiting.pop(follower).codes[-1] if search and code in search.codes else code

    async def stop(self, follower: Follower) -> None:
        """For a socket that has closed and follows nothing. Another socket may still hold the seat."""
        if follower in self._waiting:
            wait, (*_, code) = self._waiting.pop(follower)
            with suppress(Refusal):
                await self.feeds.renew_presence(code)
                if not (await self.races.get(code)).is_connected(wait.player):
                    await self.races.leave_lobby(wait.player, code)

    async def widen(self) -> None:
        """Takes each player who is still alone to any lobby that has come within their reach."""
        async with self._widening:  # a second look would take a player in mid-move for one who has gone
            searches = list(self._waiting.items())
            for start in range(0, len(searches), _LOOKS_AT_ONCE):
                await asyncio.gather(
                    *(self._look_further(*one) for one in searches[start : start + _LOOKS_AT_ONCE])
                )

    async def _look_further(self, follower: Follower, search: Search) -> None:
        wait, (*_, code) = search
        state = await self.race_store.get_open(code)
        if not (state and state.race.is_matching and wait.player in state.race.seats):
            if self._waiting.get(follower) is search:
                del self._waiting[follower]
            return
        if len(state.race.seats) > 1 or not await self.seating.nearest(wait, code):
            return
        # Any change since the look, such as a rival or a cancel, makes this write fail.
        if await self.race_store.write(state.race.without(wait.player), state.revision):
            await self.queues.remove(wait.queue, code)
            await self.seats.remove(wait.player, code)
            await self._follow(follower, search, (await self.seating.seat(wait)).race.code)

    async def _follow(self, follower: Follower, search: Search, moved: str) -> None:
        if self._waiting.get(follower) is not search:  # cancelled or closed meanwhile
            await self.races.leave_lobby(search.wait.player, moved)
            return
        self._waiting[follower] = Search(search.wait, (*search.codes, moved))
        self.feeds.unfollow(follower, search.codes[-1])
        feed = self.feeds.follow(follower, moved, watching=False)
        await feed.renew()
        feed.invalidate()

    async def _present_race(self, player: str, challenge: ChallengeName) -> RaceState | None:
        """A player is in one rated race at a time, so asking again is safe."""
        for listed in await self.seats.unfinished(player):
            if listed.race.kind != "rated":
                continue
            state = found(await self.lifecycle.advance(listed.race.code))
            race = state.race
            if player not in race.seats or player in race.left or state.has_ended(player):
                continue
            if race.ladder == challenge:
                return state
            self.capacity.take(0)  # before the other seat is given up
            if player in (await self.races.leave_lobby(player, race.code)).race.seats:
                raise Refusal.of("in_rated_race", race=race.code)
        return None
