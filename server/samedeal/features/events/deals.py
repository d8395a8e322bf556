"""Makes an event's next deals ahead of their rounds."""

import asyncio
from dataclasses import field, replace

from samedeal.core.clock import Clock
from samedeal.core.solver_pool import SolverPool
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.deals.supply import DealSupply
from samedeal.features.events.event import Event, SpareDeal
from samedeal.features.events.lifecycle import EventLifecycle
from samedeal.features.events.store import EventStore

_LEASE_MS = 15_000


class EventDeals(Service):
    store: EventStore
    lifecycle: EventLifecycle
    supply: DealSupply
    solver: SolverPool
    timers: TimerStore
    clock: Clock
    _solver_turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def run_timer(self, code: str) -> None:
        while (stored := await self.store.get(code)) and stored.event.deal_wanted_at(
            now := self.clock.now()
        ) == now:
            await self.timers.put(Task("event_deal", code), now + _LEASE_MS)
            await self._try_one(stored.event)

    async def _try_one(self, event: Event) -> None:
        async with self._solver_turn:  # all events share one, so more of them take no more of the solver
            deal = await self.supply.try_for_blind_win("events", event.rules, event.party)
            if not (deal and deal.seed and deal.difficulty):
                return
            spare = SpareDeal(deal.seed, deal.difficulty)
            if event.party:
                start = deal.position(event.rules)
                spare = spare._replace(
                    openings=await self.solver.run("events", "head_starts", event.rules, start)
                )
        if spare.openings or not event.party:
            await self.lifecycle.change(
                event.code,
                lambda now: (
                    replace(now, spare_deals=(*now.spare_deals, spare))
                    if now.options == event.options
                    else now
                ),
            )
