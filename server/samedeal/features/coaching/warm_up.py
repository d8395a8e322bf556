"""Compiles and loads the solver when a node starts, so that no player waits for that."""

import asyncio

from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.core.wiring import Service
from samedeal.games import GAMES


class WarmUp(Service):
    solver: SolverPool
    is_done: bool = False

    async def run(self) -> None:
        if self.is_done:
            return
        # One process is making today's dailies meanwhile, and needs what these compile.
        # Two jobs at once start a further process, so that a hint need not wait for a deal.
        for job, kinds in (("warm_hints", [False]), ("warm_all", [False, True])):
            for rules in (game() for game in GAMES.values() if game.has_solver):
                await asyncio.gather(
                    *(self.solver.run(BACKGROUND, job, rules, is_hint=kind) for kind in kinds)
                )
        self.is_done = True
