"""The puzzles, and who has met which."""

from collections.abc import Collection
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Column, Double, ForeignKey, Index, Table, delete, exists, func, select, update

from samedeal.core.games.past import GAMES, IS_WHOLE
from samedeal.core.wiring import Service
from samedeal.model.header import Puzzle
from samedeal.model.rating import NEW_PUZZLE_SIGMA, Change, Rating
from samedeal.rules.position import Position
from samedeal.settings import Settings
from samedeal.solver.verdict import FoundPuzzle
from samedeal.store.database import Database
from samedeal.store.tables import METADATA, Id, number, reference, text
from samedeal_protocol.fields import ChallengeName

PUZZLES = Table(
    "puzzles",
    METADATA,
    Column("id", Id, primary_key=True, comment="Its deal's fingerprint, so that a deal gives only one."),
    text("challenge"),
    Column("game", Id, ForeignKey("games.id", ondelete="CASCADE"), index=True, comment="Null for our own."),
    text("content"),
    *(Column(name, Double, nullable=False) for name in ("mu", "sigma")),
    *map(number, ("tries", "found_at")),
    Index("puzzles_by_age", "challenge", "found_at"),
)
TRIES = Table(
    "puzzle_tries",
    METADATA,
    reference("player", "players.id", primary_key=True),
    Column(
        "puzzle", Id, primary_key=True, comment="The row outlives the puzzle, which could be found again."
    ),
    Column("open_game", Id, comment="Null once the try has ended."),
)
_CONTENT = TypeAdapter(tuple[Position, Puzzle])
_NEWEST_GAMES = 200


class Stored(NamedTuple):
    challenge: ChallengeName
    start: Position
    puzzle: Puzzle
    rating: Rating
    game: str | None
    owner: str | None
    """Of the game that it is from."""


class PuzzleStore(Service):
    database: Database
    settings: Settings

    async def get(self, puzzle: str) -> Stored | None:
        return _stored(await self.database.row(_EVERY.where(PUZZLES.c.id == puzzle)))

    async def nearest(self, player: str, challenge: ChallengeName, level: float) -> Stored | None:
        """Of those that the player has not met, as a puzzle or in a game of their own."""
        is_met = exists().where(TRIES.c.player == player, TRIES.c.puzzle == PUZZLES.c.id)
        query = _EVERY.where(
            PUZZLES.c.challenge == challenge, ~is_met, GAMES.c.owner.is_distinct_from(player)
        )
        return _stored(await self.database.row(query.order_by(func.abs(PUZZLES.c.mu - level)).limit(1)))

    async def add(
        self, name: str, challenge: ChallengeName, found: FoundPuzzle, game: str | None, now: int
    ) -> None:
        content = _CONTENT.dump_json((found.start, Puzzle(name, found.task, tuple(found.solution))))
        row = {"id": name, "challenge": challenge, "game": game, "content": content.decode(), "found_at": now}
        newest = select(PUZZLES.c.id).filter_by(challenge=challenge).order_by(PUZZLES.c.found_at.desc())
        async with self.database.transaction(f"puzzles of {challenge}"):
            if game is None or await self.database.value(
                select(GAMES.c.id).filter_by(id=game).with_for_update()
            ):
                insert = self.database.insert_new(PUZZLES)
                await self.database.execute(insert.values(**row, mu=found.level, sigma=NEW_PUZZLE_SIGMA))
            too_old = newest.where(PUZZLES.c.id != name).offset(self.settings.puzzles_kept - 1)
            await self.database.execute(delete(PUZZLES).where(PUZZLES.c.id.in_(too_old)))

    async def remove(self, puzzle: str) -> None:
        await self.database.execute(delete(PUZZLES).filter_by(id=puzzle))

    async def rate(self, puzzle: str, change: Change) -> None:
        new = {
            "mu": PUZZLES.c.mu + change.mu,
            "sigma": PUZZLES.c.sigma * change.sigma,
            "tries": PUZZLES.c.tries + 1,
        }
        await self.database.execute(update(PUZZLES).filter_by(id=puzzle).values(new))

    async def stocks(self) -> dict[str, tuple[int, int]]:
        """For each challenge, how many there are, and when the newest was found."""
        query = select(PUZZLES.c.challenge, func.count(), func.max(PUZZLES.c.found_at))
        return {
            name: (count, at) for name, count, at in await self.database.rows(query.group_by("challenge"))
        }

    async def open_try(self, player: str) -> tuple[str, str] | None:
        """Its puzzle and its game."""
        query = select(*TRIES.c["puzzle", "open_game"]).filter_by(player=player)
        row = await self.database.row(query.where(TRIES.c.open_game.is_not(None)))
        return row and (row.puzzle, row.open_game)

    async def begin_try(self, player: str, puzzle: str, game: str) -> None:
        """Unless the player has one open, or has met this puzzle."""
        async with self.database.transaction(player):
            if not await self.open_try(player):
                insert = self.database.insert_new(TRIES)
                await self.database.execute(insert.values(player=player, puzzle=puzzle, open_game=game))

    async def end_try(self, player: str, puzzle: str) -> None:
        await self.database.execute(
            update(TRIES).filter_by(player=player, puzzle=puzzle).values(open_game=None)
        )

    async def games_to_search(self) -> list[tuple[str, str]]:
        """The owner and the id of each of the site's newest games that has not been searched."""
        newest = select(*GAMES.c["id", "owner", "was_searched", "ended_at"]).where(
            GAMES.c.header.is_not(None)
        )
        games = newest.where(IS_WHOLE).order_by(GAMES.c.ended_at.desc()).limit(_NEWEST_GAMES).subquery().c
        query = select(games.owner, games.id).where(games.was_searched.is_(None), games.owner.is_not(None))
        return [(owner, game) for owner, game in await self.database.rows(query.order_by(games.ended_at))]

    async def note_searched(self, games: Collection[str]) -> None:
        await self.database.execute(update(GAMES).where(GAMES.c.id.in_(games)).values(was_searched=True))


_EVERY = select(PUZZLES, GAMES.c.owner).select_from(PUZZLES.outerjoin(GAMES))


def _stored(row: Any) -> Stored | None:
    if row is None:
        return None
    rating = Rating(row.mu, row.sigma, row.tries)
    return Stored(row.challenge, *_CONTENT.validate_json(row.content), rating, row.game, row.owner)
