"""All that we use of redis-py below its public commands: bare connections, and a Cluster's slot map.

A call through its pool costs several times as much. When redis-py is upgraded, check this file.
"""

import asyncio
import math
from collections.abc import Sequence
from typing import Any

import hiredis
from redis._parsers.helpers import parse_info
from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection as Connection
from redis.exceptions import ReadOnlyError, ResponseError

from samedeal.store.errors import FAILURES, Unavailable
from samedeal.store.failovers import SentinelGroup
from samedeal.store.urls import TIMEOUT_S

__all__ = ["Connection", "parse_info"]

Argument = str | bytes | int
Command = Sequence[Argument]
_pack: Any = hiredis.pack_command  # redis-py would first encode each argument in Python


def new_connection(client: Any, shard: str) -> Connection:
    """A connection outside the pool. It is not connected yet."""
    if not isinstance(client, RedisCluster):
        connection: Connection = client.connection_pool.make_connection()
    elif node := client.get_node(node_name=shard):
        connection = node.connection_class(**node.connection_kwargs)
    else:
        raise Unavailable(f"{shard} is not known in the cluster")
    return connection


def knows_slots(cluster: RedisCluster) -> bool:
    return bool(cluster.nodes_manager.slots_cache)


async def reload_slots(cluster: RedisCluster) -> None:
    await cluster.nodes_manager.initialize()


def sentinels_of(client: Any) -> SentinelGroup | None:
    return getattr(getattr(client, "connection_pool", None), "sentinel_manager", None)


def cut(connection: Connection) -> None:
    """As if the server had hung up. What is under way fails, and the next use connects afresh."""
    if connection._writer:
        connection.mark_for_reconnect()
        connection._writer.transport.abort()


async def close_client(client: Any) -> None:
    if group := sentinels_of(client):
        await group.aclose()
    await client.aclose()


async def ensure_connected(connection: Connection) -> bool:
    """Replaces a connection that the server closed while it was idle. True if it has connected anew."""
    if connection.is_connected and (connection.should_reconnect() or await _was_closed(connection)):
        await disconnect(connection)
    if connection.is_connected:
        return False
    connection.socket_timeout = TIMEOUT_S
    await connection.connect()
    connection.socket_timeout = None  # One timer for a batch costs less than one for each reply.
    return True


async def disconnect(connection: Connection) -> None:
    await connection.disconnect(nowait=True)


async def round_trip(connection: Connection, commands: Sequence[Command]) -> list[Any]:
    """A command that Redis refuses has its error as its reply."""
    async with asyncio.timeout(TIMEOUT_S):
        await connection.send_packed_command(b"".join(map(_pack, map(tuple, commands))), check_health=False)
        replies = []
        for _ in commands:
            try:
                replies.append(await connection.read_response(timeout=math.inf))
            except ResponseError as error:
                replies.append(error)
                if isinstance(error, ReadOnlyError):  # the address may lead to a new primary by now
                    connection.mark_for_reconnect()
        return replies


async def send_to_subscription(connection: Connection, *command: str) -> None:
    if not connection.is_connected:  # redis-py would reconnect, without the subscriptions
        raise Unavailable("the subscription was lost")
    await connection.send_command(*command, check_health=False)


async def next_message(connection: Connection) -> Any:
    return await connection.read_response(timeout=math.inf)


async def _was_closed(connection: Connection) -> bool:
    try:
        return bool(await connection.can_read())
    except FAILURES:
        return True
