"""A race is one hash: its record, each racer's progress, and who is connected through which node."""

from collections.abc import Collection

from samedeal.core.games.store import Scoreboard
from samedeal.core.timers import Task, due_key
from samedeal.core.uptime import Uptime
from samedeal.features.races import records
from samedeal.model.game import Game
from samedeal.model.race import Presence, Progress, Race, RaceState
from samedeal.store.buckets import key_of
from samedeal.store.database import Database
from samedeal.store.retention import Retention

PRESENCE_LEASE_MS = 8_000


def race_key(code: str) -> str:
    return key_of("race", code)


def progress_field(player: str) -> str:
    return f"progress:{player}"


def scoreboard_of(game: Game) -> Scoreboard | None:
    header = game.header
    if header.race is None:
        return None
    progress = records.write_progress(Progress.of(game)).decode()
    return Scoreboard(race_key(header.race), progress_field(header.owner), progress)


class RaceStore:
    def __init__(self, database: Database, uptime: Uptime, retention: Retention, node: str) -> None:
        self._uptime = uptime
        self._database = database
        self._retention = retention
        self._node = node

    async def get(self, code: str) -> RaceState | None:
        fields = await self._database.fields(race_key(code))
        if not fields:
            return None
        race = records.read_race(fields["race"])
        if race.due_at is not None:
            race = race.after_outages(await self._uptime.outages(code))
        presence: dict[str, Presence] = {}
        for name, value in fields.items():
            kind, _, rest = name.partition(":")
            if kind in ("here", "away"):
                player, seen = rest.partition(":")[0], Presence(kind == "here", int(value))
                presence[player] = max(seen, presence.get(player, seen))
        return RaceState(
            race,
            revision=int(fields["revision"]),
            version=int(fields["version"]),
            progress={
                player: records.read_progress(fields[progress_field(player)])
                for player in race.seats
                if progress_field(player) in fields
            },
            presence=presence,
            rematch_started="rematch_started" in fields,
        )

    async def exists(self, code: str) -> bool:
        return bool(await self._database.call("EXISTS", race_key(code)))

    async def write(self, race: Race, revision: int) -> bool:
        """Stores `race`, unless someone else has written since `revision` was read."""
        keep_ms = self._retention.lobby_ms if race.status == "lobby" else self._retention.replay_ms
        written = await self._database.run(
            "write_race",
            [race_key(race.code), due_key(race.code)],
            revision,
            records.write_race(race),
            race.status,
            keep_ms + (race.time_limit_s * 1000 if race.due_at else 0),
            race.due_at or "",
            Task("race", race.code).member,
        )
        return bool(written)

    async def set_progress(self, code: str, game: Game) -> None:
        if await self.exists(code):
            progress = records.write_progress(Progress.of(game))
            await self._database.call("HSET", race_key(code), progress_field(game.header.owner), progress)

    async def publish_reaction(self, code: str, player: str, emoji: str, is_private: bool) -> None:
        await self._database.run("publish", [race_key(code)], f"reaction {player} {emoji} {int(is_private)}")

    async def touch(self, code: str) -> None:
        await self._database.run("touch_race", [race_key(code)])

    async def note_rematch_started(self, code: str) -> None:
        await self._database.run("touch_race", [race_key(code)], "rematch_started")

    async def renew_presence(self, code: str, players: Collection[str], now: int) -> None:
        """Says that exactly `players` are connected to the race through this node."""
        times = (now, PRESENCE_LEASE_MS, self._retention.lobby_ms)
        await self._database.run("presence", [race_key(code)], self._node, *times, *players)
