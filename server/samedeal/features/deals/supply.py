"""Winnable deals: the dailies of the days ahead, and a pool for practice and races."""

import asyncio
import random
from contextlib import suppress
from dataclasses import field
from itertools import count, product

from samedeal.core.clock import Clock
from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.core.wiring import Service
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.pool import DealPool
from samedeal.model.daily import CHALLENGES, DIFFICULTIES, Daily, challenge_like
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed
from samedeal.rules.solitaire import Solitaire
from samedeal.settings import Settings
from samedeal.store.shared_tasks import SharedTasks
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName

_PATIENCE_S = 20
_PATIENCE_FOR_RARE_DEALS_S = 2
_TRY_S = 0.2
_FEWEST_TRIES = 12
"""Patience runs only after these, so that a busy machine or a first compilation does not use it up."""


class DealSupply(Service):
    pool: DealPool
    daily_seeds: DailySeedStore
    solver: SolverPool
    clock: Clock
    settings: Settings
    _being_made: SharedTasks[Daily, None] = field(default_factory=SharedTasks)

    async def daily_deal(self, daily: Daily) -> Deal:
        """If none was made ahead, this waits for one."""
        while (deal := await self.ready_daily_deal(daily)).seed is None:
            await self._being_made.run(daily, lambda: self._make(daily))
        return deal

    async def ready_daily_deal(self, daily: Daily) -> Deal:
        """It has no seed if none is fixed yet. One that an earlier release fixed may be unchecked."""
        seed, difficulty = await self.daily_seeds.get(daily)
        return Deal(seed, daily=daily, winnable=difficulty is not None, difficulty=difficulty)

    async def close(self) -> None:
        await self._being_made.cancel()

    async def winnable_deal(self, player: str, rules: Solitaire, difficulty: int | None) -> Deal:
        """This uses a deal up, so check whatever could refuse the request first.

        A difficulty is a wish. The deal is the nearest there is, and says what it really is.
        """
        challenge = challenge_like(rules)
        if challenge and (
            deal := await self._from_pool(challenge, difficulty or random.choice(DIFFICULTIES))
        ):
            return deal
        # With any difficulty a winnable deal is nearly certain, and a rated race cannot do without one.
        patience_s = _PATIENCE_S if challenge and difficulty is None else _PATIENCE_FOR_RARE_DEALS_S
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_s if self.solver.is_held_back() else None) as limit:
                for tries in count():
                    seed = new_seed()
                    if difficulty is None:
                        if await self.solver.run(player, "is_winnable", rules, seed):
                            return Deal(seed, winnable=True)
                    else:
                        # With few passes a gentle deal hardly exists, so there the wish soon gives way.
                        leeway = (tries + 1) // 2 if challenge else 2 * tries
                        near = [grade for grade in DIFFICULTIES if abs(grade - difficulty) <= leeway]
                        if found := await self.solver.run(player, "find", rules, seed, near, False, _TRY_S):
                            return Deal(found[0], winnable=True, difficulty=found[1])
                    if limit.when() is None and tries >= _FEWEST_TRIES:
                        limit.reschedule(asyncio.get_running_loop().time() + patience_s)
        raise Refusal.of("no_winnable_deal")

    async def try_for_blind_win(self, player: str, rules: Solitaire, is_easy: bool) -> Deal | None:
        """A deal that was won without peeking: from the pool, or else if one fresh seed turns out so."""
        if is_easy:
            with suppress(Refusal):
                return await self.winnable_deal(player, rules, DIFFICULTIES[0])
        challenge, seed = challenge_like(rules), new_seed()
        if challenge and (deal := await self._from_pool(challenge, random.choice(DIFFICULTIES))):
            return deal
        grade = await self.solver.run(player, "grade", rules, seed)
        return Deal(seed, winnable=True, difficulty=grade) if grade else None

    async def prepare(self) -> None:
        """Looks for deals until every daily ahead has one, and the pool is full."""
        while self.settings.days_ahead and await self.pool.hold_lease():
            if daily := await self._first_missing():
                await self._find_daily(daily, BACKGROUND)
            elif not await self._add_to_pool():
                return

    async def has_spare_time(self) -> bool:
        """Whether this node is the one to work in the background, and today's dailies need none of that."""
        if not await self.pool.hold_lease():
            return False
        today = (self.clock.daily(challenge) for challenge in CHALLENGES if self.settings.days_ahead)
        return all([(await self.daily_seeds.get(daily))[0] for daily in today])

    async def _make(self, daily: Daily) -> None:
        await self._find_daily(daily, f"daily {daily.challenge}")

    async def _find_daily(self, daily: Daily, queue: str) -> None:
        """One try. Another node, or the work in the background, may fix a seed meanwhile, and that stands."""
        if found := await self.solver.run(queue, "find", daily.rules, new_seed(), daily.grades, True):
            await self.daily_seeds.fix(daily, *found)

    async def _first_missing(self) -> Daily | None:
        for days, challenge in product(range(self.settings.days_ahead + 1), CHALLENGES):
            if not (await self.daily_seeds.get(daily := self.clock.daily(challenge, days)))[0]:
                return daily
        return None

    async def _add_to_pool(self) -> bool:
        """One try, for the challenge that lacks the most grades. False if the pool is full."""
        enough = self.settings.pool_size
        lacking = {
            challenge: [grade for grade, size in (await self.pool.sizes(challenge)).items() if size < enough]
            for challenge in CHALLENGES
        }
        challenge = max(lacking, key=lambda name: len(lacking[name]))
        rules, short = CHALLENGES[challenge], lacking[challenge]
        if short and (found := await self.solver.run(BACKGROUND, "find", rules, new_seed(), short, False)):
            await self.pool.add(challenge, found[1], found[0])
        return bool(short)

    async def _from_pool(self, challenge: ChallengeName, wish: int) -> Deal | None:
        for difficulty in sorted(DIFFICULTIES, key=lambda grade: abs(grade - wish)):
            if seed := await self.pool.take(challenge, difficulty):
                return Deal(seed, winnable=True, difficulty=difficulty)
        return None
