"""A player's list of what they are in, such as open games or clubs. It is what export and erasure follow."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from samedeal.core.players.store import player_key
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal

StillCounted = Callable[[list[str]], Awaitable[list[str]]]
"""Picks the entries of a full list that still count against its limit."""
_PLAYER_HAS_GONE = -1
_PENDING_MS = 60_000


class PlayerList:
    def __init__(self, database: Database, name: str, keep_ms: int | None) -> None:
        self._database = database
        self._name = name
        self._keep_ms = keep_ms

    def key(self, player: str) -> str:
        return f"{player_key(player)}:{self._name}"

    async def entries(self, player: str, since: int = 0) -> list[str]:
        """Newest first. Some may have ended, expired or been left since, so the reader checks each."""
        names = await self._database.call("ZREVRANGEBYSCORE", self.key(player), "+inf", since)
        return [name.decode() for name in names]

    async def add(self, player: str, name: str, now: int, limit: int) -> bool:
        """False if the list already has `limit` others."""
        touched = [player_key(player), self.key(player)]
        added = await self._database.run("add_to_list", touched, name, now, self._keep_ms or "", limit)
        if added == _PLAYER_HAS_GONE:
            raise Refusal.of("signed_out")
        return bool(added)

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
            await self._database.call("ZREM", self.key(player), *names)

    async def remove_older(self, player: str, than: int) -> None:
        await self._database.call("ZREMRANGEBYSCORE", self.key(player), "-inf", f"({than}")

    async def erase(self, player: str) -> None:
        await self._database.call("DEL", self.key(player))
