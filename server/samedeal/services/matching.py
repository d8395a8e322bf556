"""Quick match. The queue is in Redis; a node knows only which of its own sockets are waiting."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from samedeal.model import match
from samedeal.model.daily import CHALLENGES
from samedeal.model.ids import new_game_id, new_race_code
from samedeal.model.race import Race, RaceState
from samedeal.model.rating import Rating
from samedeal.services.base import Service
from samedeal.services.dealer import Dealer
from samedeal.services.feeds.feed import Follower
from samedeal.services.feeds.hub import Hub
from samedeal.services.races import Races
from samedeal.store import keys
from samedeal.store.queues import Queue
from samedeal.store.races import PRESENCE_LEASE_MS
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName


class Wait(NamedTuple):
    player: str
    queue: Queue
    rating: Rating
    since: int


class Seat(NamedTuple):
    wait: Wait
    codes: tuple[str, ...]
    """Each lobby that the player has been in during this wait. The last is the present one."""


class Matching(Service):
    def __init__(self, races: Races, dealer: Dealer, hub: Hub) -> None:
        super().__init__(races)
        self._races = races
        self._dealer = dealer
        self._hub = hub
        self._referee = hub.referee
        self._waiting: dict[Follower, Seat] = {}
        self._widening = asyncio.Lock()

    async def find(self, follower: Follower, challenge: ChallengeName) -> RaceState:
        player = follower.player
        account = await self.store.players.account(player)
        account.check_not_banned()
        rating = (await self.store.careers.get(player)).rating(challenge)
        wait = Wait(player, Queue(challenge, account.bot), rating, self.clock.now())
        state = await self._present_race(player, challenge) or await self._seat(wait)
        self._waiting[follower] = Seat(wait, (state.race.code,))
        return state

    def cancel(self, follower: Follower, code: str) -> str:
        """Ends the wait that `code` belongs to, and returns the lobby that it has since moved to, if any."""
        seat = self._waiting.get(follower)
        return self._waiting.pop(follower).codes[-1] if seat and code in seat.codes else code

    async def stop(self, follower: Follower) -> None:
        """For a socket that has closed and follows nothing. Another socket may still hold the seat."""
        if follower in self._waiting:
            wait, (*_, code) = self._waiting.pop(follower)
            with suppress(Refusal):
                await self._hub.renew_presence(code)
                if not (await self._referee.race(code)).is_connected(wait.player):
                    await self._races.leave_lobby(wait.player, code)

    async def widen(self) -> None:
        """Takes each player who is still alone to any lobby that has come within their reach."""
        async with self._widening:  # a second look would take a player in mid-move for one who has gone
            await asyncio.gather(*(self._look_further(*waiting) for waiting in list(self._waiting.items())))

    async def _look_further(self, follower: Follower, seat: Seat) -> None:
        wait, (*_, code) = seat
        state = await self._referee.find_race(code)
        if not (state and state.race.is_matching and wait.player in state.race.seats):
            if self._waiting.get(follower) is seat:
                del self._waiting[follower]
            return
        if len(state.race.seats) > 1 or not await self._nearest(wait, code):
            return
        # Any change since the look, such as a rival or a cancel, makes this write fail.
        if await self.store.races.write(state.race.without(wait.player), state.revision):
            await self.store.queues.remove(wait.queue, code)
            await self._follow(follower, seat, (await self._seat(wait)).race.code)

    async def _follow(self, follower: Follower, seat: Seat, moved: str) -> None:
        if self._waiting.get(follower) is not seat:  # cancelled or closed meanwhile
            await self._races.leave_lobby(seat.wait.player, moved)
            return
        self._waiting[follower] = Seat(seat.wait, (*seat.codes, moved))
        self._hub.unfollow(follower, keys.race(seat.codes[-1]))
        feed = self._hub.follow_race(follower, moved, watching=False)
        await feed.renew()
        feed.stir()

    async def _present_race(self, player: str, challenge: ChallengeName) -> RaceState | None:
        """A player is in one rated race at a time, so asking again is safe."""
        for listed in await self._races.unfinished(player):
            state = await self._referee.race(listed.race.code) if listed.race.ladder else listed
            race = state.race
            if not race.ladder or player not in race.seats or player in race.left or state.has_ended(player):
                continue
            if race.ladder == challenge:
                return state
            if player in (await self._races.leave_lobby(player, race.code)).race.seats:
                raise Refusal(
                    "not_allowed", f"You are in the rated race {race.code}. End your game there first."
                )
        return None

    async def _seat(self, wait: Wait) -> RaceState:
        own: str | None = None
        while True:
            if code := await self._nearest(wait, own):
                state = await self._join(wait, code)
                if wait.player in state.race.seats:
                    if own:
                        await self._races.leave(wait.player, own)
                    return state
            elif own:
                return await self._referee.race(own)
            else:
                own = await self._open(wait)

    async def _nearest(self, wait: Wait, own: str | None) -> str | None:
        queues, reach = self.store.queues, match.reach(self.clock.now() - wait.since)
        while code := await queues.nearest(wait.queue, wait.rating.points, reach, own):
            state, now = await self._referee.find_race(code), self.clock.now()
            if state and match.takes_more(state.race, now) and _is_attended(state, now):
                return code
            await queues.remove(wait.queue, code)
        return None

    async def _join(self, wait: Wait, code: str) -> RaceState:
        await self._races.note_seat(wait.player, code)
        game_id = new_game_id(code)

        def joining(race: Race) -> Race:
            now = self.clock.now()
            return (
                match.seating(race, wait.player, game_id, wait.rating, now)
                if match.takes_more(race, now)
                else race
            )

        return await self._referee.change(code, joining)

    async def _open(self, wait: Wait) -> str:
        challenge, code = wait.queue.challenge, new_race_code()
        await self._races.note_seat(wait.player, code)
        deal = await self._dealer.winnable_deal(wait.player, CHALLENGES[challenge], None)
        now = self.clock.now()
        race = Race(code, CHALLENGES[challenge], deal, match.TIME_LIMIT_S, False, now, ladder=challenge)
        await self.store.races.write(match.seating(race, wait.player, new_game_id(code), wait.rating, now), 0)
        return code


def _is_attended(state: RaceState, now: int) -> bool:
    """False for a lobby whose players were on a node that has died."""
    since = now - PRESENCE_LEASE_MS
    return state.race.created_at >= since or any(
        state.seen_since(player, since) for player in state.race.seats
    )
