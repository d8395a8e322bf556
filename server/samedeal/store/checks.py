"""What a node finds out about its Redis: at start, and then now and again."""

import asyncio
from contextlib import suppress

from samedeal.store.buckets import BUCKETS, FORMAT_KEY
from samedeal.store.database import Database
from samedeal.store.errors import CannotStart, Unavailable

FORMAT = 2
OLDEST_REDIS = 7  # sharded pub/sub
NEARLY_FULL = 0.9


async def check_at_start(database: Database) -> list[str]:
    """Returns warnings. Raises if this Redis cannot be used."""
    try:
        servers = await database.info()
        for info in servers:
            if int(str(info["redis_version"]).partition(".")[0]) < OLDEST_REDIS:
                raise CannotStart(
                    f"Redis {info['redis_version']} is too old; {OLDEST_REDIS}.0 or later is needed."
                )
            if info.get("cluster_enabled") and not database.is_cluster:
                raise CannotStart(f"{database.address} is a Cluster; start its URL with redis+cluster://.")
        stored = await database.call("GET", FORMAT_KEY)
        if stored is None:
            await database.call("SET", FORMAT_KEY, FORMAT, "NX")
    except Unavailable as error:
        raise CannotStart(f"Cannot reach Redis at {database.address}: {error.cause}") from None
    check_format(int(stored or FORMAT))
    try:
        await try_a_write(database)
    except Unavailable as error:  # any other cause can pass, and is logged while it lasts
        if "channel" in error.cause:
            raise CannotStart("The Redis user may not use channels. Add &* to its ACL rules.") from None

    warnings = []
    # A managed Redis may leave any of these out.
    if not all(info.get("aof_enabled", True) for info in servers):
        warnings.append(
            "Redis has no append-only file, so a restart of it loses moves. Set `appendonly yes`."
        )
    if any(info.get("maxmemory_policy", "noeviction") != "noeviction" for info in servers):
        warnings.append("Redis may evict games when it is full. Set `maxmemory-policy noeviction`.")
    return warnings


async def stored_format(database: Database) -> int:
    return int(await database.call("GET", FORMAT_KEY) or FORMAT)


async def note_format(database: Database, number: int) -> None:
    await database.call("SET", FORMAT_KEY, number)


def check_format(stored: int) -> None:
    if stored > FORMAT:
        raise CannotStart(
            f"The data is in format {stored}; this release reads up to {FORMAT}. Upgrade samedeal."
        )


async def is_nearly_full(database: Database) -> bool:
    return await share_used(database) > NEARLY_FULL


async def share_used(database: Database) -> float:
    """Of the memory that the fullest server may use; 0 without a cap."""
    capped = [info for info in await database.info("memory") if info.get("maxmemory")]
    return max((info.get("used_memory", 0) / info["maxmemory"] for info in capped), default=0)


async def try_a_write(database: Database) -> None:
    """Raises unless every shard would take one."""
    keys = (f"{{b{number}}}:probe" for number in range(BUCKETS if database.is_cluster else 1))
    one_for_each_shard = {database.shard_of(key): key for key in keys}
    await asyncio.gather(*(database.run("probe", [key]) for key in one_for_each_shard.values()))


async def is_reachable(database: Database) -> bool:
    with suppress(Unavailable):
        await database.call("GET", FORMAT_KEY)
        return True
    return False
