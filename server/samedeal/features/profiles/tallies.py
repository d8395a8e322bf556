"""Counts each ended game into its player's career."""

from dataclasses import dataclass

from samedeal.core.clock import Clock
from samedeal.core.games.store import GameStore
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.model.game import Game


@dataclass(kw_only=True)
class Tallies:
    careers: CareerStore
    games: GameStore
    pace: PaceCheck
    clock: Clock

    async def count_game(self, game: Game) -> None:
        header = game.header
        if not header.bot:
            too_fast = game.status == "won" and self.pace.is_too_fast(game)
            await self.careers.amend(
                header.owner, header.id, self.clock.now(), lambda career: career.after_game(game, too_fast)
            )

    async def count_every_game(self) -> None:
        """Format 1 had no careers."""
        async for game_id in self.games.every_id():
            game = await self.games.get(game_id)
            if game and game.ended:
                await self.count_game(game)
