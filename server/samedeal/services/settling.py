"""What follows a game's end."""

from samedeal.model.game import Game
from samedeal.services.base import Service
from samedeal.services.crediting import Crediting
from samedeal.services.ghosts import Ghosts
from samedeal.services.listing import Listing
from samedeal.services.referee import Referee


class Settling(Service):
    def __init__(self, referee: Referee, listing: Listing, crediting: Crediting, ghosts: Ghosts) -> None:
        super().__init__(referee)
        self._referee = referee
        self._listing = listing
        self._crediting = crediting
        self._ghosts = ghosts

    async def settle(self, game: Game) -> None:
        """Each step is idempotent, and the game stays due until the last, so a crash only delays them."""
        header, store = game.header, self.store
        if not header.is_practice:
            await store.players.keep(header.owner)
        if header.ranked and header.deal.daily:
            await self._listing.enter(game, header.deal.daily)
        if not header.bot:
            await self._crediting.credit_game(game)
            await self._ghosts.settle(game)
        if header.race:
            await self._referee.find_race(header.race)
        if header.is_practice:
            await store.players.note_closed(header.owner, "game", header.id)
        await store.games.close(game)
