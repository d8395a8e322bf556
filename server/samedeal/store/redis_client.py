"""One interface to a single Redis, a Sentinel group and a Cluster. Any failure becomes `Unavailable`.

redis-py finds the servers and makes the connections. Commands go down one pipeline for each server.
Replies are as Redis sends them, in RESP2.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar
from weakref import WeakSet

from redis.asyncio import RedisCluster
from redis.exceptions import AskError, MovedError, TryAgainError

from samedeal import shares
from samedeal.store import driver
from samedeal.store.buckets import BUCKETS
from samedeal.store.driver import Argument, Command, Connection
from samedeal.store.errors import FAILURES, Unavailable
from samedeal.store.pipeline import ASKING, Pipeline
from samedeal.store.replicas import Replicas
from samedeal.store.scripts import SHA
from samedeal.store.urls import TIMEOUT_S, client_for, without_secrets

REDIRECTIONS = (AskError, TryAgainError)  # MOVED is a kind of ASK
_COMMAND_S = 40e-6  # about what one costs in the pipeline and in Redis, which no caller can time
_SCAN_BATCH = 500
_REDIRECTIONS_FOLLOWED = 20
_MIGRATION_PAUSE_S = 0.05


Item = TypeVar("Item")


class _Call(NamedTuple):
    commands: Sequence[Command]
    wants_each_reply: bool = False
    """Otherwise it is one command, perhaps with ASKING before it."""

    def outcome(self, replies: list[Any]) -> Any:
        if self.wants_each_reply:
            return next((reply for reply in replies if isinstance(reply, Exception)), replies)
        return _Redirected(replies[-1]) if isinstance(replies[-1], REDIRECTIONS) else replies[-1]


class Redis:
    def __init__(self, url: str, wait_for_replicas: int | None = None) -> None:
        self._wait_for_replicas = wait_for_replicas
        self.replicas: dict[str, Replicas] = {}
        """By shard."""
        self.address = without_secrets(url)
        self._client: Any = client_for(url)
        self.is_cluster = isinstance(self._client, RedisCluster)
        self._pipelines: dict[str, Pipeline[_Call]] = {}
        self._refresh: asyncio.Task[None] | None = None
        self._connections: WeakSet[Connection] = WeakSet()
        self.may_send = asyncio.Event()
        """Clear during a failover."""
        self.may_send.set()

    def call(self, *command: Argument) -> Awaitable[Any]:
        shares.charge(_COMMAND_S)
        if self.is_cluster:
            return self._call_cluster(command)
        return self._on("").add(_Call([command]))

    async def call_each(self, commands: Sequence[Command]) -> list[Any]:
        """Several commands in one round trip. They are not a transaction."""
        if self.is_cluster or not commands:
            return await asyncio.gather(*(self.call(*command) for command in commands))
        shares.charge(_COMMAND_S * len(commands))
        replies: list[Any] = await self._on("").add(_Call(commands, wants_each_reply=True))
        return replies

    def run(self, name: str, keys: Sequence[str], *arguments: Argument) -> Awaitable[Any]:
        shares.charge(_COMMAND_S)  # a script costs about twice a command
        return self.call("EVALSHA", SHA[name], len(keys), *keys, *arguments)

    async def fields(self, key: str) -> dict[str, bytes]:
        """A whole hash."""
        flat = await self.call("HGETALL", key)
        return {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}

    async def scored(self, key: str, first: int, last: int) -> list[tuple[str, int]]:
        """The members of a sorted set from one index to another, with their scores."""
        flat = await self.call("ZRANGE", key, first, last, "WITHSCORES")
        return [(name.decode(), int(float(score))) for name, score in zip(flat[::2], flat[1::2], strict=True)]

    async def keys(self, pattern: str) -> AsyncIterator[str]:
        """Every key that matches. One may come twice."""
        async for batch in self.scan(pattern):
            for key in batch:
                yield key.decode()

    async def info(self, *sections: str) -> list[dict[str, Any]]:
        """INFO of each primary."""
        async with self._through_the_client():
            if not self.is_cluster:
                return [driver.parse_info(await self.call("INFO", *sections))]
            await self._client.initialize()
            primaries = self._client.get_primaries()
            return [await node.execute_command("INFO", *sections) for node in primaries]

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

    async def slot_owners(self) -> set[tuple[str, ...]]:
        """Each Cluster primary with its slots, as it sees them itself. A slot on the move is in brackets."""
        if not self.is_cluster:
            return set()
        async with self._through_the_client():
            await self._client.initialize()
            listings = [
                await node.execute_command("CLUSTER", "NODES") for node in self._client.get_primaries()
            ]
        rows = (line.split() for listing in listings for line in listing.decode().splitlines())
        return {(row[0], *row[8:]) for row in rows if "myself" in row[2]}

    async def time_ms(self, key: str) -> int:
        """The time on the server that holds `key`."""
        return int(await self.run("time", [key]))

    def shard_of(self, key: Argument) -> str:
        """The name of the server that holds `key`, as far as this node knows."""
        if not self.is_cluster:
            return ""
        try:
            return str(self._client.get_node_from_key(key).name)
        except FAILURES as error:
            raise Unavailable(error) from error

    def key_on(self, shard: str, name: str) -> str:
        """A key of that name in some bucket of `shard`, or in the first if the shard has none left."""
        keys = (f"{{b{number}}}:{name}" for number in range(BUCKETS))
        return next((key for key in keys if self.shard_of(key) == shard), f"{{b0}}:{name}")

    def new_pipeline(
        self, shard: str, send: Callable[[Pipeline[Item], list[Item]], Awaitable[Sequence[Any]]]
    ) -> Pipeline[Item]:
        if shard not in self.replicas:
            self.replicas[shard] = Replicas(lambda: self.key_on(shard, "replicas"), self._wait_for_replicas)
        return Pipeline(
            self.own_connection(shard), send, self.refresh_layout, self.may_send, self.replicas[shard]
        )

    def own_connection(self, shard: str) -> Connection:
        """A connection outside the pool. It connects when it is first used."""
        connection = driver.new_connection(self._client, shard)
        self._connections.add(connection)
        return connection

    def reconnect(self) -> None:
        """Gives up the connections to a server that is no longer the primary."""
        for connection in self._connections:
            driver.cut(connection)

    async def follow_failovers(self) -> None:
        if group := driver.sentinels_of(self._client):
            await group.follow(self._client.connection_pool.service_name, self.may_send, self.reconnect)

    async def refresh_layout(self) -> None:
        """Asks a cluster again which server holds which slot. Concurrent callers share one request."""
        if self.is_cluster:
            if self._refresh is None or self._refresh.done():
                self._refresh = asyncio.create_task(self._ask_for_layout())
            await asyncio.shield(self._refresh)

    async def close(self) -> None:
        for pipeline in self._pipelines.values():
            await pipeline.close()
        await driver.close_client(self._client)

    def _on(self, shard: str) -> Pipeline[_Call]:
        if shard not in self._pipelines:
            self._pipelines[shard] = self.new_pipeline(shard, _send)
        return self._pipelines[shard]

    async def _call_cluster(self, command: Command) -> Any:
        if not driver.knows_slots(self._client):
            await self.refresh_layout()
        key = command[3 if command[0] == "EVALSHA" else 1]
        shard, commands = self.shard_of(key), [command]
        for _ in range(_REDIRECTIONS_FOLLOWED):
            reply = await self._on(shard).add(_Call(commands))
            if not isinstance(reply, _Redirected):
                return reply
            error = reply.error
            if isinstance(error, TryAgainError):  # some of its keys have moved, and some not yet
                await asyncio.sleep(_MIGRATION_PAUSE_S)
            await self.refresh_layout()
            if isinstance(error, AskError) and not isinstance(error, MovedError):
                shard, commands = f"{error.host}:{error.port}", [ASKING, command]
            else:
                shard, commands = self.shard_of(key), [command]
        raise Unavailable("the slot is still being moved")

    async def _ask_for_layout(self) -> None:
        with suppress(Unavailable):
            async with self._through_the_client():
                await driver.reload_slots(self._client)

    @asynccontextmanager
    async def _through_the_client(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(2 * TIMEOUT_S):
                yield
        except FAILURES as error:
            raise Unavailable(error) from error


class _Redirected:
    def __init__(self, error: Exception) -> None:
        self.error = error


async def _send(pipeline: Pipeline[_Call], calls: list[_Call]) -> list[Any]:
    replies = iter(await pipeline.exchange([command for call in calls for command in call.commands]))
    return [call.outcome(list(islice(replies, len(call.commands)))) for call in calls]
