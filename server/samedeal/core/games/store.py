"""Games in Redis, and this node's cache of them. The cache is a guess that an append proves right."""

import asyncio
import struct
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache
from pydantic_core import to_json

from samedeal.core.games import records
from samedeal.core.games.replay import replayed
from samedeal.core.timers import Task, due_key
from samedeal.core.uptime import Uptime
from samedeal.model.calendar import HOUR_MS
from samedeal.model.game import Game
from samedeal.model.header import Archived, Header
from samedeal.rules.position import Move
from samedeal.store.appender import Appender
from samedeal.store.buckets import EVERY_BUCKET, key_of, tag_of_id
from samedeal.store.channels import CHANGED, CHANGED_HERE, Channels
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable
from samedeal.store.retention import Retention

_TAIL_BYTES = 8  # enough to tell a log from another of the same length, as after a failover
_EMPTY_GAME_KEPT_MS = 600_000  # long enough to deal it again
_SIZES = struct.Struct(">IBBH")


def game_key(game_id: str) -> str:
    return key_of("game", game_id)


@lru_cache(maxsize=16384)
def log_key(game_id: str) -> str:
    return f"{game_key(game_id)}:log"


def archive_key(game_id: str) -> str:
    return f"{tag_of_id(game_id)}:archive"


class Scoreboard(NamedTuple):
    """A field of a hash in the game's bucket, which each move sets in the same step. See append.lua."""

    key: str
    field: str
    value: str


class GameStore:
    def __init__(
        self,
        database: Database,
        appender: Appender,
        channels: Channels,
        uptime: Uptime,
        retention: Retention,
        cache_size: int,
        scoreboard_of: Callable[[Game], Scoreboard | None],
    ) -> None:
        self._channels = channels
        self._uptime = uptime
        self._database = database
        self._appender = appender
        self._retention = retention
        self._cache: LRUCache[str, Game] = LRUCache(cache_size)
        self._scoreboard_of = scoreboard_of

    def guess(self, game_id: str) -> Game | None:
        try:
            return self._cache[game_id]
        except KeyError:
            return None

    async def get(self, game_id: str) -> Game | None:
        header, stored = await self._database.call("MGET", game_key(game_id), log_key(game_id))
        if header is None or stored is None:
            self._cache.pop(game_id, None)
            return None
        log = stored.removeprefix(records.LOG_START)
        game = self.guess(game_id)
        if game is None or not log.startswith(game.log):
            game = Game.dealt(records.read_header(header))
        elif records.HINTED in header and not game.header.hinted:
            game = game._replace(header=records.read_header(header))
        async for _, later in replayed(game, log[len(game.log) :]):
            game = later
        self._cache[game_id] = game
        return game if game.ended else game.after_outages(await self._uptime.outages(game_id))

    async def header(self, game_id: str) -> Header | None:
        stored = await self._database.call("GET", game_key(game_id))
        return None if stored is None else records.read_header(stored)

    async def create(self, header: Header, opening: Sequence[tuple[Move, int]] = ()) -> Game:
        """Stores a new game, with any moves already made. If it is there already, returns it as it stands."""
        game = Game.dealt(header)
        for move, at_ms in opening:
            game = game.after(move, header.dealt_at + at_ms)
        scoreboard = self._scoreboard_of(game) or _no_scoreboard(header)
        created = await self._database.run(
            "create_game",
            [game_key(header.id), log_key(header.id), due_key(header.id), scoreboard.key],
            records.write_header(header),
            records.LOG_START + game.log,
            self._retention.idle_ms,
            header.deadline or "",
            Task("game", header.id).member,
            scoreboard.field,
            scoreboard.value,
        )
        if not created:
            return await self.get(header.id) or game
        self._cache[header.id] = game
        return game

    async def append(self, before: Game, after: Game) -> bool:
        """Stores the step from `before` to `after`, unless the stored game is no longer `before`."""
        game_id, length = after.header.id, len(before.log)
        tail = before.log[-_TAIL_BYTES:] if length >= _TAIL_BYTES else records.LOG_START + before.log
        key = log_key(game_id)
        more_keys, extras = self._extras(before, after)
        offset, event = length + len(records.LOG_START) - len(tail), after.log[length:]
        arguments = _SIZES.pack(offset, len(tail), len(event), len(extras)) + tail + event + extras
        try:
            stored = await self._appender.append(((key, *more_keys), arguments))
        except Unavailable:
            self._channels.notify_here(key, CHANGED)  # it may have been stored all the same
            raise
        if stored:
            self._cache[game_id] = after
            self._channels.notify_here(key, CHANGED_HERE)
        return stored

    async def mark_hinted(self, game: Game) -> None:
        if not game.header.hinted:
            game_id, record = game.header.id, records.write_header(replace(game.header, hinted=True))
            await self._database.call("SET", game_key(game_id), record, "XX", "KEEPTTL")
            await self.get(game_id)
            await self._channels.publish(log_key(game_id), CHANGED)  # so that other nodes' caches learn it

    async def confirm(self, game: Game) -> bool:
        """Waits for the replicas to hold a game that was stored without an answer."""
        game = game._replace(outages=())
        has_replicas = any(replicas.waited_for for replicas in self._database.replicas.values())
        return not has_replicas or await self.append(game, game)

    async def close(self, game: Game) -> None:
        """Ends settlement: archives a daily, starts the replay's retention and drops the timer."""
        header, summary = game.header, b""
        if header.kind == "daily" and header.deal.daily:
            archived = Archived(header.id, header.owner, header.deal.daily, game.seq, game.moves, game.result)
            summary = records.write_archived(archived)
        is_empty = header.kind == "practice" and game.seq <= header.opening + 1 and game.status == "lost"
        await self._database.run(
            "close_game",
            [game_key(header.id), log_key(header.id), due_key(header.id), archive_key(header.id)],
            min(self._retention.replay_ms, _EMPTY_GAME_KEPT_MS) if is_empty else self._retention.replay_ms,
            Task("game", header.id).member,
            header.id,
            summary,
        )
        self._cache.pop(header.id, None)

    async def archived(self, game_id: str) -> Archived | None:
        summary = await self._database.call("HGET", archive_key(game_id), game_id)
        return None if summary is None else records.read_archived(game_id, summary)

    async def ended_unmoved(self, game_ids: Sequence[str]) -> set[str]:
        """Those of these daily attempts whose only event was their end."""
        archived = await asyncio.gather(*map(self.archived, game_ids))
        return {game.id for game in archived if game and game.seq <= 1}

    async def erase(self, game_id: str) -> None:
        await self._database.call("DEL", game_key(game_id), log_key(game_id))
        await self._database.call("HDEL", archive_key(game_id), game_id)
        self._cache.pop(game_id, None)
        await self._channels.publish(log_key(game_id), CHANGED)

    async def every_id(self) -> AsyncIterator[str]:
        async for found in self._database.scan(f"{EVERY_BUCKET}:game:*:log"):
            for key in found:
                yield key.decode().split(":")[2]

    async def every_archived(self) -> AsyncIterator[Archived]:
        async for found in self._database.scan(f"{EVERY_BUCKET}:archive"):
            for key in found:
                for game_id, summary in (await self._database.fields(key.decode())).items():
                    yield records.read_archived(game_id, summary)

    async def existing(self, game_ids: list[str]) -> list[str]:
        return list(await self.have_events(game_ids))

    async def have_events(self, game_ids: list[str]) -> dict[str, bool]:
        """For each of the games that exists, without reading it."""
        sizes = await self._database.call_each([("STRLEN", log_key(game_id)) for game_id in game_ids])
        return {
            game_id: size > len(records.LOG_START)
            for game_id, size in zip(game_ids, sizes, strict=True)
            if size
        }

    def _extras(self, before: Game, after: Game) -> tuple[tuple[str, ...], bytes]:
        """What the append script must do besides, and the keys for it. Most moves need nothing."""
        if after is before:
            return (), b""
        header, extras = after.header, {}
        if header.deadline is None and before.last_at // HOUR_MS != after.last_at // HOUR_MS:
            extras["keep_ms"] = str(self._retention.idle_ms + HOUR_MS)
        if after.status != "playing":
            extras |= {"ended_at": str(after.last_at), "task": Task("game", header.id).member}
        # Only a game with a deadline is played beside others.
        scoreboard = None if header.deadline is None else self._scoreboard_of(after)
        if scoreboard:
            extras |= {"field": scoreboard.field, "value": scoreboard.value}
        if not extras:
            return (), b""
        more_keys = (game_key(header.id), due_key(header.id), (scoreboard or _no_scoreboard(header)).key)
        return more_keys, to_json(extras)


def _no_scoreboard(header: Header) -> Scoreboard:
    # The scripts still get a key, in the game's bucket, and do not use it.
    return Scoreboard(game_key(header.id), "", "")
