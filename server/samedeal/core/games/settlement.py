"""What follows a game's end. The game stays due until the last step, so a crash only delays them."""

from dataclasses import dataclass

from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.players.erasure import Erasure
from samedeal.core.players.store import PlayerStore
from samedeal.model.game import Game


@dataclass(kw_only=True)
class Settlement:
    games: GameStore
    players: PlayerStore
    locks: DealLocks
    erasure: Erasure
    hooks: Hooks

    async def settle(self, game: Game) -> None:
        header = game.header
        if not header.is_practice:
            await self.players.keep(header.owner)
        await self.locks.release(header)
        await self.hooks.run(lambda feature: feature.on_game_ended, game)
        await self.hooks.run(lambda feature: feature.after_game_ended, game)
        if not await self.erasure.erase_if_orphaned(header):
            await self.games.close(game)
