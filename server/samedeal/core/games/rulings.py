"""Results that are held for a moderator, and what was decided about them."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Column, SelectBase, Table, Text, func, select, update

from samedeal.core.games.contests import Contests
from samedeal.core.games.past import GAMES, RESULT, result_in
from samedeal.core.wiring import Service
from samedeal.model.flag import Flag
from samedeal.model.history import HELD, Ruling
from samedeal.model.rating import Change
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, reference, text
from samedeal_protocol.fields import ChallengeName

HOLDS = Table(
    "holds",
    METADATA,
    reference("game", "games.id", primary_key=True),
    text("occasion"),
    Column("ladder", Text),
    text("changes"),
    comment="Says more about a held game of a race or a round. A daily needs no row.",
)
_CHANGES = TypeAdapter(dict[str, Change])
_FLAGS = select(
    *GAMES.c["id", "owner", "kind", "ended_at", "challenge", "date", *RESULT, "moves", "ruling"],
    *HOLDS.c["occasion", "ladder", "changes"],
).outerjoin_from(GAMES, HOLDS)


class Rulings(Service):
    database: Database
    contests: Contests

    async def of(self, game_ids: Collection[str]) -> dict[str, Ruling]:
        if not game_ids:
            return {}
        rows = await self.database.rows(select(GAMES.c.id, GAMES.c.ruling).where(GAMES.c.id.in_(game_ids)))
        return {row.id: row.ruling for row in rows if row.ruling}

    async def set(self, game_id: str, ruling: Ruling | None) -> None:
        await self.database.execute(update(GAMES).where(GAMES.c.id == game_id).values(ruling=ruling))

    async def hold(
        self,
        game_id: str,
        occasion: str,
        ladder: ChallengeName | None = None,
        changes: Mapping[str, Change] | None = None,
    ) -> None:
        """Puts a game before the moderators, unless it has been before them, or has been deleted."""
        unruled = update(GAMES).where(GAMES.c.id == game_id, GAMES.c.ruling.is_(None))
        async with self.database.transaction():
            if await self.database.execute(unruled.values(ruling="too_fast")):
                stored = _CHANGES.dump_json(dict(changes or {})).decode()
                row = {"game": game_id, "occasion": occasion, "ladder": ladder, "changes": stored}
                await self.database.execute_each(self.database.upsert(HOLDS), [row])

    async def waiting(self, also: SelectBase, limit: int | None = None) -> list[Flag]:
        """Returns those that are held and those of `also`, oldest first."""
        query = _FLAGS.where(GAMES.c.ruling.in_(HELD) | GAMES.c.id.in_(also)).order_by(
            GAMES.c.ended_at, GAMES.c.id
        )
        return list(map(_flag, await self.database.rows(query.limit(limit))))

    async def count_waiting(self, also: SelectBase) -> int:
        is_waiting = GAMES.c.ruling.in_(HELD) | GAMES.c.id.in_(also)
        return int(await self.database.value(select(func.count()).where(is_waiting)))

    async def flag_on(self, game_id: str) -> Flag | None:
        """Returns None unless the game has ended, and had rivals."""
        row = await self.database.row(_FLAGS.where(GAMES.c.id == game_id))
        return _flag(row) if row and row.owner and self.contests.named(row.kind).terms.has_rivals else None

    async def approved_for(self, player: str) -> list[str]:
        """Returns the player's approved games in races and rounds."""
        approved = select(GAMES.c.id).where(GAMES.c.ruling == "approved", GAMES.c.owner == player)
        return await self.database.values(approved.where(GAMES.c.date.is_(None)))


def _flag(row: Any) -> Flag:
    occasion = row.occasion or (f"{row.challenge} of {row.date}" if row.date else row.kind)
    changes = _CHANGES.validate_json(row.changes) if row.ladder else None
    result, can_hide = result_in(row), bool(row.date or row.occasion)
    about = (row.id, row.owner, row.kind, row.ended_at, occasion)
    return Flag(*about, result, row.moves, row.ruling, can_hide, row.ladder, changes)
