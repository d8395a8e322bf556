"""An event's open round in Redis: how far each player is, and who is connected."""

from collections.abc import Collection

from pydantic_core import to_json

from samedeal import shares
from samedeal.core.clock import Clock
from samedeal.core.games.contests import Scoreboard
from samedeal.core.wiring import Service
from samedeal.features.events.event import Event
from samedeal.features.races.store import PROGRESS
from samedeal.model.calendar import DAY_MS
from samedeal.model.game import Game
from samedeal.model.race import Progress
from samedeal.store.buckets import key_of
from samedeal.store.channels import CHANGED
from samedeal.store.redis_client import Redis

_CLOSED_KEPT_MS = 30_000
_FIELD_S = 4e-6  # about what reading one costs, in a task that is shared and so not timed


def event_key(code: str) -> str:
    return key_of("event", code)


def scoreboard_of(game: Game) -> Scoreboard:
    header = game.header
    assert header.round
    progress = to_json(Progress.of(game)).decode()
    return Scoreboard(event_key(header.round.event), f"{header.dealt_at}:{header.owner}", progress)


class RoundStore(Service):
    redis: Redis
    clock: Clock

    async def note_present(self, event: Event, players: Collection[str]) -> None:
        """Call it before dealing, since it also sets the open round's scoreboard up."""
        keys, started_at = (
            [event_key(event.code), _present_key(event.code)],
            event.open_round and event.open_round.started_at,
        )
        await self.redis.run("open_round", keys, started_at or "", self.clock.now(), DAY_MS, *players)

    async def last_seen(self, code: str) -> dict[str, int]:
        return dict(await self.redis.scored(_present_key(code), 0, -1))

    async def seen_at(self, code: str, player: str) -> int:
        return int(float(await self.redis.call("ZSCORE", _present_key(code), player) or 0))

    async def version(self, event: Event) -> int:
        """Counts the changes in the open round."""
        started_at, version = await self.redis.call("HMGET", event_key(event.code), "started_at", "version")
        return int(version or 0) if _is_of(event, started_at) else 0

    async def progress(self, event: Event) -> tuple[int, dict[str, Progress]]:
        """Returns the version too."""
        fields = await self.redis.fields(event_key(event.code)) if event.open_round else {}
        shares.charge(_FIELD_S * len(fields))
        if not _is_of(event, fields.get("started_at")):
            return 0, {}
        prefix = f"{int(fields['started_at'])}:"
        found = {
            name.removeprefix(prefix): PROGRESS.validate_json(one)
            for name, one in fields.items()
            if name.startswith(prefix)
        }
        return int(fields.get("version", 0)), found

    async def set_progress(self, game: Game) -> None:
        key, field, value = scoreboard_of(game)
        await self.redis.run("if_exists", [key, key], "HSETNX", field, value)

    async def touch(self, code: str) -> None:
        await self.redis.run("touch_race", [event_key(code)])

    async def announce(self, code: str) -> None:
        await self.redis.run("publish", [event_key(code)], CHANGED)

    async def close(self, code: str) -> None:
        await self.redis.call("PEXPIRE", event_key(code), _CLOSED_KEPT_MS)

    async def forget(self, code: str, player: str) -> None:
        started_at = await self.redis.call("HGET", event_key(code), "started_at") or b""
        await self.redis.call("HDEL", event_key(code), f"{started_at.decode()}:{player}")
        await self.redis.call("ZREM", _present_key(code), player)


def _present_key(code: str) -> str:
    return f"{event_key(code)}:present"


def _is_of(event: Event, started_at: bytes | None) -> bool:
    return event.open_round is not None and event.open_round.started_at == int(started_at or 0)
