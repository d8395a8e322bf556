"""Each player's running totals and ratings. They change in the transaction that stores their cause."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import Column, Double, Table, Text, bindparam, select

from samedeal.core.players.store import PLAYERS
from samedeal.core.wiring import Service
from samedeal.model.career import Career
from samedeal.model.rating import Rating
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, number, reference, text

CAREERS = Table("careers", METADATA, reference("player", "players.id", primary_key=True), text("totals"))
RATINGS = Table(
    "ratings",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column("challenge", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    number("races"),
    text("chart"),
)
CAREER = TypeAdapter(Career)
_EVERYTHING = (
    select(PLAYERS.c.id, CAREERS.c.totals, *RATINGS.c["challenge", "mu", "sigma", "races", "chart"])
    .select_from(PLAYERS.outerjoin(CAREERS).outerjoin(RATINGS, RATINGS.c.player == PLAYERS.c.id))
    .where(PLAYERS.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(PLAYERS.c.id, RATINGS.c.challenge)
)

Amendment = tuple[str, Callable[[Career], Career]]


class CareerStore(Service):
    database: Database

    def __post_init__(self) -> None:
        self._read_together = self.database.batched(self.of_each, cost_s=400e-6)

    async def get(self, player: str) -> Career:
        return (await self._read_together(player)).get(player, Career())

    async def of_each(self, players: Collection[str]) -> dict[str, Career]:
        """Leaves out those who have been deleted."""
        careers: dict[str, Career] = {}
        for row in await self.database.rows(_EVERYTHING, {"ids": list(players)}):
            career = careers.get(row.id) or (CAREER.validate_json(row.totals) if row.totals else Career())
            if row.challenge:
                career = replace(
                    career,
                    ratings=career.ratings | {row.challenge: Rating(row.mu, row.sigma, row.races)},
                    charts=career.charts | {row.challenge: tuple(from_json(row.chart))},
                )
            careers[row.id] = career
        return careers

    async def amend_each(self, amendments: Iterable[Amendment]) -> None:
        wanted = list(amendments)
        if not wanted:
            return
        players = {player for player, _ in wanted}
        async with self.database.transaction(*players):
            before = await self.of_each(players)
            after = dict(before)
            for player, change in wanted:
                if player in after:
                    after[player] = change(after[player])
            await self.write(
                {player: one for player, one in after.items() if one is not before[player]}, before
            )

    async def write(self, careers: Mapping[str, Career], before: Mapping[str, Career]) -> None:
        totals = [{"player": player, "totals": _totals(career)} for player, career in careers.items()]
        ratings = [
            {
                "player": player,
                "challenge": name,
                **rating._asdict(),
                "chart": to_json(career.charts[name]).decode(),
            }
            for player, career in careers.items()
            for name, rating in career.ratings.items()
            if player not in before or career.ratings is not before[player].ratings
        ]
        await self.database.execute_each(self.database.upsert(CAREERS), totals)
        await self.database.execute_each(self.database.upsert(RATINGS), ratings)


def _totals(career: Career) -> str:
    return CAREER.dump_json(career, exclude={"ratings", "charts"}, exclude_defaults=True).decode()
