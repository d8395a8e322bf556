"""Open games in Redis, and this node's cache of games. The cache is a guess that an append proves right."""

import struct
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from cachetools import LRUCache
from pydantic_core import to_json

from samedeal.core.games import records
from samedeal.core.games.contests import Contests, Scoreboard
from samedeal.core.games.past import PastGames
from samedeal.core.games.replay import replayed
from samedeal.core.timers import Task, due_key
from samedeal.core.uptime import Uptime
from samedeal.core.wiring import Service
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.rules.position import Move
from samedeal.settings import Settings
from samedeal.store.appender import Appender
from samedeal.store.buckets import EVERY_BUCKET, key_of, tag_of_id
from samedeal.store.channels import CHANGED, CHANGED_HERE, Channels
from samedeal.store.driver import Command
from samedeal.store.errors import Unavailable
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention

_TAIL_BYTES = 8  # enough to tell a log from another of the same length, as after a failover
_SETTLED_MARK_MS = 10_000
_SIZES = struct.Struct(">IBBH")


def game_key(game_id: str) -> str:
    return key_of("game", game_id)


@lru_cache(maxsize=16384)
def log_key(game_id: str) -> str:
    return f"{game_key(game_id)}:log"


def _settled_key(game_id: str) -> str:
    return f"{tag_of_id(game_id)}:settled:{sha256(game_id.encode()).hexdigest()[:16]}"


class GameStore(Service):
    redis: Redis
    past: PastGames
    appender: Appender
    channels: Channels
    uptime: Uptime
    retention: Retention
    settings: Settings
    contests: Contests

    def __post_init__(self) -> None:
        self._cache: LRUCache[str, Game] = LRUCache(self.settings.cached_games)

    def guess(self, game_id: str) -> Game | None:
        try:
            return self._cache[game_id]
        except KeyError:
            return None

    async def get(self, game_id: str) -> Game | None:
        """Looks in Redis first, which forgets a game only after the database has it."""
        return await self.get_open(game_id) or await self.get_past(game_id)

    async def get_open(self, game_id: str) -> Game | None:
        """Returns the game if it is being played, or has ended and is not settled yet."""
        header, stored = await self.redis.call("MGET", game_key(game_id), log_key(game_id))
        if header is None or stored is None:
            return None
        log = stored.removeprefix(records.LOG_START)
        game = self.guess(game_id)
        if game is None or not log.startswith(game.log):
            game = Game.dealt(records.read_header(header))
        elif records.HINTED in header and not game.header.hinted:
            game = game._replace(header=records.read_header(header))
        game = await self._caught_up(game, log)
        return game if game.ended else game.after_outages(await self.uptime.outages(game_id))

    async def get_past(self, game_id: str) -> Game | None:
        record = await self.past.record(game_id)
        if record is None:
            self._cache.pop(game_id, None)
            return None
        (header, log), game = record, self.guess(game_id)
        is_usable = game and game.header == header and log.startswith(game.log)
        return await self._caught_up(game if game and is_usable else Game.dealt(header), log)

    async def header(self, game_id: str) -> Header | None:
        stored = await self.redis.call("GET", game_key(game_id))
        return None if stored is None else records.read_header(stored)

    async def create(self, header: Header, opening: Sequence[tuple[Move, int]] = ()) -> Game:
        """Stores a new game, with any moves already made. If it is there already, returns it as it stands."""
        game = Game.dealt(header)
        for move, at_ms in opening:
            game = game.after(move, header.dealt_at + at_ms)
        scoreboard = self.contests.of(header).scoreboard(game) or _no_scoreboard(header)
        created = await self.redis.run(
            "create_game",
            [
                game_key(header.id),
                log_key(header.id),
                due_key(header.id),
                scoreboard.key,
                _settled_key(header.id),
            ],
            records.write_header(header),
            records.LOG_START + game.log,
            self.retention.idle_ms,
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
            stored = await self.appender.append(((key, *more_keys), arguments))
        except Unavailable:
            self.channels.notify_here(key, CHANGED)  # it may have been stored all the same
            raise
        if stored:
            self._cache[game_id] = after
            self.channels.notify_here(key, CHANGED_HERE)
        return stored

    async def mark_hinted(self, game: Game) -> None:
        if not game.header.hinted:
            game_id, record = game.header.id, records.write_header(replace(game.header, hinted=True))
            await self.redis.call("SET", game_key(game_id), record, "XX", "KEEPTTL")
            await self.get(game_id)
            await self.channels.publish(log_key(game_id), CHANGED)  # so that other nodes' caches learn it

    async def confirm(self, game: Game) -> bool:
        """Waits for the replicas to hold a game that was stored without an answer."""
        game = game._replace(outages=())
        has_replicas = any(replicas.waited_for for replicas in self.redis.replicas.values())
        if not has_replicas or await self.append(game, game):
            return True
        return game.ended and not await self.have_events([game.header.id])  # The database has it.

    async def remove(self, header: Header, *, announce: bool) -> None:
        """Takes a game and its timer out of Redis."""
        game_id = header.id
        commands: list[Command] = [
            ("DEL", game_key(game_id), log_key(game_id)),
            ("ZREM", due_key(game_id), Task("game", game_id).member),
        ]
        if header.deadline and not announce:  # A slow node may be about to deal it a second time.
            commands.insert(0, ("SET", _settled_key(game_id), 1, "PX", _SETTLED_MARK_MS))
        await self.redis.call_each(commands)
        if announce:
            self._cache.pop(game_id, None)
            await self.channels.publish(log_key(game_id), CHANGED)

    async def keep_open(self, game_id: str) -> None:
        await self.redis.call_each([("PERSIST", game_key(game_id)), ("PERSIST", log_key(game_id))])

    async def every_open(self) -> AsyncIterator[Game]:
        async for key in self.redis.keys(f"{EVERY_BUCKET}:game:*:log"):
            if game := await self.get_open(key.split(":")[2]):
                yield game

    async def have_events(self, game_ids: list[str]) -> dict[str, bool]:
        """For each of the games that is in Redis, without reading it."""
        sizes = await self.redis.call_each([("STRLEN", log_key(game_id)) for game_id in game_ids])
        return {
            game_id: size > len(records.LOG_START)
            for game_id, size in zip(game_ids, sizes, strict=True)
            if size
        }

    async def _caught_up(self, game: Game, log: bytes) -> Game:
        async for _, later in replayed(game, log[len(game.log) :]):
            game = later
        self._cache[game.header.id] = game
        return game

    def _extras(self, before: Game, after: Game) -> tuple[tuple[str, ...], bytes]:
        """What the append script must do besides, and the keys for it. Most moves need nothing."""
        if after is before:
            return (), b""
        header, extras = after.header, dict[str, str]()
        if after.status != "playing":
            extras |= {"due_at": str(after.last_at), "task": Task("game", header.id).member}
        elif header.deadline is None and before.seq == header.opening:
            idle_at = after.last_at + self.retention.idle_ms
            extras |= {"due_at": str(idle_at), "task": Task("game", header.id).member}
        # Only a game with a deadline is played beside others.
        scoreboard = None if header.deadline is None else self.contests.of(header).scoreboard(after)
        if scoreboard:
            extras |= {"field": scoreboard.field, "value": scoreboard.value}
        if not extras:
            return (), b""
        more_keys = (game_key(header.id), due_key(header.id), (scoreboard or _no_scoreboard(header)).key)
        return more_keys, to_json(extras)


def _no_scoreboard(header: Header) -> Scoreboard:
    # The scripts still get a key, in the game's bucket, and do not use it.
    return Scoreboard(game_key(header.id), "", "")
