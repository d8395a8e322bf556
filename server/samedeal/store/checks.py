"""What a node finds out about its Redis: at start, and then now and again."""

import asyncio
from itertools import count

import structlog

from samedeal.store.buckets import BUCKETS, FORMAT_KEY
from samedeal.store.errors import CannotStart, ReplicasBehind, Unavailable
from samedeal.store.redis_client import Redis

logger = structlog.get_logger()

FORMAT = 4
FIRST_WITH_DATABASE = 3
"""Earlier formats had everything in Redis."""
OLDEST_REDIS = 7  # sharded pub/sub
NEARLY_FULL = 0.9


async def check_at_start(redis: Redis, *, in_any_format: bool = False) -> None:
    """Raises if this Redis cannot be used."""
    try:
        servers = await redis.info()
        for info in servers:
            if int(str(info["redis_version"]).partition(".")[0]) < OLDEST_REDIS:
                raise CannotStart(
                    f"Redis {info['redis_version']} is too old; {OLDEST_REDIS}.0 or later is needed."
                )
            if info.get("cluster_enabled") and not redis.is_cluster:
                raise CannotStart(f"{redis.address} is a Cluster; start its URL with redis+cluster://.")
            if info.get("maxmemory") and info.get("maxmemory_policy", "noeviction") != "noeviction":
                raise CannotStart(
                    "Redis would delete games and players when it is full. Set `maxmemory-policy noeviction`."
                )
        await _wait_for_replicas(redis)
        stored = await redis.call("GET", FORMAT_KEY)
        if stored is None:
            await redis.call("SET", FORMAT_KEY, FORMAT, "NX")
    except Unavailable as error:
        raise CannotStart(f"Cannot reach Redis at {redis.address}: {error.cause}") from None
    if not in_any_format:
        check_format(int(stored or FORMAT))
    # A managed Redis may leave this out of its INFO.
    if not all(info.get("aof_enabled", True) for info in servers):
        logger.warning("Redis has no append-only file, so a restart of it loses moves. Set `appendonly yes`.")


async def _wait_for_replicas(redis: Redis) -> None:
    """Returns once a write is confirmed, or fails for a cause that is logged while it lasts."""
    for tries in count():
        try:
            await try_a_write(redis)
        except ReplicasBehind as error:
            if not tries:
                logger.warning("Waiting for Redis's replicas", cause=error.cause)
            continue
        except Unavailable as error:
            if "channel" in error.cause:
                raise CannotStart("The Redis user may not use channels. Add &* to its ACL rules.") from None
        return


async def stored_format(redis: Redis) -> int:
    return int(await redis.call("GET", FORMAT_KEY) or FORMAT)


def check_format(stored: int) -> None:
    if stored > FORMAT:
        raise CannotStart(
            f"The data is in format {stored}; this release reads up to {FORMAT}. Upgrade samedeal."
        )


async def share_used(redis: Redis) -> float:
    """Of the memory that the fullest server may use: its cap, or else all that its machine has."""
    sizes = (
        (info.get("used_memory", 0), info.get("maxmemory") or info.get("total_system_memory"))
        for info in await redis.info("memory")
    )
    return max((used / most for used, most in sizes if most), default=0)


async def try_a_write(redis: Redis) -> None:
    """Raises unless every shard would take one."""
    keys = (f"{{b{number}}}:probe" for number in range(BUCKETS if redis.is_cluster else 1))
    one_for_each_shard = {redis.shard_of(key): key for key in keys}
    await asyncio.gather(*(redis.run("probe", [key]) for key in one_for_each_shard.values()))


async def is_reachable(redis: Redis) -> bool:
    try:
        await redis.call("GET", FORMAT_KEY)
    except Unavailable as error:
        return isinstance(error, ReplicasBehind)
    return True
