"""Bots in races. Each move is a timer, so any node makes the next, and none holds a bot."""

import asyncio
import random
from dataclasses import field
from weakref import WeakValueDictionary

from samedeal.core.clock import Clock
from samedeal.core.games.service import Games
from samedeal.core.players.lists import PlayerList
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.coaching.hints import Hints, fingerprint
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.store import RaceStore
from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.race import Race, RaceState
from samedeal.settings import Settings
from samedeal_protocol.fields import Strength

PAUSE_MS: dict[Strength, tuple[int, int]] = {"easy": (1500, 3500), "medium": (900, 2300), "hard": (400, 1400)}
"""Between two moves, before the scheduler rounds it up to its next second."""
_ROUNDING_MS = 500  # what that adds, on average


class AddedBots(PlayerList):
    """Each is written as `CODE BOT`."""

    name = "bots"


class Bots(Service):
    added: AddedBots
    store: RaceStore
    lifecycle: RaceLifecycle
    hints: Hints
    games: Games
    timers: TimerStore
    clock: Clock
    settings: Settings
    _solver_turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    async def count_against(self, player: str, code: str, bot: str) -> bool:
        """False if the player has too many already."""
        await self._drop_unseated(player)
        return await self.added.add(player, f"{code} {bot}", self.clock.now(), self.settings.bots_per_player)

    async def count_all_against(self, player: str, lobby: Race) -> list[str]:
        """For a lobby that is not stored yet. Returns the bots that there is no room for."""
        return [bot for bot in lobby.bots if not await self.count_against(player, lobby.code, bot)]

    async def take_turn(self, game_id: str) -> None:
        game, task = await self.games.find(game_id), Task("bot", game_id)
        if game is None or game.ended or game.header.bot is None:
            await self.timers.drop(task)
            return
        strength, state = game.header.bot, await self.store.get_open(game.header.race or "")
        queue = f"bots of {state.race.host if state else None}"
        if state and await self.lifecycle.waits_for_nobody(state):
            await self._play_out(game, strength, queue)
            return
        event = await self._next_event(game, strength, queue)
        # If two nodes take the same turn, the second is a repeat or stale, as with a player's two tabs.
        await self.games.act(game.header.owner, game_id, game.seq, event)
        await self.timers.put(task, self.clock.now() + random.randint(*PAUSE_MS[strength]))

    async def _play_out(self, game: Game, strength: Strength, queue: str) -> None:
        """At once, with the times that the bot would have taken, so that nobody has to sit through them."""
        deadline = game.deadline_after_outages
        playing: Game | None = game
        while playing and not playing.ended:
            at = max(playing.last_at, self.clock.now()) + random.randint(*PAUSE_MS[strength]) + _ROUNDING_MS
            is_over = at >= deadline or playing.seq >= self.settings.events_per_game
            event = log.TIMEOUT if is_over else await self._next_event(playing, strength, queue)
            playing = await self.games.append_at(playing, event, min(at, deadline))

    async def _next_event(self, game: Game, strength: Strength, queue: str) -> str:
        if game.header.rules.can_finish(game.position):
            return log.FINISH
        # All of a host's bots share one turn at the solver, so more bots take no more of it.
        async with self._solver_turns.setdefault(queue, asyncio.Lock()):
            plan = await self.hints.plan(game, strength, queue)
        return plan.get(fingerprint(game.position), log.RESIGN)

    async def _drop_unseated(self, player: str) -> None:
        listed, new = await self.added.entries(player), await self.added.just_added(player, self.clock.now())
        for entry in listed:
            code, bot = entry.split()
            if not _counts(bot, await self.store.get(code), is_new=entry in new):
                await self.added.remove(player, entry)


def _counts(bot: str, state: RaceState | None, is_new: bool) -> bool:
    """A bot that is seated in an unfinished race, or is about to be."""
    if state is None:
        return is_new
    race = state.race
    if bot in race.bots:
        return race.status != "finished"
    return is_new and race.status == "lobby" and bool(race.people) and bot not in race.kicked
