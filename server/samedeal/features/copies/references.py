"""The site's own lines on a daily: those that a cheat could follow, and some that show what is likely."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic_core import from_json, to_json

from samedeal.core.clock import Clock
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.features.deals.supply import DealSupply
from samedeal.model.calendar import DAY_MS
from samedeal.model.copies import TYPICAL_RUNS
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.rules.position import Move
from samedeal.store.buckets import tag
from samedeal.store.redis_client import Redis
from samedeal.store.shared_tasks import SharedTasks
from samedeal_protocol.errors import Refusal

Reference = tuple[Literal["solver", "hints", "typical"], list[Move]]


@dataclass(kw_only=True)
class References:
    redis: Redis
    supply: DealSupply
    solver: SolverPool
    clock: Clock
    _being_made: SharedTasks[Daily, list[Reference]] = field(default_factory=SharedTasks)

    async def of(self, daily: Daily) -> list[Reference]:
        """Waits for the solver if they were not made ahead."""
        return await self._stored(daily) or await self._being_made.run(
            daily, lambda: self._make(daily, "copies")
        )

    async def prepare(self) -> None:
        """Makes today's, on the node that makes deals, once no player is waiting for one of those."""
        dailies = [self.clock.daily(challenge) for challenge in CHALLENGES]
        is_ready = all([(await self.supply.daily_seeds.get(daily))[0] for daily in dailies])
        for daily in dailies if is_ready else ():
            if not await self._stored(daily) and await self.supply.pool.hold_lease():
                await self._make(daily, BACKGROUND)

    async def close(self) -> None:
        await self._being_made.cancel()

    async def _stored(self, daily: Daily) -> list[Reference]:
        stored = from_json(await self.redis.call("GET", _key(daily)) or b"[]")
        return [(kind, line.split()) for kind, line in stored]

    async def _make(self, daily: Daily, queue: str) -> list[Reference]:
        start = (await self.supply.daily_deal(daily)).position(daily.rules)

        async def run(job: str, *arguments: Any) -> Any:
            while True:
                try:
                    return await self.solver.run(queue, job, daily.rules, start, *arguments)
                except Refusal as refusal:
                    if refusal.retry_after_ms is None:
                        raise
                    await asyncio.sleep(refusal.retry_after_ms / 1000)

        found: list[Reference] = [
            ("solver", (await run("solve", 1))[0].line or []),
            ("solver", await run("par", True)),
            ("hints", await run("whole_line", "hard", 0, True)),
        ]
        for strength, seed, is_natural in TYPICAL_RUNS:
            # With no card to guess at, a natural run is the hints' own line.
            found.append(
                ("typical", await run("whole_line", strength, seed, is_natural and bool(start.unshown)))
            )
        stored = to_json([(kind, " ".join(line)) for kind, line in found])
        await self.redis.call("SET", _key(daily), stored, "PX", 2 * DAY_MS)
        return found


def _key(daily: Daily) -> str:
    name = f"{daily.challenge}:{daily.date}"
    return f"{tag(name)}:lines:{name}"
