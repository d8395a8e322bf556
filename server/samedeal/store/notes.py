"""What the solver has worked out about a game: the plan that its hints follow, and its review."""

from pydantic_core import from_json, to_json

from samedeal.model.daily import HOUR_MS
from samedeal.rules.position import Move
from samedeal.solver.verdict import Review
from samedeal.store import keys
from samedeal.store.database import Database


class Notes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def plan(self, game_id: str) -> dict[str, Move]:
        """The next move from each position along the plan."""
        stored = await self._database.call("GET", keys.plan(game_id))
        return dict(from_json(stored)) if stored else {}

    async def keep_plan(self, game_id: str, plan: dict[str, Move]) -> None:
        await self._database.call("SET", keys.plan(game_id), to_json(plan), "PX", HOUR_MS)

    async def review(self, game_id: str) -> Review | None:
        stored = await self._database.call("GET", keys.review(game_id))
        if stored is None:
            return None
        record = from_json(stored)
        return Review(**record | {"line": record["line"].split() if record["line"] else None})

    async def keep_review(self, game_id: str, review: Review) -> None:
        """For as long as the game is kept."""
        left_ms = await self._database.call("PTTL", keys.game(game_id))
        record = to_json(review._asdict() | {"line": " ".join(review.line or ())})
        await self._database.call("SET", keys.review(game_id), record, "PX", max(left_ms, HOUR_MS))
