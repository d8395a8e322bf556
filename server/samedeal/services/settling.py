"""What follows a game's end, and the sweep that finishes whatever is due, on any node."""

import asyncio

import structlog

from samedeal import metrics
from samedeal.model.game import Game
from samedeal.services.base import Service
from samedeal.services.referee import Referee
from samedeal.store.due import Task
from samedeal.store.errors import Unavailable

logger = structlog.get_logger()


class Settling(Service):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee.store, referee.clock, referee.settings)
        self._referee = referee

    async def settle(self, game: Game) -> None:
        """Each step is idempotent, and the game stays due until the last, so a crash only delays them."""
        header, store = game.header, self.store
        if header.ranked and header.deal.daily:
            await store.players.keep(header.owner)
            metrics.RESULTS.inc(
                await store.boards.record(header.deal.daily, header.owner, game.result, header.id)
            )
        if header.race:
            await store.players.keep(header.owner)
            await self._referee.find_race(header.race)
        if header.is_practice:
            await store.players.note_closed(header.owner, "game", header.id)
        await store.games.close(game)

    async def sweep(self) -> None:
        due = self.store.due
        with metrics.SWEEP.time():
            while due_sets := await due.sets_with_work(self.clock.now()):
                for due_set in due_sets:
                    await asyncio.gather(*map(self._do, await due.claim(due_set, self.clock.now())))

    async def _do(self, task: Task) -> None:
        try:
            if task.kind == "race":
                exists = await self._referee.find_race(task.name) is not None
            else:
                game = await self.find_game(task.name)
                exists = game is not None
                if game and game.ended:
                    await self.settle(game)
            if not exists:
                await self.store.due.drop(task)
        except Unavailable:
            pass  # it comes round again when its lease ends
        except Exception:
            logger.exception("a due task failed", task=task.member)
