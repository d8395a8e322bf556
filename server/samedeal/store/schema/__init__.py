"""Brings the database's tables up to this release. Each change is an Alembic revision in versions/."""

from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, inspect, text

from samedeal.store import checks
from samedeal.store.database import Database
from samedeal.store.errors import CannotStart
from samedeal.store.tables import METADATA

REVISION = "0011"
_LAST_OF_FORMAT = {3: "0004"}
_DROPPED_TABLES = ("line_marks",)


def format_of(revision: str) -> int:
    return min(
        (number for number, last in _LAST_OF_FORMAT.items() if revision <= last), default=checks.FORMAT
    )


async def revision_of(database: Database) -> str:
    """Empty for a database without our tables."""
    stored = await database.read_sync(_revision)
    if stored > REVISION:
        raise CannotStart(
            "A later version of samedeal has changed this database. "
            "Upgrade samedeal, or restore the copy from before that upgrade into an empty database."
        )
    return stored


async def tables_at(database: Database, revision: str) -> list[Table]:
    """Those of a database that has that revision. Each comes after those that it refers to."""
    return METADATA.sorted_tables if revision == REVISION else await database.read_sync(_reflect)


async def has_table(database: Database, table: Table) -> bool:
    """Call it in a transaction."""
    return bool(await database.run_sync(lambda connection: inspect(connection).has_table(table.name)))


async def upgrade(database: Database, revision: str = REVISION) -> None:
    async with database.transaction(is_long=True):
        await database.run_sync(lambda connection: _upgrade(connection, revision))


async def begin_again(database: Database, revision: str) -> dict[str, Table]:
    """Replaces our tables by the empty ones of that revision. Call it in a transaction."""

    def replace(connection: Connection) -> dict[str, Table]:
        # Nothing is read of the old tables, since they may be damaged.
        names = [f'"{name}"' for name in _our_names()]
        for some in [", ".join(names)] if connection.dialect.name == "postgresql" else names:
            connection.exec_driver_sql(f"DROP TABLE IF EXISTS {some}")
        _upgrade(connection, revision)
        return {table.name: table for table in _reflect(connection)}

    return await database.run_sync(replace)


async def check_is_ours(database: Database) -> None:
    """Refuses a database in which another program has tables with our names."""
    found = await database.read_sync(lambda connection: inspect(connection).get_table_names())
    if names := foreign_tables(found):
        raise CannotStart(
            f"The database at {database.address} has tables that are not samedeal's: {', '.join(names)}. "
            "Nothing was changed. Pass another --database-url."
        )


def foreign_tables(names: Iterable[str]) -> list[str]:
    """Those of a database's tables that have our names, in any case, but are another program's."""
    clashing = sorted(name for name in names if name.lower() in _our_names())
    # A damaged database of ours may lack a table, but no other program has most of them.
    return clashing if len(clashing) < len(METADATA.tables) / 2 else []


def _our_names() -> list[str]:
    """Each comes before those that it refers to."""
    return ["alembic_version", *_DROPPED_TABLES, *(table.name for table in reversed(METADATA.sorted_tables))]


def _revision(connection: Connection) -> str:
    has_tables = inspect(connection).has_table("alembic_version")
    return str(connection.scalar(text("SELECT version_num FROM alembic_version"))) if has_tables else ""


def _reflect(connection: Connection) -> list[Table]:
    """Another program's tables may share the database."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name in (*METADATA.tables, *_DROPPED_TABLES))
    return found.sorted_tables


def _upgrade(connection: Connection, revision: str) -> None:
    if _revision(connection) < revision:
        from alembic import command, config  # It is slow to import, and seldom needed.

        options = config.Config(attributes={"connection": connection})
        options.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
        command.upgrade(options, revision)
