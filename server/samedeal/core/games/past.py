"""Ended games, in the database. A daily's attempt is its game's row, which a unique key allows once."""

import datetime
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Date,
    ForeignKey,
    Index,
    LargeBinary,
    Select,
    Table,
    Text,
    delete,
    func,
    select,
    update,
)

from samedeal.core.games import records
from samedeal.core.games.contests import Contests
from samedeal.core.players.store import PLAYERS
from samedeal.core.wiring import Service
from samedeal.model.career import Played
from samedeal.model.daily import CHALLENGES, Daily, challenge_like
from samedeal.model.header import Archived, Header
from samedeal.model.history import Attempt, Ruling, withheld_by
from samedeal.model.result import Result
from samedeal.model.summary import Summary
from samedeal.rules.cards import DECK
from samedeal.store.database import Database, Values
from samedeal.store.retention import Retention
from samedeal.store.tables import METADATA, Id, flag, number, text

GAMES = Table(
    "games",
    METADATA,
    Column("id", Id, primary_key=True),
    Column(
        "owner", Id, ForeignKey(PLAYERS.c.id, ondelete="CASCADE"), comment="Null for the server's own bots."
    ),
    text("kind"),
    Column("challenge", Text, comment="With the date, set for a daily's attempt."),
    Column("date", Date),
    *map(number, ("dealt_at", "ended_at", "home", "elapsed_ms", "moves", "seq")),
    Column("goal", BigInteger, nullable=False, server_default=str(len(DECK))),
    *map(flag, ("has_moved", "won_on_retry")),
    Column("came_back", Boolean, comment="Its player went back and won before the day closed."),
    Column("was_searched", Boolean, comment="For a puzzle."),
    Column("ruling", Text),
    Column("expires_at", BigInteger, comment="Set for a lesson, a puzzle, and practice without a move."),
    Column("header", Text, comment="With the log, null once the replay has gone."),
    Column("log", LargeBinary),
    Index("games_by_owner", "owner", "id"),
    Index("games_by_owner_and_age", "owner", "ended_at"),
)


def _index_where_set(name: str, column: str, *columns: Any, unique: bool = False) -> None:
    is_set = GAMES.c[column].is_not(None)
    Index(name, *columns, unique=unique, sqlite_where=is_set, postgresql_where=is_set)


_index_where_set("one_attempt", "date", GAMES.c.owner, GAMES.c.date, GAMES.c.challenge, unique=True)
_index_where_set(
    "attempts_by_result",
    "date",
    GAMES.c.date,
    GAMES.c.challenge,
    GAMES.c.home.desc(),
    GAMES.c.elapsed_ms,
    GAMES.c.id,
)
_index_where_set("games_by_ruling", "ruling", GAMES.c.ruling, GAMES.c.owner)
_index_where_set("games_by_expiry", "expires_at", GAMES.c.expires_at)
_index_where_set("replays_by_age", "header", GAMES.c.ended_at)

IS_WHOLE = GAMES.c.has_moved & GAMES.c.expires_at.is_(None)
"""It is no lesson, puzzle or deal without a move."""
RESULT = ("home", "elapsed_ms", "goal")
_IN_COLUMNS = ("id", "owner", "kind", "dealt_at")
_EMPTY_GAME_KEPT_MS = 600_000  # long enough to deal it again
_EXPIRED_AT_ONCE = 500
_ATTEMPT = (
    "id",
    "owner",
    "challenge",
    "date",
    *RESULT,
    "ruling",
    "has_moved",
    "won_on_retry",
    "moves",
    "came_back",
)
_RECORD = ("id", "owner", "kind", "dealt_at", "header", "log")


def is_attempt_at(daily: Daily) -> ColumnElement[bool]:
    return (GAMES.c.date == daily.date) & (GAMES.c.challenge == daily.challenge)


def result_in(row: Any) -> Result:
    return Result(row.home, row.elapsed_ms, row.goal)


def _header_columns(header: Header) -> Values:
    daily, in_columns = header.daily, {*_IN_COLUMNS} - ({"owner"} if header.bot else set())
    return {
        "id": header.id,
        "owner": None if header.bot else header.owner,
        "kind": header.kind,
        "dealt_at": header.dealt_at,
        "challenge": daily and daily.challenge,
        "date": daily and daily.date,
        "header": records.write_header(header, without=in_columns).decode(),
    }


class PastGames(Service):
    database: Database
    retention: Retention
    contests: Contests

    def __post_init__(self) -> None:
        self._read_together = self.database.batched(self.records)

    def row_of(self, header: Header, log: bytes, summary: Summary, ruling: Ruling | None = None) -> Values:
        kept_ms, terms = None, self.contests.of(header).terms
        if terms.is_casual and summary.seq <= header.opening + 1 and summary.home < summary.goal:
            kept_ms = _EMPTY_GAME_KEPT_MS
        elif header.lesson or not terms.is_kept or (terms.is_casual and not summary.has_moved):
            kept_ms = self.retention.idle_ms
        expires_at = kept_ms and summary.ended_at + kept_ms
        return {
            **_header_columns(header),
            **summary._asdict(),
            "ruling": ruling,
            "expires_at": expires_at,
            "log": log,
        }

    async def add(self, rows: Sequence[Values]) -> set[str]:
        """Returns the ids of those that were not there yet. Call it with their owners locked."""
        ids = {row["id"] for row in rows}
        before = await self.existing(ids)
        await self.database.execute_each(self.database.insert_new(GAMES), rows)
        return await self.existing(ids - before)  # A second attempt at a daily has been skipped.

    async def record(self, game_id: str) -> tuple[Header, bytes] | None:
        return (await self._read_together(game_id)).get(game_id)

    async def records(self, game_ids: Collection[str]) -> dict[str, tuple[Header, bytes]]:
        """Returns the header and the log of each that has them."""
        rows = await self.database.rows(select(*GAMES.c[_RECORD]).where(GAMES.c.id.in_(game_ids)))
        return {row.id: (_header(row), row.log) for row in rows if row.header is not None}

    async def existing(self, game_ids: Collection[str]) -> set[str]:
        return set(await self.database.values(select(GAMES.c.id).where(GAMES.c.id.in_(game_ids))))

    async def ids_of(self, player: str, after: str, limit: int) -> list[str]:
        mine = select(GAMES.c.id).where(GAMES.c.owner == player, GAMES.c.id > after)
        return await self.database.values(mine.order_by(GAMES.c.id).limit(limit))

    async def newest_of(self, player: str, offset: int, limit: int) -> tuple[int, list[Played]]:
        """Returns how many games they have played, and a page of them."""
        mine = (GAMES.c.owner == player) & IS_WHOLE
        mine &= GAMES.c.header.is_not(None) | GAMES.c.date.is_not(None)
        query = select(*GAMES.c[*_IN_COLUMNS, "header", "ended_at", "challenge", *RESULT]).where(mine)
        rows = await self.database.rows(
            query.order_by(GAMES.c.ended_at.desc(), GAMES.c.id).offset(offset).limit(limit)
        )
        return await self.database.value(select(func.count()).where(mine)), list(map(self._played, rows))

    async def headers_of(self, player: str, game: str, limit: int) -> list[tuple[Header, Result]]:
        """Those of their newest games of one solitaire."""
        query = select(*GAMES.c[*_IN_COLUMNS, "header", *RESULT]).where(
            GAMES.c.owner == player, IS_WHOLE, GAMES.c.header.contains(f'"game":"{game}"')
        )
        rows = await self.database.rows(query.order_by(GAMES.c.ended_at.desc(), GAMES.c.id).limit(limit))
        return [(_header(row), result_in(row)) for row in rows]

    def _played(self, row: Any) -> Played:
        header = _header(row) if row.header else None
        rules = header.rules if header else CHALLENGES[row.challenge]
        mode = self.contests.named(row.kind).terms.mode
        return Played(row.ended_at, row.id, mode, rules.game, challenge_like(rules), result_in(row))

    async def archived(self, game_id: str) -> Archived | None:
        """Returns a daily attempt's result, which outlives its replay."""
        columns = GAMES.c["owner", "challenge", "date", "seq", "moves", *RESULT]
        row = await self.database.row(select(*columns).where(GAMES.c.id == game_id))
        if row is None or row.date is None:
            return None
        return Archived(
            game_id, row.owner, Daily(row.challenge, row.date), row.seq, row.moves, result_in(row)
        )

    async def attempt(self, player: str, daily: Daily) -> Attempt | None:
        return (await self.attempts(player, daily.date, daily.date)).get(daily)

    async def attempts(
        self, player: str, first: datetime.date = datetime.date.min, last: datetime.date = datetime.date.max
    ) -> dict[Daily, Attempt]:
        """Oldest first."""
        query = _attempts().where(GAMES.c.owner == player, GAMES.c.date.between(first, last))
        return {Daily(row.challenge, row.date): _attempt(row) for row in await self.database.rows(query)}

    async def attempts_of_each(self, players: Collection[str]) -> dict[str, dict[Daily, Attempt]]:
        found: dict[str, dict[Daily, Attempt]] = {player: {} for player in players}
        query = _attempts().where(GAMES.c.owner.in_(players), GAMES.c.date.is_not(None))
        for row in await self.database.rows(query):
            found[row.owner][Daily(row.challenge, row.date)] = _attempt(row)
        return found

    async def dates_of(self, game_ids: Collection[str]) -> dict[str, datetime.date]:
        """Returns the daily's date for each of them that is an attempt at one."""
        rows = await self.database.rows(select(GAMES.c.id, GAMES.c.date).where(GAMES.c.id.in_(game_ids)))
        return {row.id: row.date for row in rows if row.date}

    async def who_has_ended(self, daily: Daily, players: Collection[str]) -> set[str]:
        query = select(GAMES.c.owner).where(is_attempt_at(daily), GAMES.c.owner.in_(players))
        return set(await self.database.values(query))

    async def expire(self, now: int) -> None:
        """Deletes what has outlived its retention, a few at a time."""
        is_due = [GAMES.c.expires_at <= now]
        if self.retention.replay_ms:
            is_due.append(GAMES.c.header.is_not(None) & (GAMES.c.ended_at <= now - self.retention.replay_ms))
        for condition in is_due:
            while ids := await self.database.values(
                select(GAMES.c.id).where(condition).limit(_EXPIRED_AT_ONCE)
            ):
                has_no_result = GAMES.c.date.is_(None) & GAMES.c.ruling.is_(None)
                async with self.database.transaction():
                    await self.database.execute(delete(GAMES).where(GAMES.c.id.in_(ids), has_no_result))
                    stripped = update(GAMES).values(header=None, log=None, expires_at=None)
                    await self.database.execute(stripped.where(GAMES.c.id.in_(ids)))


def _attempts() -> Select[Any]:
    return select(*GAMES.c[_ATTEMPT]).order_by(GAMES.c.date, GAMES.c.challenge)


def _attempt(row: Any) -> Attempt:
    return Attempt(
        row.id,
        result_in(row),
        withheld_by(row.ruling),
        row.has_moved,
        row.won_on_retry,
        row.moves,
        bool(row.came_back),
    )


def _header(row: Any) -> Header:
    in_columns = {name: value for name in _IN_COLUMNS if (value := getattr(row, name)) is not None}
    return records.read_header(row.header, **in_columns)
