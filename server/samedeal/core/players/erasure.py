"""Deletes a player, with each feature's own steps. Any node can finish what another began."""

from dataclasses import dataclass

from samedeal.core.clock import Clock
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import LEASE_MS, Task, TimerStore
from samedeal.model.header import Header


@dataclass(kw_only=True)
class Erasure:
    players: PlayerStore
    careers: CareerStore
    games: GameStore
    locks: DealLocks
    timers: TimerStore
    hooks: Hooks
    clock: Clock

    async def delete(self, player: str) -> None:
        # Once the token has gone nobody can ask again, so the timer comes first.
        await self.timers.put(Task("erase", player), self.clock.now() + LEASE_MS)
        await self.erase(player)

    async def erase(self, player: str) -> None:
        """The lists that lead to everything else go last."""
        await self.players.erase(player)
        games = await self.games_of(player)
        await self.hooks.run(lambda feature: feature.before_player_erased, player)
        for game_id in games:
            await self.erase_game(player, game_id)
        for step in reversed(self.hooks.all(lambda feature: feature.on_player_erased)):
            await step(player)
        await self.careers.erase(player)
        await self.timers.drop(Task("erase", player))

    async def games_of(self, player: str) -> set[str]:
        """Some may have expired."""
        games = set(await self.careers.ended_games(player))
        for listed in self.hooks.all(lambda feature: feature.games_of_player):
            games.update(await listed(player))
        return games

    async def erase_if_orphaned(self, header: Header) -> bool:
        """Takes back what was written for a game while its player was being deleted."""
        if header.bot or await self.players.exists(header.owner):
            return False
        await self.erase_game(header.owner, header.id)
        return True

    async def erase_game(self, owner: str, game_id: str) -> None:
        await self.hooks.run(lambda feature: feature.on_game_erased, owner, game_id)
        if header := await self.games.header(game_id):
            await self.locks.release(header)
        await self.games.erase(game_id)
        await self.timers.drop(Task("game", game_id))
