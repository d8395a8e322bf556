"""Reads the keys of an earlier format, a batch at a time."""

import re
import time
from collections.abc import AsyncIterator, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import structlog
from sqlalchemy import Column, Table, select

from samedeal.core.core import Core
from samedeal.core.players.store import PLAYERS
from samedeal.core.wiring import Services
from samedeal.store.buckets import EVERY_BUCKET
from samedeal.store.database import Values

logger = structlog.get_logger()

_BATCH = 500
_PROGRESS_EVERY_S = 5


@dataclass
class Source:
    core: Core
    services: Services
    format: int
    step: str = ""
    _shown_at: float = 0

    def show_progress(self, keys: int) -> None:
        if not keys or time.monotonic() - self._shown_at > _PROGRESS_EVERY_S:
            self._shown_at = time.monotonic()
            logger.info("Converting the data", step=self.step, done=keys)

    async def batches(self, pattern: str, size: int = _BATCH) -> AsyncIterator[list[str]]:
        """Yields the keys that match. A `*` here stands for one part of a name."""
        exact, batch, done = re.compile("[^:]+:" + pattern.replace("*", "[^:]+")), dict[str, None](), 0
        async for key in self.core.redis.keys(f"{EVERY_BUCKET}:{pattern}"):
            if exact.fullmatch(key):
                batch[key] = None
            if len(batch) == size:
                yield list(batch)
                batch, done = {}, done + size
                self.show_progress(done)
        if batch:
            yield list(batch)

    async def each(self, command: str, keys: Sequence[str], *arguments: str | int) -> list[Any]:
        return await self.core.redis.call_each([(command, key, *arguments) for key in keys])

    async def hashes(self, keys: Sequence[str]) -> list[dict[str, str]]:
        found = ([part.decode() for part in flat] for flat in await self.each("HGETALL", keys))
        return [dict(zip(flat[::2], flat[1::2], strict=True)) for flat in found]

    async def drop(self, keys: Sequence[str]) -> None:
        await self.each("UNLINK", keys)

    async def insert(self, table: Table, rows: Sequence[Values]) -> None:
        await self.core.database.execute_each(self.core.database.insert_new(table), rows)

    async def known(self, ids: Collection[str], column: Column[str] = PLAYERS.c.id) -> set[str]:
        """Returns those of `ids` that the database has, by default as players."""
        return set(await self.core.database.values(select(column).where(column.in_(ids))))


def name_in(key: str) -> str:
    """Returns the id in a key such as `{b1}:player:ID:career`."""
    return key.split(":")[2]
