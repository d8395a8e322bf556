"""Games in Redis, and this node's cache of them. The cache is a guess that an append proves right."""

import asyncio
import struct
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from pydantic_core import to_json

from samedeal.model.daily import HOUR_MS
from samedeal.model.game import Game
from samedeal.model.header import Archived, Header
from samedeal.model.log import UNDO
from samedeal.model.race import Progress
from samedeal.rules.position import Move
from samedeal.store import keys, records
from samedeal.store.appender import Appender
from samedeal.store.channels import CHANGED, CHANGED_HERE, Channels
from samedeal.store.database import Database
from samedeal.store.due import Task
from samedeal.store.errors import Unavailable
from samedeal.store.races import progress_field
from samedeal.store.retention import Retention

_TAIL_BYTES = 8  # enough to tell a log from another of the same length, as after a failover
_SIZES = struct.Struct(">IBBH")
_EVENTS_PER_TURN = 64


async def replayed(game: Game, more_log: bytes) -> AsyncIterator[tuple[str, Game]]:
    """`Game.continued`, with pauses, so that a long log stalls nobody."""
    for step in game.continued(more_log):
        yield step
        if step[1].seq % _EVENTS_PER_TURN == 0:
            await asyncio.sleep(0)


async def steps_not_undone(game: Game) -> list[tuple[Game, Move]]:
    """Each move that stands, with the game just before it."""
    before = Game.dealt(game.header)
    steps: list[tuple[Game, Move]] = []
    async for event, after in replayed(before, game.log):
        if event == UNDO:
            steps.pop()
        elif "-" in event:
            steps.append((before, event))
        before = after
    return steps


class Games:
    def __init__(
        self,
        database: Database,
        appender: Appender,
        channels: Channels,
        retention: Retention,
        cache_size: int,
    ) -> None:
        self._channels = channels
        self._database = database
        self._appender = appender
        self._retention = retention
        self._cache: OrderedDict[str, Game] = OrderedDict()
        self._cache_size = cache_size

    def guess(self, game_id: str) -> Game | None:
        return self._cache.get(game_id)

    async def get(self, game_id: str) -> Game | None:
        header, stored = await self._database.call("MGET", keys.game(game_id), keys.log(game_id))
        if header is None or stored is None:
            self._cache.pop(game_id, None)
            return None
        log = stored.removeprefix(records.LOG_START)
        game = self._cache.get(game_id)
        if game is None or not log.startswith(game.log):
            game = Game.dealt(records.read_header(header))
        elif records.HINTED in header and not game.header.hinted:
            game = game._replace(header=records.read_header(header))
        async for _, later in replayed(game, log[len(game.log) :]):
            game = later
        self._remember(game)
        return game

    async def create(self, header: Header, opening: Sequence[Move] = ()) -> Game:
        """Stores a new game, with any moves already made. If it is there already, returns it as it stands."""
        game = Game.dealt(header)
        for move in opening:
            game = game.after(move, header.dealt_at)
        created = await self._database.run(
            "create_game",
            [keys.game(header.id), keys.log(header.id), keys.due(header.id), _race_key(header)],
            records.write_header(header),
            records.LOG_START + game.log,
            self._retention.idle_ms,
            header.deadline or "",
            Task("game", header.id).member,
            progress_field(header.owner) if header.race else "",
            records.write_progress(Progress.of(game)),
        )
        if not created:
            return await self.get(header.id) or game
        self._remember(game)
        return game

    async def append(self, before: Game, after: Game) -> bool:
        """Stores the step from `before` to `after`, unless the stored game is no longer `before`."""
        header, length = after.header, len(before.log)
        tail = before.log[-_TAIL_BYTES:] if length >= _TAIL_BYTES else records.LOG_START + before.log
        log_key = keys.log(header.id)
        extras = self._extras(before, after)
        more_keys = (keys.game(header.id), keys.due(header.id), _race_key(header)) if extras else ()
        offset, event = length + len(records.LOG_START) - len(tail), after.log[length:]
        arguments = _SIZES.pack(offset, len(tail), len(event), len(extras)) + tail + event + extras
        try:
            stored = await self._appender.append(((log_key, *more_keys), arguments))
        except Unavailable:
            self._channels.tell_here(log_key, CHANGED)  # it may have been stored all the same
            raise
        if stored:
            self._remember(after)
            self._channels.tell_here(log_key, CHANGED_HERE)
        return stored

    async def mark_hinted(self, game: Game) -> None:
        if not game.header.hinted:
            game_id, record = game.header.id, records.write_header(replace(game.header, hinted=True))
            await self._database.call("SET", keys.game(game_id), record, "XX", "KEEPTTL")
            await self.get(game_id)
            await self._channels.publish(keys.log(game_id), CHANGED)  # so that other nodes' caches learn it

    async def confirm(self, game: Game) -> bool:
        """Waits for the replicas to hold a game that was stored without an answer."""
        return not self._appender.replicas or await self.append(game, game)

    async def close(self, game: Game) -> None:
        header, summary = game.header, b""
        if header.ranked and header.deal.daily:
            archived = Archived(header.id, header.owner, header.deal.daily, game.seq, game.moves, game.result)
            summary = records.write_archived(archived)
        await self._database.run(
            "close_game",
            [keys.game(header.id), keys.log(header.id), keys.due(header.id), keys.archive(header.id)],
            self._retention.replay_ms,
            Task("game", header.id).member,
            header.id,
            summary,
        )
        self._cache.pop(header.id, None)

    async def archived(self, game_id: str) -> Archived | None:
        summary = await self._database.call("HGET", keys.archive(game_id), game_id)
        return None if summary is None else records.read_archived(game_id, summary)

    async def erase(self, game_id: str) -> None:
        owned = (keys.game, keys.log, keys.plan, keys.review)
        await self._database.call("DEL", *(key(game_id) for key in owned))
        await self._database.call("HDEL", keys.archive(game_id), game_id)
        self._cache.pop(game_id, None)

    async def every_id(self) -> AsyncIterator[str]:
        async for found in self._database.scan("{b[0-9]*}:game:*:log"):
            for key in found:
                yield key.decode().split(":")[2]

    async def every_archived(self) -> AsyncIterator[Archived]:
        async for found in self._database.scan("{b[0-9]*}:archive"):
            for key in found:
                for game_id, summary in (await self._database.fields(key.decode())).items():
                    yield records.read_archived(game_id, summary)

    async def existing(self, game_ids: list[str]) -> list[str]:
        found = await self._database.call_each([("EXISTS", keys.game(game_id)) for game_id in game_ids])
        return [game_id for game_id, exists in zip(game_ids, found, strict=True) if exists]

    def _extras(self, before: Game, after: Game) -> bytes:
        """What the append script must do besides. Most moves need nothing."""
        if after is before:
            return b""
        header, extras = after.header, {}
        if header.deadline is None and before.last_at // HOUR_MS != after.last_at // HOUR_MS:
            extras["keep_ms"] = str(self._retention.idle_ms + HOUR_MS)
        if after.status != "playing":
            extras |= {"ended_at": str(after.last_at), "task": Task("game", header.id).member}
        if header.race:
            progress = records.write_progress(Progress.of(after)).decode()
            extras |= {"racer": progress_field(header.owner), "progress": progress}
        return to_json(extras) if extras else b""

    def _remember(self, game: Game) -> None:
        cache, game_id = self._cache, game.header.id
        cache[game_id] = game
        cache.move_to_end(game_id)
        if len(cache) > self._cache_size:
            cache.popitem(last=False)


def _race_key(header: Header) -> str:
    # Outside a race the scripts still get a key, in the game's bucket, and do not use it.
    return keys.race(header.race) if header.race else keys.game(header.id)
