"""Group commit: a batch of appends is one script call, or on Cluster one for each bucket."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from samedeal.store.buckets import bucket
from samedeal.store.driver import Argument, Command
from samedeal.store.errors import Unavailable
from samedeal.store.pipeline import Pipeline
from samedeal.store.redis_client import REDIRECTIONS, Redis
from samedeal.store.scripts import SHA

Append = tuple[Sequence[str], bytes]
"""The keys and the packed arguments of one append, as append.lua describes them."""

_STORED = ord("1")


class Appender:
    """Appends have connections of their own, so that a move never waits behind a long read."""

    def __init__(self, redis: Redis, notice: str) -> None:
        self._redis = redis
        self._notice = notice
        self._pipelines: dict[str, Pipeline[Append]] = {}

    def append(self, append: Append) -> asyncio.Future[bool]:
        """The future says whether the log was as expected."""
        redis = self._redis
        shard = redis.shard_of(append[0][0])
        if shard not in self._pipelines:
            self._pipelines[shard] = redis.new_pipeline(shard, self._send)
        return self._pipelines[shard].add(append)

    async def close(self) -> None:
        for pipeline in self._pipelines.values():
            await pipeline.close()

    async def _send(self, pipeline: Pipeline[Append], batch: list[Append]) -> list[Any]:
        groups: dict[str, list[int]] = defaultdict(list)
        if self._redis.is_cluster:
            for index, (append_keys, _) in enumerate(batch):
                groups[bucket(append_keys[0])].append(index)
        else:
            groups[""] += range(len(batch))
        commands = [self._command([batch[index] for index in group]) for group in groups.values()]
        replies = await pipeline.exchange(commands)
        outcomes: list[Any] = [None] * len(batch)
        for group, command, reply in zip(groups.values(), commands, replies, strict=True):
            if isinstance(reply, REDIRECTIONS):
                reply = await self._follow_slot(command)
            for place, index in enumerate(group):
                outcomes[index] = reply if isinstance(reply, Exception) else reply[place] == _STORED
        return outcomes

    def _command(self, appends: list[Append]) -> Command:
        all_keys: list[Argument] = [key for append_keys, _ in appends for key in append_keys]
        packed = b"".join([arguments for _, arguments in appends])
        return ("EVALSHA", SHA["append"], len(all_keys), *all_keys, self._notice, packed)

    async def _follow_slot(self, command: Command) -> Any:
        try:
            return await self._redis.call(*command)
        except Unavailable as error:
            return error
