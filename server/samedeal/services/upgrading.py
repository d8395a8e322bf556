"""Brings stored data up to this release's format. Any node may do it, and any step may be done twice."""

import structlog

from samedeal.model.history import Attempt
from samedeal.services.base import Service
from samedeal.services.crediting import Crediting
from samedeal.store import checks, records

logger = structlog.get_logger()


class Upgrading(Service):
    def __init__(self, crediting: Crediting) -> None:
        super().__init__(crediting)
        self._crediting = crediting

    async def upgrade(self) -> None:
        stored = await checks.stored_format(self.store.database)
        if stored < records.FORMAT:
            logger.info("upgrading the stored data", old_format=stored, new_format=records.FORMAT)
            await self._add_histories_and_careers()
            await checks.note_format(self.store.database, records.FORMAT)

    async def _add_histories_and_careers(self) -> None:
        """Format 1 had boards, but nothing that led from a player to their results."""
        games = self.store.games
        async for archived in games.every_archived():
            await self.store.histories.add(
                archived.owner, archived.daily, Attempt(archived.id, archived.result)
            )
        async for game_id in games.every_id():
            game = await games.get(game_id)
            if game and game.ended:
                await self._crediting.credit_game(game)
