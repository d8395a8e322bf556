"""A change to a player's name, standing or results, and bringing Redis into line with it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from samedeal.core.clock import Clock
from samedeal.core.hooks import Hooks
from samedeal.core.players.sessions import Sessions
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import LEASE_MS, Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.store.database import Database


class PlayerChanges(Service):
    database: Database
    players: PlayerStore
    timers: TimerStore
    hooks: Hooks
    clock: Clock
    sessions: Sessions

    @asynccontextmanager
    async def changing(self, *players: str) -> AsyncIterator[None]:
        """A transaction, after which boards, ladders, races and pages follow, even if this node dies."""
        for player in players:
            await self.timers.put(Task("player", player), self.clock.now() + 2 * LEASE_MS)
        async with self.database.transaction(*players):
            yield
            for player in players:
                self.database.after_commit(partial(self.run_timer, player))

    async def update(self, player: str, **fields: str | int) -> None:
        async with self.changing(player):
            await self.players.update(player, **fields)

    async def run_timer(self, player: str) -> None:
        account = await self.players.account(player)
        await self.sessions.refresh(account)
        if account.banned:
            await self.hooks.run(lambda feature: feature.on_player_banned, player)
        await self.hooks.run(lambda feature: feature.on_player_changed, player)
        await self.timers.drop(Task("player", player))
