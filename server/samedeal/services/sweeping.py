"""Does whatever is due, on any node: races, deadlines, settlements, deletions and the turns of bots."""

import asyncio

import structlog

from samedeal import metrics
from samedeal.services.base import Service
from samedeal.services.bots import Bots
from samedeal.services.privacy import Privacy
from samedeal.services.referee import Referee
from samedeal.services.settling import Settling
from samedeal.store.due import Task
from samedeal_protocol.errors import Refusal

logger = structlog.get_logger()


class Sweeping(Service):
    def __init__(self, referee: Referee, settling: Settling, bots: Bots, privacy: Privacy) -> None:
        super().__init__(referee)
        self._referee = referee
        self._settling = settling
        self._bots = bots
        self._privacy = privacy
        self.thinking: dict[Task, asyncio.Task[None]] = {}
        """Bots' turns. They wait for the solver, and the sweep must not."""

    async def sweep(self) -> None:
        due, now = self.store.due, self.clock.now()
        with metrics.SWEEP.time():
            while due_sets := await due.sets_with_work(now):
                for due_set in due_sets:
                    tasks = await due.claim(due_set, now, self.clock.now())
                    for task in tasks:
                        if task.kind == "bot" and task not in self.thinking:
                            self.thinking[task] = asyncio.create_task(self._do(task))
                    await asyncio.gather(*(self._do(task) for task in tasks if task.kind != "bot"))

    async def _do(self, task: Task) -> None:
        try:
            if task.kind == "bot":
                await self._bots.take_turn(task)
            elif task.kind == "erase":
                await self._privacy.erase(task.name)
            elif not await self._move_on(task):
                await self.store.due.drop(task)
        except Refusal:
            pass  # it comes round again when its lease ends
        except Exception:
            logger.exception("a due task failed", task=task.member)
        finally:
            self.thinking.pop(task, None)

    async def _move_on(self, task: Task) -> bool:
        """False if its race or game has expired."""
        if task.kind == "race":
            return await self._referee.find_race(task.name) is not None
        game = await self.find_game(task.name)
        if game and game.ended:
            await self._settling.settle(game)
        return game is not None
