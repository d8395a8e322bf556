"""Finished races, in the database. One is kept until the last of its people is deleted."""

from collections.abc import Collection
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, Column, Index, Select, Table, delete, exists, select, update

from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES
from samedeal.core.wiring import Service
from samedeal.model.race import Race, RaceState
from samedeal.store.database import Database
from samedeal.store.retention import Retention
from samedeal.store.tables import METADATA, Id, flag, number, reference, text

RACES = Table(
    "races",
    METADATA,
    Column("code", Id, primary_key=True),
    *map(text, ("kind", "record")),
    *map(number, ("ended_at", "version")),
    flag("rematch_started"),
    Index("races_by_age", "ended_at"),
)
RACERS = Table(
    "racers",
    METADATA,
    reference("race", "races.code", primary_key=True),
    reference("player", "players.id", primary_key=True, index=True),
    Column("place", BigInteger),
)
RACE = TypeAdapter(Race)
_DELETED_AT_ONCE = 200


def write_race(race: Race) -> bytes:
    return RACE.dump_json(race, exclude_defaults=True)


class PastRaces(Service):
    database: Database
    retention: Retention
    clock: Clock

    async def get(self, code: str) -> RaceState | None:
        row = await self.database.row(select(RACES).where(RACES.c.code == code))
        if row is None:
            return None
        race = RACE.validate_json(row.record)
        return RaceState(
            race, row.version, row.version, race.standings, {}, row.rematch_started, is_past=True
        )

    async def add(self, state: RaceState, people: Collection[str], now: int) -> bool:
        """Returns False if it is there already. `people` are its racers who have not been deleted."""
        race, places = state.race, state.race.places(state.race.standings)
        insert = self.database.insert_new(RACES).values(
            code=race.code,
            kind=race.kind,
            record=write_race(race).decode(),
            ended_at=min(now, race.ends_at or now),
            version=state.version,
            rematch_started=state.rematch_started,
        )
        if not people or not await self.database.execute(insert):
            return False
        rows = [{"race": race.code, "player": player, "place": places.get(player)} for player in people]
        await self.database.execute_each(RACERS.insert(), rows)
        return True

    async def amend(self, race: Race, version: int) -> bool:
        """Stores such a change as a rematch, unless there has been another since `version`."""
        unchanged = update(RACES).filter_by(code=race.code, version=version)
        record = write_race(race).decode()
        return bool(await self.database.execute(unchanged.values(record=record, version=version + 1)))

    async def note_rematch_started(self, code: str) -> None:
        started = update(RACES).values(rematch_started=True, version=RACES.c.version + 1)
        await self.database.execute(started.filter_by(code=code))

    async def erase(self, player: str) -> None:
        others = RACERS.alias()
        has_others = exists().where(others.c.race == RACERS.c.race, others.c.player != player)
        await self._delete(select(RACES).join(RACERS).where(RACERS.c.player == player, ~has_others))

    async def expire(self) -> None:
        if kept_ms := self.retention.replay_ms:
            await self._delete(select(RACES).where(RACES.c.ended_at <= self.clock.now() - kept_ms))

    async def _delete(self, query: Select[*tuple[Any, ...]]) -> None:
        """With their bots' games, which have no owner to be deleted with."""
        while rows := await self.database.rows(query.limit(_DELETED_AT_ONCE)):
            races = [RACE.validate_json(row.record) for row in rows]
            bots_games = [race.seats[bot] for race in races for bot in race.bots]
            async with self.database.transaction():
                await self.database.execute(delete(GAMES).where(GAMES.c.id.in_(bots_games)))
                await self.database.execute(delete(RACES).where(RACES.c.code.in_([row.code for row in rows])))
