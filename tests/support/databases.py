"""The present test's database."""

from samedeal.store.site import WRITTEN_AT
from samedeal.store.tables import METADATA


def url():
    raise AssertionError("The `database` fixture replaces this.")


def for_command(arguments):
    """A command that is given a Redis is given the database too."""
    return {"SAMEDEAL_DATABASE_URL": url()} if "--redis-url" in arguments else {}


async def every_row(node):
    """Each row as text, after its table's name. The stamp that follows any write by a second is left out."""
    batches = node.core.database.snapshot(METADATA.sorted_tables)
    return [
        f"{table.name} {tuple(row)}" async for table, rows in batches for row in rows if row[0] != WRITTEN_AT
    ]
