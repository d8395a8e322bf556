"""Brings the database's tables up to this release. Each change is an Alembic revision in versions/."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from samedeal.store.database import Database
from samedeal.store.errors import CannotStart

REVISION = "0004"


async def upgrade(database: Database) -> None:
    async with database.transaction(is_long=True):
        await database.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    has_tables = inspect(connection).has_table("alembic_version")
    stored = connection.scalar(text("SELECT version_num FROM alembic_version")) if has_tables else ""
    if stored > REVISION:
        raise CannotStart("A later version of samedeal has changed this database. Upgrade samedeal.")
    if stored < REVISION:
        from alembic import command, config  # It is slow to import, and seldom needed.

        options = config.Config(attributes={"connection": connection})
        options.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(options, REVISION)
