"""Makes a restored copy consistent.

A backup is not one instant. But each log in it is whole, and all that follows from a log can be redone.
"""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from samedeal.core.games import records
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.timers import Task, TimerStore
from samedeal.core.uptime import Uptime
from samedeal.store.snapshot import Piece


@dataclass(kw_only=True)
class Restore:
    games: GameStore
    timers: TimerStore
    uptime: Uptime
    hooks: Hooks

    async def reconcile(self, pieces: Iterable[Piece], taken_at: int) -> None:
        await self.uptime.copy_to_every_bucket()
        for piece in pieces:
            _, kind, *names = piece.key.decode().split(":")
            if kind == "due":
                for member in piece.values[1::2]:
                    await self.reconcile_timer(Task.of(member))
            elif len(names) == 1 and (kind != "game" or _may_have_changed(piece, taken_at)):
                await self.reconcile_timer(Task(kind, names[0]))

    async def reconcile_timer(self, task: Task) -> None:
        """Sets it again from the thing that it is for."""
        if step := self._steps.get(task.kind):
            await self.timers.drop(task)
            await step(task.name)

    @cached_property
    def _steps(self) -> dict[str, Callable[[str], Awaitable[None]]]:
        steps = {kind: step for feature in self.hooks.features for kind, step in feature.on_restored.items()}
        return {"game": self.reconcile_game, **steps}

    async def reconcile_game(self, game_id: str) -> None:
        game = await self.games.get(game_id)
        if game is None:
            return
        await self.hooks.run(lambda feature: feature.on_game_restored, game)
        if at := game.last_at if game.ended else game.header.deadline:
            await self.timers.put(Task("game", game_id), at)


def _may_have_changed(header: Piece, taken_at: int) -> bool:
    deadline = records.read_header(header.values[0]).deadline
    return deadline is not None and (deadline >= taken_at or header.ttl_ms < 0)
