"""Brings stored data up to this release. Any node may do it, and any step may be done twice."""

from dataclasses import dataclass

import structlog

from samedeal.core.hooks import Hooks
from samedeal.store import checks
from samedeal.store.database import Database

logger = structlog.get_logger()

_DONE = "{samedeal}:migrations"


@dataclass(kw_only=True)
class Migrations:
    database: Database
    hooks: Hooks

    async def run(self) -> None:
        migrations = [migration for feature in self.hooks.features for migration in feature.migrations]
        stored = await checks.stored_format(self.database)
        for next_format in range(stored + 1, checks.FORMAT + 1):
            logger.info("upgrading the stored data", old_format=next_format - 1, new_format=next_format)
            for migration in migrations:
                if migration.to_format == next_format:
                    await migration.run()
            await checks.note_format(self.database, next_format)
        done = await self.database.fields(_DONE)
        for migration in migrations:
            if migration.to_format is None and migration.name not in done:
                await migration.run()
                await self.database.call("HSET", _DONE, migration.name, 1)

    async def reset(self, stored_format: int) -> None:
        """For data that is about to be replaced by a backup's."""
        await checks.note_format(self.database, stored_format)
        await self.database.call("DEL", _DONE)
