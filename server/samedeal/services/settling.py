"""What follows a game's end."""

from samedeal import metrics
from samedeal.model.game import Game
from samedeal.services.base import Service
from samedeal.services.referee import Referee


class Settling(Service):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self._referee = referee

    async def settle(self, game: Game) -> None:
        """Each step is idempotent, and the game stays due until the last, so a crash only delays them."""
        header, store = game.header, self.store
        if header.ranked and header.deal.daily:
            await store.players.keep(header.owner)
            metrics.RESULTS.inc(
                await store.boards.record(header.deal.daily, header.owner, game.result, header.id)
            )
        if header.race:
            await store.players.keep(header.owner)
            await self._referee.find_race(header.race)
        if header.is_practice:
            await store.players.note_closed(header.owner, "game", header.id)
        await store.games.close(game)
