"""What has been found out about each game, and who is waiting for more."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import BigInteger, Column, Table, Text, delete, select

from samedeal.core.games.past import GAMES
from samedeal.core.wiring import Service
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, flag, number, reference
from samedeal_protocol.fields import ChallengeName

FINDINGS = Table(
    "findings",
    METADATA,
    reference("game", "games.id", primary_key=True),
    flag("computer_won"),
    Column("loss", Text, comment="Null for a win."),
    Column("mistake", Text),
    Column("lost_at", BigInteger),
)
WISHES = Table(
    "insight_wishes",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column("challenge", Text, primary_key=True),
    number("waiting_since"),
)
Loss = Literal["unwinnable", "unlucky", "avoidable", "undecided"]


class Finding(NamedTuple):
    computer_won: bool
    loss: Loss | None = None
    mistake: str | None = None
    """For an avoidable loss, the reason of a sentence of advice."""
    lost_at: int | None = None


class InsightStore(Service):
    database: Database

    async def findings(self, games: Collection[str]) -> dict[str, Finding]:
        rows = await self.database.rows(select(FINDINGS).where(FINDINGS.c.game.in_(games)))
        return {game: Finding(*found) for game, *found in rows}

    async def keep(self, player: str, game: str, finding: Finding) -> None:
        async with self.database.transaction(player):  # They may have been deleted while the solver worked.
            if await self.database.value(select(GAMES.c.id).filter_by(id=game)):
                await self.database.execute(
                    self.database.insert_new(FINDINGS).values(game=game, **finding._asdict())
                )

    async def wish(self, player: str, challenge: ChallengeName, now: int) -> None:
        insert = self.database.insert_new(WISHES)
        await self.database.execute(insert.values(player=player, challenge=challenge, waiting_since=now))

    async def oldest_wish(self) -> tuple[str, ChallengeName] | None:
        row = await self.database.row(select(WISHES).order_by(WISHES.c.waiting_since).limit(1))
        return row and (row.player, row.challenge)

    async def put_last(self, player: str, challenge: ChallengeName, now: int) -> None:
        mine = WISHES.update().filter_by(player=player, challenge=challenge)
        await self.database.execute(mine.values(waiting_since=now))

    async def drop_wish(self, player: str, challenge: ChallengeName) -> None:
        await self.database.execute(delete(WISHES).filter_by(player=player, challenge=challenge))
