"""Squares a restored copy with itself. A backup is not one instant, but each log in it is whole,
and all that follows from a log can be worked out again."""

from samedeal.model.game import Game
from samedeal.services.base import Service
from samedeal.store.due import Task


class Mending(Service):
    async def mend(self, task: Task) -> None:
        if task.kind == "erase":
            return
        await self.store.due.drop(task)
        await (self.mend_race if task.kind == "race" else self.mend_game)(task.name)

    async def mend_game(self, game_id: str) -> None:
        game = await self.store.games.get(game_id)
        if game is None:
            return
        header = game.header
        if header.ranked:
            await self.store.dailies.claim(header)
        if header.race:
            await self.store.races.set_progress(header.race, game)
        if header.bot:
            await self.store.due.put(Task("bot", game_id), game.last_at)
        await self._schedule(game)

    async def mend_race(self, code: str) -> None:
        state = await self.store.races.get(code)
        if state is None or state.race.due_at is None:
            return
        race = state.race
        if race.status == "running":
            for player in race.seats:
                await self.store.games.create(race.header_for(player))
        await self.store.due.put(Task("race", code), state.race.due_at)

    async def _schedule(self, game: Game) -> None:
        task, at = Task("game", game.header.id), game.last_at if game.ended else game.header.deadline
        await (self.store.due.drop(task) if at is None else self.store.due.put(task, at))
