"""Seats players in rated lobbies. The queue is in Redis; a node knows only its own waiting sockets."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from samedeal.core.capacity import Capacity
from samedeal.core.feeds.feed import Follower
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.features.deals.supply import DealSupply
from samedeal.features.matchmaking.store import Queue, QueueStore
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.lifecycle import found
from samedeal.features.races.service import Races
from samedeal.features.races.store import PRESENCE_LEASE_MS
from samedeal.model import match
from samedeal.model.daily import CHALLENGES
from samedeal.model.ids import new_game_id, new_race_code
from samedeal.model.race import Race, RaceState
from samedeal.model.rating import Rating
from samedeal.store.clock import Clock
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName


class Wait(NamedTuple):
    player: str
    queue: Queue
    rating: Rating
    since: int


class Search(NamedTuple):
    wait: Wait
    codes: tuple[str, ...]
    """Each lobby that the player has been in during this wait. The last is the present one."""


@dataclass(kw_only=True)
class Matchmaking:
    queues: QueueStore
    races: Races
    feeds: RaceFeeds
    supply: DealSupply
    players: PlayerStore
    careers: CareerStore
    capacity: Capacity
    clock: Clock
    _waiting: dict[Follower, Search] = field(default_factory=dict)
    _widening: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def find(self, follower: Follower, challenge: ChallengeName) -> RaceState:
        player = follower.player
        account = await self.players.account(player)
        account.check_not_banned()
        rating = (await self.careers.get(player)).rating(challenge)
        wait = Wait(player, Queue(challenge, account.bot), rating, self.clock.now())
        state = await self._present_race(player, challenge)
        if state is None:
            self.capacity.check()
            state = await self._seat(wait)
        self._waiting[follower] = Search(wait, (state.race.code,))
        return state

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
            await asyncio.gather(*(self._look_further(*waiting) for waiting in list(self._waiting.items())))

    async def _look_further(self, follower: Follower, search: Search) -> None:
        wait, (*_, code) = search
        state = await self.races.store.get(code)
        if not (state and state.race.is_matching and wait.player in state.race.seats):
            if self._waiting.get(follower) is search:
                del self._waiting[follower]
            return
        if len(state.race.seats) > 1 or not await self._nearest(wait, code):
            return
        # Any change since the look, such as a rival or a cancel, makes this write fail.
        if await self.races.store.write(state.race.without(wait.player), state.revision):
            await self.queues.remove(wait.queue, code)
            await self.races.seats.release(wait.player, code)
            await self._follow(follower, search, (await self._seat(wait)).race.code)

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
        for listed in await self.races.seats.unfinished(player):
            if listed.race.kind != "rated":
                continue
            state = found(await self.races.lifecycle.advance(listed.race.code))
            race = state.race
            if player not in race.seats or player in race.left or state.has_ended(player):
                continue
            if race.ladder == challenge:
                return state
            self.capacity.check()  # before the other seat is given up
            if player in (await self.races.leave_lobby(player, race.code)).race.seats:
                raise Refusal.of("in_rated_race", race=race.code)
        return None

    async def _seat(self, wait: Wait) -> RaceState:
        own: str | None = None
        while True:
            if code := await self._nearest(wait, own):
                state = await self._join(wait, code)
                if wait.player in state.race.seats:
                    if own:
                        await self.races.leave(wait.player, own)
                    return state
            elif own:
                return await self.races.get(own)
            else:
                own = await self._open(wait)

    async def _nearest(self, wait: Wait, own: str | None) -> str | None:
        reach = match.reach(self.clock.now() - wait.since)
        while code := await self.queues.nearest(wait.queue, wait.rating.points, reach, own):
            state, now = await self.races.lifecycle.advance(code), self.clock.now()
            if state and match.takes_more(state.race, now) and _is_attended(state, now):
                return code
            await self.queues.remove(wait.queue, code)
        return None

    async def _join(self, wait: Wait, code: str) -> RaceState:
        game_id = new_game_id(code)

        def joining(race: Race) -> Race:
            now = self.clock.now()
            return (
                match.seating(race, wait.player, game_id, wait.rating, now)
                if match.takes_more(race, now)
                else race
            )

        async with self.races.taking_seat(wait.player, code):
            return await self.races.lifecycle.change(code, joining)

    async def _open(self, wait: Wait) -> str:
        challenge, code = wait.queue.challenge, new_race_code()
        async with self.races.taking_seat(wait.player, code):
            deal = await self.supply.winnable_deal(wait.player, CHALLENGES[challenge], None)
            now = self.clock.now()
            race = Race(code, CHALLENGES[challenge], deal, match.TIME_LIMIT_S, False, now, ladder=challenge)
            await self.races.store.write(
                match.seating(race, wait.player, new_game_id(code), wait.rating, now), 0
            )
        return code


def _is_attended(state: RaceState, now: int) -> bool:
    """False for a lobby whose players were on a node that has died."""
    since = now - PRESENCE_LEASE_MS
    return state.race.created_at >= since or any(
        state.seen_since(player, since) for player in state.race.seats
    )
