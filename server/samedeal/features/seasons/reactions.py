"""An emoji from one club mate on another's daily result."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Table, delete, select

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.past import GAMES
from samedeal.core.players.store import PLAYERS, PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.seasons.points import SCORING
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, number, reference, text
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

REACTIONS = Table(
    "reactions",
    METADATA,
    reference("game", "games.id", primary_key=True),
    reference("player", "players.id", primary_key=True, index=True),
    text("emoji"),
    number("made_at"),
)
_MOST_READ = 1_000


class Reactions(Service):
    database: Database
    clubs: Clubs
    players: PlayerStore
    clock: Clock

    @handles(cost=5)
    async def react(self, caller: Caller, request: requests.React) -> answers.Ok:
        player, game, emoji = caller.player, request.game, request.emoji
        if emoji is None:
            await self.database.execute(delete(REACTIONS).filter_by(game=game, player=player))
            return {"type": "ok"}
        (await self.players.account(player)).check_not_banned()
        result = SCORING.where(
            GAMES.c.id == game,
            GAMES.c.date.is_not(None),
            GAMES.c.owner.in_(await self.clubs.mates_of(player)),
        )
        found = await self.database.row(result)
        async with self.database.transaction(player, found.owner if found else player):
            if not await self.database.row(result):  # Its player may have been deleted meanwhile.
                raise Refusal.of("not_a_club_mate")
            row = {"game": game, "player": player, "emoji": emoji, "made_at": self.clock.now()}
            await self.database.execute_each(self.database.upsert(REACTIONS), [row])
        return {"type": "ok"}

    async def on(
        self, games: Collection[str], by: Collection[str] | None = None
    ) -> list[answers.ResultReaction]:
        """The latest first."""
        condition = REACTIONS.c.game.in_(games) & ~PLAYERS.c.banned
        wanted = condition if by is None else condition & REACTIONS.c.player.in_(by)
        return await self._read(wanted, _MOST_READ) if games else []

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["reactions"] = await self._read(REACTIONS.c.player == caller.player, None)

    async def _read(self, condition: ColumnElement[bool], limit: int | None) -> list[answers.ResultReaction]:
        query = select(REACTIONS, PLAYERS.c.name).join_from(REACTIONS, PLAYERS).where(condition)
        rows = await self.database.rows(
            query.order_by(REACTIONS.c.made_at.desc(), REACTIONS.c.player).limit(limit)
        )
        return [
            {"game": row.game, "player": {"id": row.player, "name": row.name}, "emoji": row.emoji}
            for row in rows
        ]
