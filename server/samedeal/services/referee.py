"""Moves a race on when its time comes. Any node may do it, and any step may be done twice."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from samedeal.model import match
from samedeal.model.game import Game
from samedeal.model.race import Progress, Race, RaceState
from samedeal.services.base import Service
from samedeal.services.crediting import Crediting
from samedeal.store.due import Task
from samedeal.store.games import replayed
from samedeal_protocol.errors import Refusal


class Referee(Service):
    def __init__(self, crediting: Crediting) -> None:
        super().__init__(crediting)
        self._crediting = crediting

    async def find_race(self, code: str) -> RaceState | None:
        """The race as it stands now, after any step that was due."""
        while state := await self.store.races.get(code):
            moved_on = await self._next_step(state)
            if moved_on is None:
                return state
            await self.store.races.write(moved_on, state.revision)
        return None

    async def race(self, code: str) -> RaceState:
        state = await self.find_race(code)
        if state is None:
            raise Refusal("not_found", "There is no such race, or it has expired.")
        return state

    async def change(self, code: str, change: Callable[[Race], Race]) -> RaceState:
        """Applies `change` to the newest race. It must make no difference the second time."""
        while True:
            state = await self.race(code)
            changed = change(state.race)
            if changed == state.race:
                return state
            if await self.store.races.write(changed, state.revision):
                return await self.race(code)

    async def _next_step(self, state: RaceState) -> Race | None:
        race, now = state.race, self.clock.now()
        is_due = race.due_at is not None and now >= race.due_at
        if race.owed:
            return await self._crediting.credit_race(race)
        if race.status == "lobby" and is_due:
            return match.gathered(state, now)
        if race.status == "countdown" and is_due:
            return await self._deal(race)
        if race.status == "running" and (is_due or all(map(state.has_ended, race.seats))):
            return await self._finish(state)
        if race.status != "finished" and (host := state.next_host(now)):
            return replace(race, host=host)
        return None

    async def _deal(self, race: Race) -> Race:
        dealt = await asyncio.gather(*(self._deal_to(race, player) for player in race.seats))
        race = race.without(*(player for player, ok in zip(race.seats, dealt, strict=True) if not ok))
        assert race.ends_at is not None
        await self.store.live.note("race", {race.code: race.ends_at})
        return replace(race, status="running")

    async def _deal_to(self, race: Race, player: str) -> bool:
        header = race.header_for(player)
        if header.ranked and (await self.store.dailies.claim(header)).id != header.id:
            return False  # they began the daily alone, during the countdown
        await self.store.games.create(header)
        if player in race.left:
            await self.find_game(header.id, close_at=header.dealt_at)
            if not (await self.store.players.account(player)).exists:
                await self.store.games.erase(header.id)
        if header.bot:
            await self.store.due.put(Task("bot", header.id), header.dealt_at)
        return True

    async def _finish(self, state: RaceState) -> Race:
        race = state.race
        found = await asyncio.gather(*(self._at_the_finish(race, game) for game in race.seats.values()))
        games = [game for game in found if game]
        await self.store.live.remove("race", race.code)
        # A deleted player's game has gone, but the race still has how far it got.
        standings = state.progress | {game.header.owner: Progress.of(game) for game in games}
        return await self._crediting.rate(race.finished(standings), games)

    async def _at_the_finish(self, race: Race, game_id: str) -> Game | None:
        assert race.ends_at is not None
        # The end of a race on a daily closes nobody's attempt.
        game = await self.find_game(game_id, close_at=None if race.challenge else race.ends_at)
        if game and race.challenge and game.last_at > race.ends_at:
            return await _as_it_stood(game, race.ends_at)
        return game


async def _as_it_stood(game: Game, at: int) -> Game:
    then = Game.dealt(game.header)
    async for _, step in replayed(then, game.log):
        if step.last_at > at:
            break
        then = step
    return then
