"""Who plays against which ghost, and the games that can serve as a stranger's ghost."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Column, Select, Table, delete, false, func, literal, select, update

from samedeal.core.games.past import GAMES, RESULT, result_in
from samedeal.core.wiring import Service
from samedeal.model.result import Result
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, flag, number, reference, text
from samedeal_protocol.fields import ChallengeName

MOST_SPARES = 60
DUELS = Table(
    "duels",
    METADATA,
    reference("ghost", "games.id", primary_key=True),
    reference("player", "players.id", primary_key=True, index=True),
    Column("game", Id, nullable=False, index=True, comment="The player's one try, which may still be open."),
    flag("is_decided"),
)
SPARE_GHOSTS = Table(
    "spare_ghosts",
    METADATA,
    reference("game", "games.id", primary_key=True),
    text("challenge"),
    number("ended_at"),
)


class Taker(NamedTuple):
    player: str
    game: str
    result: Result


class Undecided(NamedTuple):
    game: str
    ghost: str
    ghosts_owner: str | None
    """None for one of the server's own bots."""
    ghosts_result: Result


class DuelStore(Service):
    database: Database

    async def claimed(self, player: str, ghost: str) -> str | None:
        """Returns the id of the player's one game against `ghost`."""
        return (await self.claims([(player, ghost)])).get((player, ghost))

    async def claims(self, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], str]:
        if not pairs:
            return {}
        players, ghosts = zip(*pairs, strict=True)
        rows = await self.database.rows(
            select(DUELS).where(DUELS.c.ghost.in_(ghosts), DUELS.c.player.in_(players))
        )
        return {(row.player, row.ghost): row.game for row in rows}

    async def claim(self, player: str, ghost: str, game: str) -> str:
        """Returns this game, or the one that was claimed before."""
        await self.database.execute(
            self.database.insert_new(DUELS).values(ghost=ghost, player=player, game=game)
        )
        return await self.claimed(player, ghost) or game

    async def claim_if_unclaimed(self, player: str, ghost: str, game: str) -> None:
        """For a game that was dealt just before a fault. It does nothing if the ghost has gone."""
        found = select(GAMES.c.id, literal(player), literal(game), false()).where(GAMES.c.id == ghost)
        await self.database.execute(self.database.insert_new(DUELS).from_select(list(DUELS.c), found))

    async def ghosts_of(self, game_id: str) -> list[str]:
        return await self.database.values(
            select(DUELS.c.ghost).filter_by(game=game_id).order_by(DUELS.c.ghost)
        )

    async def undecided(self, game_ids: Collection[str]) -> list[Undecided]:
        query = select(DUELS.c.game, *GAMES.c["id", "owner", *RESULT]).join_from(DUELS, GAMES)
        rows = await self.database.rows(query.where(DUELS.c.game.in_(game_ids), ~DUELS.c.is_decided))
        return [Undecided(game, ghost, owner, Result(*result)) for game, ghost, owner, *result in rows]

    async def undecided_of(self, player: str) -> dict[str, str]:
        """Returns the player's game for each ghost."""
        rows = await self.database.rows(select(DUELS).filter_by(player=player, is_decided=False))
        return {row.ghost: row.game for row in rows}

    async def note_decided(self, duel: Undecided) -> None:
        await self.database.execute(
            update(DUELS).filter_by(game=duel.game, ghost=duel.ghost).values(is_decided=True)
        )

    async def takers(self, ghost: str, limit: int) -> tuple[int, list[Taker]]:
        """How many there are, and the best of them."""
        query = (
            select(DUELS.c.player, *GAMES.c["id", *RESULT], func.count().over().label("total"))
            .join_from(DUELS, GAMES, GAMES.c.id == DUELS.c.game)
            .where(DUELS.c.ghost == ghost, DUELS.c.is_decided)
            .order_by(GAMES.c.home.desc(), GAMES.c.elapsed_ms, DUELS.c.player)
        )
        rows = await self.database.rows(query.limit(limit))
        return rows[0].total if rows else 0, [Taker(row.player, row.id, result_in(row)) for row in rows]

    async def add_spares(self, spares: Sequence[tuple[str, ChallengeName, int]]) -> None:
        """Each is a game, its challenge and its end. Only the newest are kept."""
        rows = [dict(zip(SPARE_GHOSTS.c.keys(), spare, strict=True)) for spare in spares]
        await self.database.execute_each(self.database.insert_new(SPARE_GHOSTS), rows)
        for challenge in {challenge for _, challenge, _ in spares}:
            # Another node may be dropping the same ones, and neither waits for the other.
            older = _newest_first(challenge).offset(MOST_SPARES).with_for_update(skip_locked=True)
            await self.database.execute(delete(SPARE_GHOSTS).where(SPARE_GHOSTS.c.game.in_(older)))

    async def spares(self, challenge: ChallengeName) -> list[str]:
        return await self.database.values(_newest_first(challenge))


def _newest_first(challenge: str) -> Select[str]:
    spares = select(SPARE_GHOSTS.c.game).filter_by(challenge=challenge)
    return spares.order_by(SPARE_GHOSTS.c.ended_at.desc(), SPARE_GHOSTS.c.game.desc())
