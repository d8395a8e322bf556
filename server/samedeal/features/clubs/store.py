"""Clubs, and each membership with its dates, so that a finished week keeps its players."""

import datetime
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import BigInteger, Column, ColumnElement, Table, Text, delete, func, select, update

from samedeal.core.wiring import Service
from samedeal.model.club import Club, Membership
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, flag, number, reference, text

CLUBS = Table(
    "clubs",
    METADATA,
    Column("id", Id, primary_key=True),
    *map(text, ("secret", "name")),
    Column("reader_secret", Text),
    Column("language", Text),
    Column("time_switches", Text, comment="Dates, with spaces between them."),
    Column("relinked_at", BigInteger),
    Column("founded_at", BigInteger, nullable=False, server_default="0"),
    Column("old_rule_until", BigInteger),
)
MEMBERSHIPS = Table(
    "memberships",
    METADATA,
    reference("club", "clubs.id", primary_key=True),
    Column("position", BigInteger, primary_key=True, comment="The lowest that has not left is the owner's."),
    reference("player", "players.id", index=True),
    number("joined_at"),
    Column("left_at", BigInteger),
    flag("is_removed"),
)
HAS_NOT_LEFT = MEMBERSHIPS.c.left_at.is_(None)
_CLUBS = (
    select(CLUBS, *MEMBERSHIPS.c["player", "is_removed"])
    .join_from(CLUBS, MEMBERSHIPS)
    .where(HAS_NOT_LEFT | MEMBERSHIPS.c.is_removed)
    .order_by(MEMBERSHIPS.c.left_at, MEMBERSHIPS.c.position)
)


class ClubStore(Service):
    database: Database

    async def get(self, club_id: str) -> Club | None:
        return (await self._read(CLUBS.c.id == club_id)).get(club_id)

    async def of(self, player: str) -> list[Club]:
        """The one that they joined last is first."""
        mine = select(MEMBERSHIPS.c.club).where(MEMBERSHIPS.c.player == player, HAS_NOT_LEFT)
        ids = await self.database.values(
            mine.order_by(MEMBERSHIPS.c.joined_at.desc(), MEMBERSHIPS.c.club.desc())
        )
        clubs = await self._read(CLUBS.c.id.in_(ids)) if ids else {}
        return [clubs[club_id] for club_id in ids if club_id in clubs]

    async def memberships(self, club_id: str) -> list[Membership]:
        query = select(*MEMBERSHIPS.c["player", "joined_at", "left_at"]).filter_by(club=club_id)
        return [Membership(*row) for row in await self.database.rows(query.order_by(MEMBERSHIPS.c.position))]

    async def members_since(self, club_id: str, moment: int | None = None) -> list[str]:
        """With those who have left since then, or else since its link was last replaced."""
        relinked_at = select(func.coalesce(CLUBS.c.relinked_at, 0)).filter_by(id=club_id).scalar_subquery()
        was_in = HAS_NOT_LEFT | (MEMBERSHIPS.c.left_at > (relinked_at if moment is None else moment - 1))
        return await self.database.values(select(MEMBERSHIPS.c.player).filter_by(club=club_id).where(was_in))

    async def write(self, club: Club, before: Club | None, now: int) -> None:
        """Call it with the club locked. A club without members is deleted."""
        if not club.members:
            await self.database.execute(delete(CLUBS).where(CLUBS.c.id == club.id))
            return
        if before is None:
            await self.database.execute_each(CLUBS.insert(), [row_of(club)])
        else:
            relinked = {"relinked_at": now} if before.secret != club.secret else {}
            await self.database.execute(update(CLUBS).filter_by(id=club.id).values(row_of(club) | relinked))
        members, removed = (before.members, before.removed) if before else ((), ())
        await self._add(club.id, [one for one in club.members if one not in members], now)
        rows = update(MEMBERSHIPS).where(MEMBERSHIPS.c.club == club.id)
        for player in set(members) - set(club.members):
            leaving = rows.where(MEMBERSHIPS.c.player == player, HAS_NOT_LEFT)
            await self.database.execute(leaving.values(left_at=now, is_removed=player in club.removed))
        if forgiven := set(removed) - set(club.removed):
            await self.database.execute(
                rows.where(MEMBERSHIPS.c.player.in_(forgiven)).values(is_removed=False)
            )

    async def _add(self, club_id: str, players: Sequence[str], now: int) -> None:
        if players:
            last = await self.database.value(select(func.max(MEMBERSHIPS.c.position)).filter_by(club=club_id))
            rows = [
                {"club": club_id, "position": position, "player": player, "joined_at": now}
                for position, player in enumerate(players, (last or 0) + 1)
            ]
            await self.database.execute_each(MEMBERSHIPS.insert(), rows)

    async def _read(self, condition: ColumnElement[bool]) -> dict[str, Club]:
        by_club: dict[str, list[Any]] = {}
        for row in await self.database.rows(_CLUBS.where(condition)):
            by_club.setdefault(row[0], []).append(row)
        return {club_id: _club(rows) for club_id, rows in by_club.items()}


def row_of(club: Club) -> dict[str, Any]:
    stored = {name: value for name, value in asdict(club).items() if name in CLUBS.c}
    return stored | {"time_switches": " ".join(map(str, club.time_switches)) or None}


def _club(rows: list[Any]) -> Club:
    members = tuple(row.player for row in rows if not row.is_removed)
    removed = tuple(row.player for row in rows if row.is_removed)
    stored = {one.name: getattr(rows[0], one.name) for one in fields(Club) if one.name in CLUBS.c}
    stored["time_switches"] = tuple(map(datetime.date.fromisoformat, (rows[0].time_switches or "").split()))
    return Club(**stored, members=members, removed=removed)
