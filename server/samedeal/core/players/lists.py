"""A player's list in Redis of what they are in just now, such as open games or lobbies."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import ClassVar

from samedeal.core.players.sessions import player_key
from samedeal.core.wiring import Service
from samedeal.store.errors import Unavailable
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention
from samedeal_protocol.errors import Refusal

StillCounted = Callable[[list[str]], Awaitable[list[str]]]
"""Picks the entries of a full list that still count against its limit."""
_PENDING_MS = 60_000


class PlayerList(Service):
    name: ClassVar[str]
    redis: Redis
    retention: Retention

    @property
    def keep_ms(self) -> int:
        return self.retention.idle_ms

    def key(self, player: str) -> str:
        return player_key(player, self.name)

    async def entries(self, player: str, since: int = 0) -> list[str]:
        """Newest first. Some may have ended, expired or been left since, so the reader checks each."""
        names = await self.redis.call("ZREVRANGEBYSCORE", self.key(player), "+inf", since)
        return [name.decode() for name in names]

    async def add(self, player: str, name: str, now: int, limit: int = 2**31) -> bool:
        """False if the list already has `limit` others."""
        return bool(await self.redis.run("add_to_list", [self.key(player)], name, now, self.keep_ms, limit))

    async def add_within(self, player: str, name: str, now: int, limit: int, counted: StillCounted) -> bool:
        """As `add`, but a full list first drops what no longer counts."""
        while not await self.add(player, name, now, limit):
            listed = await self.entries(player)
            kept = {*await counted(listed), *await self.just_added(player, now)}
            if len(kept) >= limit:
                return False
            await self.remove(player, *set(listed) - kept)
        return True

    async def just_added(self, player: str, now: int) -> list[str]:
        """An entry is listed first, so what these name may not be stored yet."""
        return await self.entries(player, since=now - _PENDING_MS)

    @asynccontextmanager
    async def removing_if_refused(self, player: str, name: str) -> AsyncIterator[None]:
        try:
            yield
        except Unavailable:
            raise  # the thing may have been stored all the same
        except Refusal:
            await self.remove(player, name)
            raise

    async def remove(self, player: str, *names: str) -> None:
        if names:
            await self.redis.call("ZREM", self.key(player), *names)

    async def erase(self, player: str) -> None:
        await self.redis.call("DEL", self.key(player))


class OpenGames(PlayerList):
    """Every game of the player's that is in Redis."""

    name = "open"

    @property
    def keep_ms(self) -> int:
        return self.retention.open_ms
