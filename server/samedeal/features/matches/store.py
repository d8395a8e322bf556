"""Each player's side of a match. A side changes only while its player is locked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Column, ColumnElement, Index, Table, Text, func, select, update

from samedeal.core.games.past import GAMES, RESULT, result_in
from samedeal.core.players.store import PLAYERS
from samedeal.core.wiring import Service
from samedeal.model.ids import hash_of
from samedeal.model.match import TIME_LIMIT_S, Waiting
from samedeal.model.result import Result
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, flag, number, reference, text
from samedeal_protocol.answers import MatchStatus
from samedeal_protocol.fields import ChallengeName

SIDES = Table(
    "match_sides",
    METADATA,
    Column("game", Id, primary_key=True, comment="It may still be open, so it has no foreign key."),
    Column("match", Id, nullable=False, index=True),
    reference("player", "players.id"),
    *map(text, ("challenge", "status")),
    *map(number, ("points", "started_at")),
    flag("has_rival"),
    Column("seed", Text, comment="With the fingerprint and the due time, null once the side is closed."),
    Column("fingerprint", Text, index=True),
    Column("due_at", BigInteger, index=True),
    Column("closed_at", BigInteger),
    Column("rating_change", BigInteger),
    Column("seen_by", Text, comment="Hashes of those who have had this deal, and must not get it again."),
    Index("match_sides_by_player", "player", "started_at"),
)
_IS_OPEN = SIDES.c.due_at > 0
_WAITING_LOOKED_AT = 200
_DUE_AT_ONCE = 200


class Side(NamedTuple):
    game: str
    match: str
    player: str
    challenge: ChallengeName
    status: MatchStatus
    points: int
    """The player's rating at the start."""
    started_at: int
    has_rival: bool
    """Once the match is decided, it stays true if the rival is deleted."""
    seed: str | None
    fingerprint: str | None
    due_at: int | None
    closed_at: int | None = None
    rating_change: int | None = None
    seen_by: str | None = None

    @property
    def deadline(self) -> int:
        return self.started_at + 1000 * TIME_LIMIT_S

    def meeting(self, rival: str) -> "Side":
        return self._replace(has_rival=True, seen_by=f"{self.seen_by or ''} {hash_of(rival)}".strip())

    def closed(self, status: MatchStatus, now: int, rating_change: int | None = None) -> "Side":
        return self._replace(
            status=status,
            seed=None,
            fingerprint=None,
            due_at=None,
            seen_by=None,
            closed_at=now,
            rating_change=rating_change,
        )


class MatchStore(Service):
    database: Database

    async def write(self, *sides: Side) -> None:
        await self.database.execute_each(self.database.upsert(SIDES), [side._asdict() for side in sides])

    async def side(self, game_id: str) -> Side | None:
        return next(iter(await self._sides(SIDES.c.game == game_id)), None)

    async def sides_of(self, *matches: str) -> list[Side]:
        return await self._sides(SIDES.c.match.in_(matches)) if matches else []

    async def open_of(self, player: str) -> list[Side]:
        return await self._sides((SIDES.c.player == player) & _IS_OPEN)

    async def latest(self, player: str, offset: int = 0, limit: int | None = None) -> list[Side]:
        return await self._sides(SIDES.c.player == player, offset, limit)

    async def results(self, sides: Sequence[Side]) -> dict[str, tuple[Result, str | None]]:
        """Returns the result and the ruling of each game that has ended."""
        ended = select(*GAMES.c["id", *RESULT, "ruling"]).where(GAMES.c.id.in_([side.game for side in sides]))
        rows = await self.database.rows(ended) if sides else []
        return {row.id: (result_in(row), row.ruling) for row in rows}

    async def waiting(self, challenge: str, *, for_bots: bool, other_than: str, now: int) -> list[Waiting]:
        query = (
            select(*SIDES.c["match", "player", "points", "started_at"])
            .filter_by(challenge=challenge, status="waiting", has_rival=False)
            .join(PLAYERS)
            .where(SIDES.c.due_at > now, PLAYERS.c.id != other_than)
            .where(PLAYERS.c.bot == for_bots, ~PLAYERS.c.banned)
            .where(~func.coalesce(SIDES.c.seen_by, "").contains(hash_of(other_than)))
        )
        rows = await self.database.rows(query.order_by(SIDES.c.due_at).limit(_WAITING_LOOKED_AT))
        return [Waiting(*row) for row in rows]

    async def is_open_on(self, fingerprint: str) -> bool:
        return bool(await self.database.value(select(func.count()).where(SIDES.c.fingerprint == fingerprint)))

    async def due(self, now: int) -> list[str]:
        return await self.database.values(
            select(SIDES.c.match).where(SIDES.c.due_at <= now).limit(_DUE_AT_ONCE)
        )

    async def make_due(self, matches: Sequence[str], now: int) -> None:
        await self.database.execute(
            update(SIDES).where(SIDES.c.match.in_(matches), _IS_OPEN).values(due_at=now)
        )

    async def _sides(
        self, condition: ColumnElement[bool], offset: int = 0, limit: int | None = None
    ) -> list[Side]:
        """Newest first."""
        query: Any = select(SIDES).where(condition).order_by(SIDES.c.started_at.desc(), SIDES.c.game)
        return [Side(*row) for row in await self.database.rows(query.offset(offset).limit(limit))]
