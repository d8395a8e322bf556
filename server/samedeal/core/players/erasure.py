"""Deletes a player: one transaction, and then whatever Redis still has of them."""

from sqlalchemy import Column, Table, select

from samedeal.core.clock import Clock
from samedeal.core.games.settlement import Settlement
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.changes import PlayerChanges
from samedeal.core.players.lists import OpenGames
from samedeal.core.players.sessions import Sessions
from samedeal.core.players.store import PLAYERS, PlayerStore
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.model.ids import hash_of
from samedeal.store.database import Database
from samedeal.store.locks import ADMINISTRATION
from samedeal.store.tables import METADATA, Id

DELETIONS = Table("deletions", METADATA, Column("hash", Id, primary_key=True, comment="Of the player's id."))
"""It outlasts a restore, so that an older backup brings nobody back."""
SECOND_SWEEP_MS = 60_000
"""By then any request that was under way at the deletion has written what it will."""


class Erasure(Service):
    database: Database
    players: PlayerStore
    changes: PlayerChanges
    settlement: Settlement
    timers: TimerStore
    hooks: Hooks
    clock: Clock
    sessions: Sessions
    open_games: OpenGames
    game_store: GameStore

    async def delete(self, player: str) -> None:
        await self.timers.put(Task("erase", player), self.clock.now() + SECOND_SWEEP_MS)
        async with self.database.transaction(ADMINISTRATION, is_long=True), self.changes.changing(player):
            await self.hooks.run(lambda feature: feature.on_player_erased, player)
            await self.players.erase(player)
            await self.database.execute(self.database.insert_new(DELETIONS).values(hash=hash_of(player)))
            await self.sessions.close_all(player)
        await self._sweep(player)

    async def repeat_deletions(self) -> None:
        """Deletes again whoever a restore has brought back."""
        if deleted := set(await self.database.values(select(DELETIONS.c.hash))):
            for player in await self.database.values(select(PLAYERS.c.id)):
                if hash_of(player) in deleted:
                    await self.delete(player)

    async def run_timer(self, player: str) -> None:
        if not await self.players.exists(player):
            await self.sessions.close_all(player)
            await self._sweep(player)

    async def _sweep(self, player: str) -> None:
        await self.hooks.run(lambda feature: feature.after_player_erased, player)
        open_games = self.open_games
        for game_id in await open_games.entries(player):
            if game := await self.game_store.get_open(game_id):
                await self.settlement.close(game, is_erased=True)
        await open_games.erase(player)
