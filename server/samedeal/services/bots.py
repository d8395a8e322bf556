"""Bots in races. Each move is a task in the due set, so any node makes the next, and none holds a bot."""

import random

from samedeal.model import log
from samedeal.services.advice import Advice, fingerprint
from samedeal.services.base import Service
from samedeal.services.play import Play
from samedeal.store.due import Task
from samedeal_protocol.fields import Strength

PAUSE_MS: dict[Strength, tuple[int, int]] = {"easy": (1500, 3500), "medium": (900, 2300), "hard": (400, 1400)}
"""Between two moves, before the sweep rounds it up to its next second."""


class Bots(Service):
    def __init__(self, play: Play, advice: Advice) -> None:
        super().__init__(play)
        self._play = play
        self._advice = advice

    async def take_turn(self, task: Task) -> None:
        game = await self.find_game(task.name)
        if game is None or game.ended or game.header.bot is None:
            await self.store.due.drop(task)
            return
        header = game.header
        if header.rules.can_finish(game.position):
            event = log.FINISH
        else:
            event = (await self._advice.plan(game, game.header.bot)).get(
                fingerprint(game.position), log.RESIGN
            )
        # If two nodes take the same turn, the second is a repeat or stale, as with a player's two tabs.
        await self._play.act(header.owner, header.id, game.seq, event)
        await self.store.due.put(task, self.clock.now() + random.randint(*PAUSE_MS[game.header.bot]))
