"""Compiles and loads the solver when a node starts, so that no player waits for that."""

import asyncio
from dataclasses import dataclass

from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.rules import GAMES, rules_from


@dataclass
class WarmUp:
    solver: SolverPool
    is_done: bool = False

    async def run(self) -> None:
        if self.is_done:
            return
        # Hints come first. Two jobs at once start a second process, for when the first is making deals.
        for job, kinds in (("warm_hints", [False]), ("warm_all", [False]), ("warm_all", [False, True])):
            for game in GAMES:
                rules = rules_from({"game": game})
                await asyncio.gather(
                    *(self.solver.run(BACKGROUND, job, rules, is_hint=kind) for kind in kinds)
                )
        self.is_done = True
