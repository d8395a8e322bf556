"""A race under way is one hash: its record, each racer's progress, and who is connected."""

from collections.abc import AsyncIterator, Collection
from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_core import to_json

from samedeal.core.games.contests import Scoreboard
from samedeal.core.timers import Task, due_key
from samedeal.core.uptime import Uptime
from samedeal.core.wiring import NodeId, Service
from samedeal.features.races.past import RACE, PastRaces, write_race
from samedeal.model.game import Game
from samedeal.model.race import Presence, Progress, Race, RaceState
from samedeal.store.buckets import EVERY_BUCKET, key_of
from samedeal.store.redis_client import Redis
from samedeal.store.retention import Retention

PROGRESS = TypeAdapter(Progress)
PRESENCE_LEASE_MS = 8_000
_PAST_KEPT_MS = 30_000


def race_key(code: str) -> str:
    return key_of("race", code)


def progress_field(player: str) -> str:
    return f"progress:{player}"


def scoreboard_of(game: Game) -> Scoreboard:
    header = game.header
    progress = to_json(Progress.of(game)).decode()
    return Scoreboard(race_key(header.race or ""), progress_field(header.owner), progress)


class RaceStore(Service):
    redis: Redis
    past: PastRaces
    uptime: Uptime
    retention: Retention
    node: NodeId

    async def get(self, code: str) -> RaceState | None:
        fields = await self.redis.fields(race_key(code))
        if state := await self._read(code, fields):
            return state
        state = await self.past.get(code)
        return state and replace(
            state, version=max(state.version, int(fields.get("version", 0))), presence=_presence(fields)
        )

    async def get_open(self, code: str) -> RaceState | None:
        """Returns None for one that has moved to the database."""
        return await self._read(code, await self.redis.fields(race_key(code)))

    async def every_open(self) -> AsyncIterator[RaceState]:
        async for key in self.redis.keys(f"{EVERY_BUCKET}:race:????????"):
            if state := await self.get_open(key.split(":")[2]):
                yield state

    async def exists(self, code: str) -> bool:
        return bool(await self.redis.call("HEXISTS", race_key(code), "race") or await self.past.get(code))

    async def release(self, code: str) -> None:
        await self.redis.run(
            "release_race", [race_key(code), due_key(code)], _PAST_KEPT_MS, Task("race", code).member
        )

    async def write(self, race: Race, revision: int) -> bool:
        """Stores `race`, unless someone else has written since `revision` was read."""
        is_idle = race.status == "lobby" or race.is_deserted
        keep_ms = self.retention.lobby_ms if is_idle else self.retention.open_ms
        is_due_to_move = race.status == "finished" and not race.is_deserted
        written = await self.redis.run(
            "write_race",
            [race_key(race.code), due_key(race.code)],
            revision,
            write_race(race),
            race.status,
            keep_ms + (race.time_limit_s * 1000 if race.due_at else 0),
            race.due_at or (is_due_to_move and race.starts_at) or "",
            Task("race", race.code).member,
        )
        return bool(written)

    async def replace(self, state: RaceState, race: Race) -> bool:
        """As `write`, in whichever store `state` came from."""
        if not state.is_past:
            return await self.write(race, state.revision)
        if is_stored := await self.past.amend(race, state.revision):
            await self.touch(race.code)
        return is_stored

    async def set_progress(self, code: str, game: Game) -> None:
        if await self.redis.call("HEXISTS", race_key(code), "race"):
            await self.redis.call("HSET", *scoreboard_of(game))

    async def publish_reaction(self, code: str, player: str, emoji: str, is_private: bool) -> None:
        await self.redis.run("publish", [race_key(code)], f"reaction {player} {emoji} {int(is_private)}")

    async def touch(self, code: str) -> None:
        await self.redis.run("touch_race", [race_key(code)])

    async def note_rematch_started(self, code: str) -> None:
        await self.past.note_rematch_started(code)
        await self.touch(code)

    async def renew_presence(self, code: str, players: Collection[str], now: int) -> None:
        """Says that exactly `players` are connected to the race through this node."""
        times = (now, PRESENCE_LEASE_MS, self.retention.lobby_ms, _PAST_KEPT_MS)
        await self.redis.run("presence", [race_key(code)], self.node, *times, *players)

    async def _read(self, code: str, fields: dict[str, bytes]) -> RaceState | None:
        if "race" not in fields:
            return None
        race = RACE.validate_json(fields["race"])
        if race.due_at is not None:
            race = race.after_outages(await self.uptime.outages(code))
        return RaceState(
            race,
            revision=int(fields["revision"]),
            version=int(fields["version"]),
            progress={
                player: PROGRESS.validate_json(fields[progress_field(player)])
                for player in race.seats
                if progress_field(player) in fields
            },
            presence=_presence(fields),
        )


def _presence(fields: dict[str, bytes]) -> dict[str, Presence]:
    presence: dict[str, Presence] = {}
    for name, value in fields.items():
        kind, _, rest = name.partition(":")
        if kind in ("here", "away"):
            player, seen = rest.partition(":")[0], Presence(kind == "here", int(value))
            presence[player] = max(seen, presence.get(player, seen))
    return presence
