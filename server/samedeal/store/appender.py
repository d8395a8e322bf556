"""Group commit: the appends that arrive while Redis is busy with a batch all go in the next one."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AskError, NoScriptError, ResponseError, TryAgainError

from samedeal.store import keys
from samedeal.store.database import FAILURES, Argument, Database
from samedeal.store.errors import Unavailable
from samedeal.store.scripts import script

_LARGEST_BATCH = 500
_REPLICA_TIMEOUT_MS = 1000
_STORED = ord("1")


class _Append(NamedTuple):
    keys: Sequence[str]
    arguments: Sequence[Argument]
    stored: asyncio.Future[bool]


class Appender:
    def __init__(self, database: Database, notice: str, replicas: int) -> None:
        self._database = database
        self._notice = notice
        self.replicas = replicas
        self._lanes: dict[str, _Lane] = {}

    def append(self, append_keys: Sequence[str], arguments: Sequence[Argument]) -> asyncio.Future[bool]:
        """Queues one append, as append.lua describes it. The future says whether the log was as expected."""
        shard = self._database.shard_of(append_keys[0])
        if shard not in self._lanes:
            self._lanes[shard] = _Lane(self._database, shard, self._notice, self.replicas)
        return self._lanes[shard].add(append_keys, arguments)

    async def close(self) -> None:
        for lane in self._lanes.values():
            await lane.close()


class _Lane:
    """The appends for one Redis server. They have a connection to themselves, which WAIT relies on."""

    def __init__(self, database: Database, shard: str, notice: str, replicas: int) -> None:
        self._database = database
        self._connection: AbstractConnection = database.own_connection(shard)
        self._notice = notice
        self._replicas = replicas
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Append] = []
        self._sender: asyncio.Task[None] | None = None

    def add(self, append_keys: Sequence[str], arguments: Sequence[Argument]) -> asyncio.Future[bool]:
        stored: asyncio.Future[bool] = self._loop.create_future()
        self._waiting.append(_Append(append_keys, arguments, stored))
        if self._sender is None or self._sender.done():
            self._sender = self._loop.create_task(self._send_all())
        return stored

    async def close(self) -> None:
        if self._sender:
            await self._sender
        await self._connection.disconnect(nowait=True)

    async def _send_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                await self._send(batch)
            except (*FAILURES, Unavailable) as error:
                # Those behind would wait out a timeout of their own for each batch.
                failed, self._waiting = batch + self._waiting, []
                for append in failed:
                    if not append.stored.done():
                        append.stored.set_exception(Unavailable(error))
                await self._connection.disconnect(nowait=True)
                await self._database.refresh_layout()

    async def _send(self, batch: list[_Append]) -> None:
        groups = _by_bucket(batch) if self._database.is_cluster else [batch]
        replies = await self._evaluate(groups)
        for group, reply in zip(groups, replies, strict=True):
            if isinstance(reply, AskError | TryAgainError):  # MOVED is a kind of ASK
                reply = await self._follow_slot(group)
            elif isinstance(reply, ResponseError):
                raise reply
            for append, outcome in zip(group, reply, strict=True):
                if not append.stored.done():
                    append.stored.set_result(outcome == _STORED)

    async def _evaluate(self, groups: list[list[_Append]]) -> list[bytes | ResponseError]:
        lua, connection = script("append"), self._connection
        commands: list[tuple[Argument, ...]] = []
        for group in groups:
            group_keys, arguments = self._flatten(group)
            commands.append(("EVALSHA", lua.sha, len(group_keys), *group_keys, *arguments))
        if self._replicas:
            commands.append(("WAIT", self._replicas, _REPLICA_TIMEOUT_MS))
        if connection.is_connected and await _was_closed(connection):
            await connection.disconnect(nowait=True)
        if not connection.is_connected:
            await connection.connect()
        await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        replies = [await _reply(connection) for _ in commands]

        if self._replicas and not _enough(replies.pop(), self._replicas):
            raise Unavailable("too few replicas confirmed the write")
        unknown = [index for index, reply in enumerate(replies) if isinstance(reply, NoScriptError)]
        if unknown:
            await connection.send_command("SCRIPT", "LOAD", lua.source)
            await connection.read_response()
            for index, reply in zip(unknown, await self._evaluate([groups[i] for i in unknown]), strict=True):
                replies[index] = reply
        return replies

    async def _follow_slot(self, group: list[_Append]) -> bytes:
        group_keys, arguments = self._flatten(group)
        reply: bytes = await self._database.run("append", group_keys, *arguments)
        if self._replicas:
            raise Unavailable("the slot moved, so no replica was waited for")
        return reply

    def _flatten(self, group: list[_Append]) -> tuple[list[str], list[Argument]]:
        group_keys: list[str] = []
        arguments: list[Argument] = [self._notice]
        for append in group:
            group_keys += append.keys
            arguments += append.arguments
        return group_keys, arguments


def _by_bucket(batch: list[_Append]) -> list[list[_Append]]:
    groups = defaultdict(list)
    for append in batch:
        groups[keys.bucket(append.keys[0])].append(append)
    return list(groups.values())


async def _was_closed(connection: AbstractConnection) -> bool:
    try:
        return bool(await connection.can_read())
    except FAILURES:
        return True


async def _reply(connection: AbstractConnection) -> bytes | ResponseError:
    try:
        reply: bytes = await connection.read_response()
    except ResponseError as error:
        return error
    return reply


def _enough(confirmed: object, wanted: int) -> bool:
    return isinstance(confirmed, int) and confirmed >= wanted
