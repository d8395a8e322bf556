"""An event is a hash of its record and the open round's progress. Each edition has entries and results."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from samedeal import shares
from samedeal.core.clock import Clock
from samedeal.core.games.store import Scoreboard
from samedeal.core.timers import Task, due_key
from samedeal.core.uptime import Uptime
from samedeal.features.events.event import MAX_ENTRANTS, Event
from samedeal.features.events.standings import Entry, Score
from samedeal.features.races.records import read_progress, write_progress
from samedeal.model.calendar import HOUR_MS
from samedeal.model.game import Game
from samedeal.model.header import Round
from samedeal.model.race import Progress
from samedeal.store.buckets import key_of
from samedeal.store.database import Database
from samedeal_protocol.errors import Refusal

_EVENT = TypeAdapter(Event)
_LOOK_AGAIN_MS = 2_000  # at an open round, or for a deal that is late
_ROW_S = 4e-6  # about what reading and ranking one costs, in a task that is shared and so not timed
_FULL = -1


def event_key(code: str) -> str:
    return key_of("event", code)


def _progress_prefix(round: Round) -> str:
    return f"progress:{round.edition}.{round.number}:"


def scoreboard_of(game: Game) -> Scoreboard | None:
    round = game.header.round
    if round is None:
        return None
    progress = write_progress(Progress.of(game)).decode()
    return Scoreboard(event_key(round.event), _progress_prefix(round) + game.header.owner, progress)


class Stored(NamedTuple):
    event: Event
    revision: int
    """Counts changes to the record; a write must name the one that it read."""


class Live(NamedTuple):
    event: Event
    revision: int
    version: int
    """Counts every change, moves and entries included."""
    progress: dict[str, Progress]


class Results(NamedTuple):
    version: int
    rounds: int
    entries: dict[str, Entry]
    scores: dict[str, list[Score]]
    final: Event | None


class EventStore:
    def __init__(self, database: Database, clock: Clock, uptime: Uptime, keep_ms: int) -> None:
        self._uptime = uptime
        self._database = database
        self._clock = clock
        self._keep_ms = keep_ms

    async def get(self, code: str) -> Stored | None:
        record, revision = await self._database.call("HMGET", event_key(code), "record", "revision")
        return Stored(await self._read(record), int(revision)) if record else None

    async def counters(self, code: str) -> tuple[int, int]:
        """The revision and the version."""
        revision, version = await self._database.call("HMGET", event_key(code), "revision", "version")
        return int(revision or 0), int(version or 0)

    async def live(self, code: str) -> Live | None:
        fields = await self._database.fields(event_key(code))
        if "record" not in fields:
            return None
        shares.charge(_ROW_S * len(fields))
        event = await self._read(fields["record"])
        prefix = _progress_prefix(event.present_round)
        progress = {
            name.removeprefix(prefix): read_progress(value)
            for name, value in fields.items()
            if event.open_round and name.startswith(prefix)
        }
        return Live(event, int(fields["revision"]), int(fields["version"]), progress)

    async def is_round_open(self, round: Round) -> bool:
        stored = await self.get(round.event)
        return bool(stored and stored.event.open_round and stored.event.present_round == round)

    async def write(self, event: Event, revision: int, scores: Mapping[str, Score] | None = None) -> bool:
        """Unless someone else has written since `revision` was read. `scores` close the round."""
        now = self._clock.now()
        change: dict[str, Any] = {
            "timers": self._timers(event),
            "record": _EVENT.dump_json(event).decode(),
            "status": "playing" if event.open_round else "finished",  # as append.lua reads a scoreboard
            "keep_ms": str(max(1, (event.ended_at or max(now, event.due_at or now)) - now + self._keep_ms)),
        }
        if scores is not None:
            change["scores"] = {player: f"{to_json(score).decode()}," for player, score in scores.items()}
        if event.ended_at is not None:
            final = replace(event, owner="", removed=(), past=(), spare_deals=(), open_round=None)
            change["final"] = _EVENT.dump_json(final).decode()
        return await self._write(event, revision, change)

    async def set_timer(self, event: Event, revision: int, kind: str) -> None:
        """Reschedules the timer, unless the event has changed since `revision`."""
        task = Task(kind, event.code).member
        await self._write(event, revision, {"timers": {task: self._timers(event)[task]}})

    async def touch(self, code: str) -> None:
        await self._database.run("touch_race", [event_key(code)])

    async def results_version(self, code: str, edition: int) -> int:
        return int(await self._database.call("HGET", _results_key(code, edition), "version") or 0)

    async def results(self, code: str, edition: int) -> Results:
        fields = await self._database.fields(_results_key(code, edition))
        entries = await self._database.fields(_entries_key(code, edition))
        rounds = int(fields.get("rounds", 0))
        shares.charge(_ROW_S * len(entries) * (1 + rounds))
        return Results(
            int(fields.get("version", 0)),
            rounds,
            {player: Entry(*from_json(entry)) for player, entry in entries.items()},
            {
                name.removeprefix("scores:"): [Score(*row) for row in from_json(b"[%b]" % rows[:-1])]
                for name, rows in fields.items()
                if name.startswith("scores:")
            },
            _EVENT.validate_json(fields["record"]) if "record" in fields else None,
        )

    async def entry(self, code: str, edition: int, player: str) -> Entry | None:
        stored = await self._database.call("HGET", _entries_key(code, edition), player)
        return Entry(*from_json(stored)) if stored else None

    async def set_entry(
        self,
        code: str,
        edition: int,
        player: str,
        read: Entry | None,
        entry: Entry | None,
        checked: Stored | None = None,
    ) -> bool:
        """False if the entry is no longer `read`, or the event no longer `checked`."""
        keys = [event_key(code), _results_key(code, edition), _entries_key(code, edition), _present_key(code)]
        before, after = (to_json(one) if one else b"" for one in (read, entry))
        revision, removed = (checked.revision, checked.event.removed) if checked else ("", ())
        outcome = await self._database.run(
            "set_entry", keys, player, before, after, revision, MAX_ENTRANTS, *removed
        )
        if outcome == _FULL:
            raise Refusal.of("event_full", limit=MAX_ENTRANTS)
        return bool(outcome)

    async def note_present(self, event: Event, players: Collection[str]) -> None:
        keys = [_present_key(event.code), _entries_key(event.code, event.edition)]
        await self._database.run("note_present", keys, self._clock.now(), HOUR_MS, *players)

    async def last_seen(self, code: str) -> dict[str, int]:
        return dict(await self._database.scored(_present_key(code), 0, -1))

    async def _read(self, record: bytes) -> Event:
        event = _EVENT.validate_json(record)
        return event.after_outages(await self._uptime.outages(event.code))

    def _timers(self, event: Event) -> dict[str, str]:
        now, due_at = self._clock.now(), event.due_at
        if event.open_round and due_at:
            due_at = min(due_at, now + _LOOK_AGAIN_MS)
        elif due_at and event.ended_at is None and not event.spare_deals:
            due_at = max(due_at, now + _LOOK_AGAIN_MS)
        times = {"event": due_at, "event_deal": event.deal_wanted_at(now)}
        return {Task(kind, event.code).member: str(at or "") for kind, at in times.items()}

    async def _write(self, event: Event, revision: int, change: dict[str, Any]) -> bool:
        code, edition = event.code, event.edition
        keys = [_results_key(code, edition), _entries_key(code, edition), _present_key(code)]
        return bool(
            await self._database.run(
                "write_event", [event_key(code), due_key(code), *keys], revision, to_json(change)
            )
        )


def _results_key(code: str, edition: int) -> str:
    return f"{event_key(code)}:{edition}:results"


def _entries_key(code: str, edition: int) -> str:
    return f"{event_key(code)}:{edition}:entries"


def _present_key(code: str) -> str:
    return f"{event_key(code)}:present"
