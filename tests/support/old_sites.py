"""Stores as an earlier version left them."""

from samedeal.app import backup_file
from samedeal.app.backup_file import Rows
from samedeal.store import schema, snapshot
from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.site import MARK, MARK_KEY


async def lay_out(file, redis_url, database_url):
    """Fills them from that version's backup, and upgrades nothing."""
    heading, parts = backup_file.heading_of(file), list(backup_file.read(file))
    redis, database = Redis(redis_url), Database(database_url)
    await snapshot.write(redis, [part for part in parts if not isinstance(part, Rows)])
    await redis.call("SET", FORMAT_KEY, heading.format)
    if rows := [part for part in parts if isinstance(part, Rows)]:
        async with database.transaction(is_long=True):
            tables = await schema.begin_again(database, heading.schema)
            for part in rows:
                await database.execute_each(tables[part.table].insert(), part.values_for(tables[part.table]))
        await redis.call(
            "SET", MARK_KEY, next(dict(part.rows) for part in rows if part.table == "site")[MARK]
        )
    await redis.close()
    await database.close()


def holds(found, expected):
    """Later releases may add fields, and dailies after the others."""
    if isinstance(expected, dict):
        if "dailies" in expected and isinstance(found.get("dailies"), list):
            found = found | {"dailies": found["dailies"][: len(expected["dailies"])]}
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected
