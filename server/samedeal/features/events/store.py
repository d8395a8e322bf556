"""Events in the database: each one's plan and course, its editions, and their entries and scores."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json
from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    ForeignKey,
    ForeignKeyConstraint,
    Table,
    Text,
    delete,
    func,
    select,
    tuple_,
    update,
)

from samedeal import shares
from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES
from samedeal.core.players.store import PLAYERS
from samedeal.core.uptime import Uptime
from samedeal.core.wiring import Service
from samedeal.features.events.event import Event
from samedeal.features.events.rounds import RoundStore
from samedeal.features.events.standings import Entry, Score
from samedeal.model.header import Round
from samedeal.model.history import Ruling
from samedeal.model.race import Progress
from samedeal.store.database import Database, Values
from samedeal.store.retention import Retention
from samedeal.store.tables import METADATA, Id, flag, number, reference, text

EVENTS = Table(
    "events",
    METADATA,
    Column("code", Id, primary_key=True),
    Column("owner", Id, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("club", Id, index=True, comment="It stays when the club goes, so that nobody else can join."),
    text("record"),
    Column("calendar", Id, index=True),
    *map(number, ("revision", "version", "created_at")),
    *(Column(name, BigInteger, index=True) for name in ("due_at", "deal_due_at", "over_at", "featured_at")),
)
EDITIONS = Table(
    "editions",
    METADATA,
    reference("event", "events.code", primary_key=True),
    Column("edition", BigInteger, primary_key=True),
    *map(number, ("rounds", "version")),
    Column("ended_at", BigInteger, index=True),
    Column("final", Text, comment="The event as this edition ended."),
)
ENTRIES = Table(
    "entries",
    METADATA,
    Column("event", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True),
    reference("player", "players.id", primary_key=True, index=True),
    number("joined_at"),
    *map(flag, ("has_left", "is_removed")),
    ForeignKeyConstraint(["event", "edition"], list(EDITIONS.primary_key), ondelete="CASCADE"),
)
SCORES = Table(
    "scores",
    METADATA,
    Column("event", Id, primary_key=True),
    Column("edition", BigInteger, primary_key=True),
    Column("player", Id, primary_key=True),
    Column("round", BigInteger, primary_key=True),
    *map(number, ("home", "elapsed_ms", "run")),
    Column("flagged", Id, comment="The game's id, if it came too fast."),
    ForeignKeyConstraint(["event", "edition", "player"], list(ENTRIES.primary_key), ondelete="CASCADE"),
)
EVENT = TypeAdapter(Event)
_ENTRIES = select(
    ENTRIES.c.player, *PLAYERS.c["name", "bot", "banned"], *ENTRIES.c["joined_at", "has_left", "is_removed"]
).join_from(ENTRIES, PLAYERS)
_SCORES = select(
    *SCORES.c["player", "round", "home", "elapsed_ms", "flagged", "run"], GAMES.c.ruling
).outerjoin_from(SCORES, GAMES, GAMES.c.id == SCORES.c.flagged)
_ROW_S = 4e-6  # about what reading and ranking one costs, in a task that is shared and so not timed
_MOVE_BITS = 24  # more than a thousand players can make in one round


class Stored(NamedTuple):
    event: Event
    revision: int
    """Counts changes to the record; a write must name the one that it read."""


class Live(NamedTuple):
    event: Event
    revision: int
    version: int
    """Rises with every change, moves and entries included."""
    progress: dict[str, Progress]


class Results(NamedTuple):
    version: int
    rounds: int
    entries: dict[str, Entry]
    scores: dict[str, list[Score]]
    final: Event | None
    rulings: dict[str, Ruling]


def event_row(event: Event, now: int) -> Values:
    open_round = event.open_round
    return {
        "owner": event.owner or None,
        "club": event.club,
        "calendar": event.calendar_key,
        "record": EVENT.dump_json(event, exclude={"code", "owner", "club"}).decode(),
        # An open round is looked at all the time, since it ends early once nobody is playing.
        "due_at": open_round.started_at if open_round else event.due_at,
        "deal_due_at": event.deal_wanted_at(now),
        "over_at": event.ended_at if event.is_over else None,
    }


class EventStore(Service):
    database: Database
    rounds: RoundStore
    clock: Clock
    uptime: Uptime
    retention: Retention

    def __post_init__(self) -> None:
        self._read_together = self.database.batched(self._rows_of)
        self._find_entries_together = self.database.batched(self._entered_by)

    @property
    def in_transaction(self) -> bool:
        return self.database.in_transaction

    async def get(self, code: str) -> Stored | None:
        row = await self._row(code)
        return Stored(await self._read(row), row.revision) if row else None

    async def find(self, condition: ColumnElement[bool], limit: int | None = None) -> list[Event]:
        """Newest first."""
        query = select(EVENTS).where(condition).order_by(EVENTS.c.created_at.desc(), EVENTS.c.code.desc())
        return [await self._read(row) for row in await self.database.rows(query.limit(limit))]

    async def counters(self, code: str) -> tuple[int, int]:
        """The revision and the version."""
        row = await self._row(code)
        if row is None:
            return 0, 0
        return row.revision, (row.version << _MOVE_BITS) + await self.rounds.version(await self._read(row))

    async def live(self, code: str) -> Live | None:
        row = await self._row(code)
        return (
            await self.with_progress(Live(await self._read(row), row.revision, row.version << _MOVE_BITS, {}))
            if row
            else None
        )

    async def with_progress(self, live: Live) -> Live:
        moves, progress = await self.rounds.progress(live.event)
        return live._replace(version=(live.version >> _MOVE_BITS << _MOVE_BITS) + moves, progress=progress)

    async def is_round_open(self, round: Round) -> bool:
        stored = await self.get(round.event)
        return bool(stored and stored.event.open_round and stored.event.present_round == round)

    async def due(self, now: int) -> list[str]:
        return await self.database.values(select(EVENTS.c.code).where(EVENTS.c.due_at <= now))

    async def wanting_deals(self, now: int) -> list[str]:
        return await self.database.values(select(EVENTS.c.code).where(EVENTS.c.deal_due_at <= now))

    async def write(self, event: Event, revision: int, scores: Mapping[str, Score] | None = None) -> bool:
        """Unless someone else has written since `revision` was read. `scores` close the round."""
        database, now, edition = (
            self.database,
            self.clock.now(),
            {"event": event.code, "edition": event.edition},
        )
        values = {**event_row(event, now), "revision": revision + 1}
        statement = (
            update(EVENTS).filter_by(code=event.code, revision=revision).values(values)
            if revision
            else database.insert_new(EVENTS).values(code=event.code, created_at=now, **values)
        )
        async with database.transaction(event.code):
            if not await database.execute(statement):
                return False
            await database.execute(database.insert_new(EDITIONS).values(edition))
            this_edition = update(EDITIONS).filter_by(**edition).values(version=EDITIONS.c.version + 1)
            if scores is not None:
                entered = set(await database.values(select(ENTRIES.c.player).filter_by(**edition)))
                rows = [
                    score_row(edition, player, score) for player, score in scores.items() if player in entered
                ]
                await database.execute_each(SCORES.insert(), rows)
                await database.execute(this_edition.values(rounds=EDITIONS.c.rounds + 1))
                database.after_commit(partial(self.rounds.close, event.code))
            if event.ended_at is not None:
                final = EVENT.dump_json(
                    replace(event, owner="", removed=(), past=(), spare_deals=(), open_round=None)
                )
                await database.execute(this_edition.values(ended_at=event.ended_at, final=final.decode()))
            await self._announce([event.code])
        return True

    async def results_versions(self, code: str, editions: Sequence[int]) -> dict[int, int]:
        query = (
            select(*EDITIONS.c["edition", "version"])
            .filter_by(event=code)
            .where(EDITIONS.c.edition.in_(editions))
        )
        return {row.edition: row.version for row in await self.database.rows(query)}

    async def results(self, code: str, edition: int) -> Results:
        def of(table: Table) -> ColumnElement[bool]:
            return (table.c.event == code) & (table.c.edition == edition)

        row = await self.database.row(select(EDITIONS).where(of(EDITIONS)))
        if row is None:
            return Results(0, 0, {}, {}, None, {})
        entries = {
            player: Entry(*rest) for player, *rest in await self.database.rows(_ENTRIES.where(of(ENTRIES)))
        }
        results = Results(
            row.version, row.rounds, entries, {}, row.final and EVENT.validate_json(row.final), {}
        )
        scores = _SCORES.where(of(SCORES), SCORES.c.round <= row.rounds).order_by(
            SCORES.c.player, SCORES.c.round
        )
        for player, round, home, elapsed_ms, flagged, run, ruling in (
            await self.database.rows(scores) if row.rounds else ()
        ):
            results.scores.setdefault(player, []).append(Score(round, home, elapsed_ms, flagged or "", run))
            if ruling:
                results.rulings[flagged] = ruling
        shares.charge(_ROW_S * len(entries) * (1 + row.rounds))
        return results

    async def entry(self, event: Event, player: str) -> Entry | None:
        row = await self.database.row(_ENTRIES.where(_entry_of(event, player)))
        return Entry(*row[1:]) if row else None

    async def count_entries(self, event: Event) -> int:
        entries = select(func.count()).select_from(ENTRIES).filter_by(event=event.code, edition=event.edition)
        return int(await self.database.value(entries.where(~ENTRIES.c.is_removed)))

    async def set_entry(self, event: Event, player: str, entry: Entry | None) -> None:
        """Call it with the event locked."""
        edition = {"event": event.code, "edition": event.edition}
        if entry is None:
            await self.database.execute(delete(ENTRIES).where(_entry_of(event, player)))
        else:
            await self.database.execute_each(
                self.database.upsert(ENTRIES), [entry_row(edition, player, entry)]
            )
        await self.database.execute(
            update(EDITIONS).filter_by(**edition).values(version=EDITIONS.c.version + 1)
        )
        await self._announce([event.code])

    async def banned_who_know(self, code: str) -> list[str]:
        """Entrants of any edition, since they all have the one link. Everyone knows a featured event."""
        entrants = select(ENTRIES.c.player).filter_by(event=code)
        is_featured = select(EVENTS).filter_by(code=code).where(EVENTS.c.featured_at.is_not(None)).exists()
        banned = select(PLAYERS.c.id).where(PLAYERS.c.banned, PLAYERS.c.id.in_(entrants) | is_featured)
        return await self.database.values(banned)

    async def created_at(self, code: str) -> int:
        return await self.database.value(select(EVENTS.c.created_at).filter_by(code=code)) or 0

    async def entered(self, player: str) -> list[str]:
        """Returns the events that the player is in, and that have not ended."""
        return [code for entrant, code in await self._find_entries_together(player) if entrant == player]

    async def editions_of(
        self, player: str, since: int = 0, limit: int | None = None
    ) -> list[tuple[str, int]]:
        """Returns those that the player entered and that had not ended by `since`, newest first."""
        query = (
            select(*ENTRIES.c["event", "edition"])
            .join_from(ENTRIES, EDITIONS)
            .where(ENTRIES.c.player == player)
        )
        query = query.where(func.coalesce(EDITIONS.c.ended_at, since) >= since).order_by(
            ENTRIES.c.joined_at.desc()
        )
        return [(code, edition) for code, edition in await self.database.rows(query.limit(limit))]

    async def note_change_of(self, player: str) -> None:
        """Makes every node read again each table that the player is in."""
        if codes := {code for code, _ in await self.editions_of(player)}:
            entered = select(*ENTRIES.c["event", "edition"]).filter_by(player=player)
            tables = update(EDITIONS).where(tuple_(*EDITIONS.primary_key).in_(entered))
            async with self.database.transaction(*codes):
                await self.database.execute(tables.values(version=EDITIONS.c.version + 1))
                await self._announce(list(codes))

    async def set_featured(self, code: str, featured: bool) -> None:
        featured_at = self.clock.now() if featured else None
        await self.database.execute(update(EVENTS).filter_by(code=code).values(featured_at=featured_at))

    async def expire(self) -> None:
        if kept_ms := self.retention.event_ms:
            before = self.clock.now() - kept_ms
            await self.database.execute(delete(EVENTS).where(EVENTS.c.over_at <= before))
            await self.database.execute(delete(EDITIONS).where(EDITIONS.c.ended_at <= before))

    async def _announce(self, codes: list[str]) -> None:
        changed = update(EVENTS).where(EVENTS.c.code.in_(codes))
        await self.database.execute(changed.values(version=EVENTS.c.version + 1))
        for code in codes:  # If this is lost, each feed's heartbeat finds the new version.
            self.database.after_commit(partial(self.rounds.announce, code))

    async def _row(self, code: str) -> Any:
        return (await self._read_together(code)).get(code)

    async def _rows_of(self, codes: list[str]) -> dict[str, Any]:
        return {
            row.code: row
            for row in await self.database.rows(select(EVENTS).where(EVENTS.c.code.in_(set(codes))))
        }

    async def _entered_by(self, players: list[str]) -> Sequence[Any]:
        query = (
            select(*ENTRIES.c["player", "event"])
            .join_from(ENTRIES, EDITIONS)
            .where(EDITIONS.c.ended_at.is_(None))
        )
        return await self.database.rows(query.where(ENTRIES.c.player.in_(players), ~ENTRIES.c.has_left))

    async def _read(self, row: Any) -> Event:
        event = EVENT.validate_python(
            from_json(row.record) | {"code": row.code, "owner": row.owner or "", "club": row.club}
        )
        return event.after_outages(await self.uptime.outages(event.code))


def entry_row(edition: Values, player: str, entry: Entry) -> Values:
    return {
        **edition,
        "player": player,
        "joined_at": entry.joined_at,
        "has_left": entry.left,
        "is_removed": entry.removed,
    }


def score_row(edition: Values, player: str, score: Score) -> Values:
    return {**edition, **score._asdict(), "player": player, "flagged": score.flagged or None}


def _entry_of(event: Event, player: str) -> ColumnElement[bool]:
    return (
        (ENTRIES.c.event == event.code) & (ENTRIES.c.edition == event.edition) & (ENTRIES.c.player == player)
    )
