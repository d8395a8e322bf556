"""Gives waiting players seats in rated lobbies, at a cost that is linear in their number.

If each looked for a lobby alone, a crowd would all try for the same seat. So a node takes those who have
come together, fills whole races from among them, and sends the rest through the queue one at a time.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from dataclasses import field
from typing import NamedTuple

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.features.deals.supply import DealSupply
from samedeal.features.matchmaking.store import Queue, QueueStore
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.service import Races
from samedeal.features.races.store import PRESENCE_LEASE_MS, RaceStore
from samedeal.model import match
from samedeal.model.daily import CHALLENGES
from samedeal.model.ids import new_game_id, new_race_code
from samedeal.model.race import Race, RaceState
from samedeal.model.rating import Rating
from samedeal_protocol.errors import Refusal

_TABLES_AT_ONCE = 8
_MOST_TRIES = 8


class Wait(NamedTuple):
    player: str
    queue: Queue
    rating: Rating
    since: int


class Seating(Service):
    queues: QueueStore
    races: Races
    supply: DealSupply
    clock: Clock
    lifecycle: RaceLifecycle
    race_store: RaceStore
    _answers: dict[tuple[Queue, str], asyncio.Future[RaceState]] = field(default_factory=dict)
    _arrivals: dict[Queue, list[Wait]] = field(default_factory=dict)
    _batches: dict[Queue, asyncio.Task[None]] = field(default_factory=dict)

    async def seat(self, wait: Wait) -> RaceState:
        queue, key = wait.queue, (wait.queue, wait.player)
        if key not in self._answers:  # a second tab gets the same seat
            self._answers[key] = asyncio.get_running_loop().create_future()
            self._arrivals.setdefault(queue, []).append(wait)
            if queue not in self._batches:
                self._batches[queue] = asyncio.create_task(self._seat_arrivals(queue), context=Context())
        return await asyncio.shield(self._answers[key])

    async def close(self) -> None:
        for task in self._batches.values():
            task.cancel()
        await asyncio.gather(*self._batches.values(), return_exceptions=True)

    async def _seat_arrivals(self, queue: Queue) -> None:
        places = asyncio.Semaphore(_TABLES_AT_ONCE)
        while batch := sorted(self._arrivals.pop(queue, []), key=lambda wait: wait.rating.points):
            tables = match.full_tables([wait.rating.points for wait in batch])
            await asyncio.gather(*(self._fill_table([batch[n] for n in table], places) for table in tables))
            for place in sorted(set(range(len(batch))).difference(*tables)):
                await self._answer(batch[place], self._through_the_queue)
        del self._batches[queue]

    async def _fill_table(self, table: list[Wait], places: asyncio.Semaphore) -> None:
        code = ""

        async def sit_down(wait: Wait) -> RaceState:
            nonlocal code
            if not code:
                code = await self._open(wait)
                return await self.races.get(code)
            state = await self._join(wait, code)
            return state if wait.player in state.race.seats else await self._through_the_queue(wait)

        async with places:
            for wait in table:
                await self._answer(wait, sit_down)
            with suppress(Refusal):
                if code and (await self.races.get(code)).race.is_matching:  # one of them was refused
                    await self.queues.add(table[0].queue, code, table[0].rating.points)

    async def _answer(self, wait: Wait, seat: Callable[[Wait], Awaitable[RaceState]]) -> None:
        answer = self._answers[wait.queue, wait.player]
        try:
            answer.set_result(await seat(wait))
        except Exception as error:  # it is the request's to report
            answer.set_exception(error)
        del self._answers[wait.queue, wait.player]

    async def _through_the_queue(self, wait: Wait) -> RaceState:
        own: str | None = None
        for _ in range(_MOST_TRIES):  # other nodes take seats too
            if code := await self.nearest(wait, own):
                state = await self._join(wait, code)
                if wait.player in state.race.seats:
                    if own:
                        await self.races.leave(wait.player, own)
                    return state
            elif own:
                return await self.races.get(own)
            else:
                own = await self._open(wait)
        own = own or await self._open(wait)
        await self.queues.add(wait.queue, own, wait.rating.points)
        return await self.races.get(own)

    async def nearest(self, wait: Wait, own: str | None) -> str | None:
        reach = match.reach(self.clock.now() - wait.since)
        while code := await self.queues.nearest(wait.queue, wait.rating.points, reach, own):
            state, now = await self.lifecycle.advance(code), self.clock.now()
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
            return await self.lifecycle.change(code, joining)

    async def _open(self, wait: Wait) -> str:
        challenge, code = wait.queue.challenge, new_race_code()
        async with self.races.taking_seat(wait.player, code):
            deal = await self.supply.winnable_deal(wait.player, CHALLENGES[challenge], None)
            now = self.clock.now()
            race = Race(code, CHALLENGES[challenge], deal, match.TIME_LIMIT_S, False, now, ladder=challenge)
            await self.race_store.write(
                match.seating(race, wait.player, new_game_id(code), wait.rating, now), 0
            )
        return code


def _is_attended(state: RaceState, now: int) -> bool:
    """False for a lobby whose players were on a node that has died."""
    since = now - PRESENCE_LEASE_MS
    return state.race.created_at >= since or any(
        state.seen_since(player, since) for player in state.race.seats
    )
