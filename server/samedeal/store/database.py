"""One face for a single Redis, a Sentinel group and a Cluster. Any failure becomes `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from samedeal.store.errors import Unavailable
from samedeal.store.scripts import script
from samedeal.store.urls import CONNECTIONS, TIMEOUT_S, client_for, without_secrets

Argument = str | bytes | int
_SCAN_BATCH = 500
FAILURES = (RedisError, RedisClusterException, OSError)


class Database:
    def __init__(self, url: str) -> None:
        self.address = without_secrets(url)
        self._client: Any = client_for(url)
        self.is_cluster = isinstance(self._client, RedisCluster)
        # The Sentinel and Cluster pools raise when they are full; this makes callers wait instead.
        self._turns = asyncio.Semaphore(CONNECTIONS)

    async def call(self, *command: Argument, **options: Any) -> Any:
        async with self._turn():
            return await self._client.execute_command(*command, **options)

    async def call_each(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        """Several commands in one round trip. They are not a transaction."""
        if not commands:
            return []
        async with self._turn():
            pipeline = self._client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(await pipeline.execute())

    async def run(self, name: str, keys: Sequence[str], *arguments: Argument) -> Any:
        lua = script(name)
        async with self._turn():
            try:
                return await self._client.execute_command("EVALSHA", lua.sha, len(keys), *keys, *arguments)
            except NoScriptError:
                return await self._client.execute_command("EVAL", lua.source, len(keys), *keys, *arguments)

    async def call_primaries(self, *command: Argument) -> list[Any]:
        if not self.is_cluster:
            return [await self.call(*command)]
        async with self._turn():
            await self._client.initialize()
            return await asyncio.gather(*(n.execute_command(*command) for n in self._client.get_primaries()))

    async def scan(self, pattern: str) -> AsyncIterator[list[bytes]]:
        """Every key that matches, in batches. One may come twice."""
        batch = []
        try:
            async for key in self._client.scan_iter(match=pattern, count=_SCAN_BATCH):
                batch.append(key)
                if len(batch) == _SCAN_BATCH:
                    yield batch
                    batch = []
        except FAILURES as error:
            raise Unavailable(error) from error
        yield batch

    async def time_ms(self, key: str) -> int:
        """The time on the server that holds `key`."""
        return int(await self.run("time", [key]))

    def shard_of(self, key: str) -> str:
        """The name of the server that holds `key`, as far as this node knows."""
        if not self.is_cluster:
            return ""
        try:
            return str(self._client.get_node_from_key(key).name)
        except FAILURES as error:
            raise Unavailable(error) from error

    def own_connection(self, shard: str) -> AbstractConnection:
        """A connection outside the pool. It connects when it is first used."""
        if not self.is_cluster:
            connection: AbstractConnection = self._client.connection_pool.make_connection()
        elif node := self._client.get_node(node_name=shard):
            connection = node.connection_class(**node.connection_kwargs)
        else:
            raise Unavailable(f"{shard} has left the cluster")
        return connection

    async def refresh_layout(self) -> None:
        """Asks a cluster again which server holds which slot."""
        if self.is_cluster:
            with suppress(Unavailable):
                async with self._turn():
                    await self._client.nodes_manager.initialize()

    async def close(self) -> None:
        if manager := getattr(getattr(self._client, "connection_pool", None), "sentinel_manager", None):
            for sentinel in manager.sentinels:
                await sentinel.aclose()
        await self._client.aclose()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(2 * TIMEOUT_S), self._turns:
                yield
        except FAILURES as error:
            raise Unavailable(error) from error
