"""What the solver has worked out: the plan that a game's hints follow, its review, and its deal's par."""

from pydantic_core import from_json, to_json
from sqlalchemy import Table, select

from samedeal.core.games.store import game_key
from samedeal.core.players.sessions import player_key
from samedeal.core.wiring import Service
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.model.game import Game
from samedeal.rules.position import Move
from samedeal.solver.verdict import Review
from samedeal.store.buckets import key_of
from samedeal.store.database import Database
from samedeal.store.redis_client import Redis
from samedeal.store.tables import METADATA, reference, text

_PAR_KEPT_MS = 3 * DAY_MS  # a daily keeps one par for as long as it is open
REVIEWS = Table("reviews", METADATA, reference("game", "games.id", primary_key=True), text("findings"))


def plan_key(game_id: str) -> str:
    return f"{game_key(game_id)}:plan"


def _blamed_key(player: str) -> str:
    return player_key(player, "blamed")


class CoachingStore(Service):
    redis: Redis
    database: Database

    async def plan(self, game_id: str) -> dict[str, Move]:
        """The next move from each position along the plan."""
        stored = await self.redis.call("GET", plan_key(game_id))
        return dict(from_json(stored)) if stored else {}

    async def keep_plan(self, game_id: str, plan: dict[str, Move]) -> None:
        keys = [game_key(game_id), plan_key(game_id)]  # The game may have ended while the solver worked.
        await self.redis.run("if_exists", keys, "SET", to_json(plan), "PX", HOUR_MS)

    async def review(self, game_id: str) -> Review | None:
        stored = await self.database.value(select(REVIEWS.c.findings).where(REVIEWS.c.game == game_id))
        if stored is None:
            return None
        record = from_json(stored)
        return Review(**record | {"line": record["line"].split() if record["line"] else None})

    async def keep_review(self, game_id: str, review: Review) -> None:
        findings = to_json(review._asdict() | {"line": " ".join(review.line or ())}).decode()
        await self.database.execute(self.database.insert_new(REVIEWS).values(game=game_id, findings=findings))

    async def shortest_win(self, deal: str) -> list[Move] | None:
        """None if it has not been looked for, and empty if none was found."""
        stored = await self.redis.call("GET", key_of("par", deal))
        return None if stored is None else list(stored.decode().split())

    async def keep_shortest_win(self, deal: str, line: list[Move], is_shorter: bool = False) -> None:
        only_if_new = () if is_shorter else ("NX",)
        await self.redis.call("SET", key_of("par", deal), " ".join(line), *only_if_new, "PX", _PAR_KEPT_MS)

    async def blamed(self, player: str) -> str | None:
        """The gist of the move that the player's latest review blamed."""
        stored = await self.redis.call("GET", _blamed_key(player))
        return stored.decode() if stored else None

    async def keep_blamed(self, player: str, gist: str) -> None:
        await self.redis.call("SET", _blamed_key(player), gist, "PX", DAY_MS)

    async def erase_player(self, player: str) -> None:
        await self.redis.call("DEL", _blamed_key(player))

    async def drop_plan(self, game: Game) -> None:
        await self.redis.call("DEL", plan_key(game.header.id))
