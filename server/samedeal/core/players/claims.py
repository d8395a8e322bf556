"""A player's claim on their one game of something: a daily, or a ghost.

The claim and the game lie in different buckets. Because the claim is the whole header, whoever finds it can
create the game, and a crash between the two loses nothing.
"""

from samedeal.core.games import records
from samedeal.core.players.store import player_key
from samedeal.model.header import Header
from samedeal.store.database import Database


async def read(database: Database, key: str) -> Header | None:
    record = await database.call("GET", key)
    return None if record is None else records.read_header(record)


async def make(database: Database, key: str, header: Header, keep_ms: int) -> Header:
    """`header`, or the one that was claimed before."""
    record = records.write_header(header)
    touched = [player_key(header.owner), key]
    earlier = await database.run("if_exists", touched, "SET", record, "NX", "GET", "PX", keep_ms)
    return records.read_header(earlier or record)
