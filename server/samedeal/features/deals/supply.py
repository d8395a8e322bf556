"""Winnable deals: the dailies of the days ahead, and a pool for practice and races."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import field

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
_MOST_TRIES_FOR_ONE_GRADE = 3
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
        """If none was made ahead, this waits for one that the blind player has won."""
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
        graded, tries = list[Deal](), 0
        # With any difficulty a winnable deal is nearly certain, and a rated race cannot do without one.
        patience_s = _PATIENCE_S if challenge and difficulty is None else _PATIENCE_FOR_RARE_DEALS_S
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_s if self.solver.is_held_back() else None) as limit:
                while len(graded) < _MOST_TRIES_FOR_ONE_GRADE:
                    seed, tries = new_seed(), tries + 1
                    if difficulty is None:
                        if await self.solver.run(player, "is_winnable", rules, seed):
                            return Deal(seed, winnable=True)
                    elif grade := await self.solver.run(player, "grade", rules, seed):
                        graded.append(Deal(seed, winnable=True, difficulty=grade))
                        if grade == difficulty:
                            break
                    if limit.when() is None and (graded or tries >= _FEWEST_TRIES):
                        limit.reschedule(asyncio.get_running_loop().time() + patience_s)
        if not graded:
            raise Refusal.of("no_winnable_deal")
        return min(graded, key=lambda deal: abs((deal.difficulty or 0) - (difficulty or 0)))

    async def try_for_blind_win(self, player: str, rules: Solitaire, wish: int | None = None) -> Deal | None:
        """A deal that was won without peeking: from the pool, or else if one fresh seed turns out so."""
        challenge, seed = challenge_like(rules), new_seed()
        if challenge and (deal := await self._from_pool(challenge, wish or random.choice(DIFFICULTIES))):
            return deal
        grade = await self.solver.run(player, "grade", rules, seed)
        return Deal(seed, winnable=True, difficulty=grade) if grade else None

    async def prepare(self) -> None:
        """Grades deals until every daily ahead has one of its own difficulty, and the pool is full."""
        tries = Counter[ChallengeName]()
        while self.settings.days_ahead and await self.pool.hold_lease():
            wanting = await self._fix_dailies(tries) or await self._short_in_pool()
            if wanting is None:
                return
            seed = new_seed()
            tries[wanting] += 1
            grade = await self.solver.run(BACKGROUND, "grade", CHALLENGES[wanting], seed)
            if grade and (await self.pool.sizes(wanting))[grade] <= 2 * self.settings.pool_size:
                await self.pool.add(wanting, grade, seed)

    async def _make(self, daily: Daily) -> None:
        """One try. Another node, or the work in the background, may fix a seed meanwhile, and that stands."""
        deal = await self.try_for_blind_win(f"daily {daily.challenge}", daily.rules, daily.difficulty)
        if deal and deal.seed and deal.difficulty:
            await self.daily_seeds.fix(daily, deal.seed, deal.difficulty)

    async def _fix_dailies(self, tries: Counter[ChallengeName]) -> ChallengeName | None:
        """Returns the challenge of the first daily that the pool cannot serve. The gentlest goes first."""
        wanting = None
        for days in range(self.settings.days_ahead + 1):
            dailies = (self.clock.daily(challenge, days) for challenge in CHALLENGES)
            for daily in sorted(dailies, key=lambda daily: daily.difficulty):
                if (await self.daily_seeds.get(daily))[0]:
                    continue
                challenge, wish = daily.challenge, daily.difficulty
                if seed := await self.pool.take(challenge, wish):
                    await self.daily_seeds.fix(daily, seed, wish)
                # People are waiting for today's, so after a few tries the nearest difficulty will do.
                elif (
                    not days
                    and tries[challenge] >= _MOST_TRIES_FOR_ONE_GRADE
                    and (deal := await self._from_pool(challenge, wish))
                ):
                    await self.daily_seeds.fix(daily, deal.seed or "", deal.difficulty)
                else:
                    wanting = wanting or challenge
        return wanting

    async def _short_in_pool(self) -> ChallengeName | None:
        for challenge in CHALLENGES:
            if min((await self.pool.sizes(challenge)).values()) < self.settings.pool_size:
                return challenge
        return None

    async def _from_pool(self, challenge: ChallengeName, wish: int) -> Deal | None:
        for difficulty in sorted(DIFFICULTIES, key=lambda grade: abs(grade - wish)):
            if seed := await self.pool.take(challenge, difficulty):
                return Deal(seed, winnable=True, difficulty=difficulty)
        return None
