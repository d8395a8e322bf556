"""What the solver has worked out: the plan that a game's hints follow, its review, and its deal's par."""

from pydantic_core import from_json, to_json

from samedeal.core.games.store import game_key
from samedeal.core.players.store import player_key
from samedeal.model.calendar import DAY_MS, HOUR_MS
from samedeal.rules.position import Move
from samedeal.solver.verdict import Review
from samedeal.store.buckets import key_of
from samedeal.store.database import Database

_PAR_KEPT_MS = 3 * DAY_MS  # a daily keeps one par for as long as it is open


def plan_key(game_id: str) -> str:
    return f"{game_key(game_id)}:plan"


def review_key(game_id: str) -> str:
    return f"{game_key(game_id)}:review"


def _blamed_key(player: str) -> str:
    return f"{player_key(player)}:blamed"


class CoachingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def plan(self, game_id: str) -> dict[str, Move]:
        """The next move from each position along the plan."""
        stored = await self._database.call("GET", plan_key(game_id))
        return dict(from_json(stored)) if stored else {}

    async def keep_plan(self, game_id: str, plan: dict[str, Move]) -> None:
        await self._keep(game_id, plan_key(game_id), to_json(plan), HOUR_MS)

    async def review(self, game_id: str) -> Review | None:
        stored = await self._database.call("GET", review_key(game_id))
        if stored is None:
            return None
        record = from_json(stored)
        return Review(**record | {"line": record["line"].split() if record["line"] else None})

    async def keep_review(self, game_id: str, review: Review) -> None:
        """For as long as the game is kept."""
        left_ms = await self._database.call("PTTL", game_key(game_id))
        record = to_json(review._asdict() | {"line": " ".join(review.line or ())})
        await self._keep(game_id, review_key(game_id), record, max(left_ms, HOUR_MS))

    async def shortest_win(self, deal: str) -> list[Move] | None:
        """None if it has not been looked for, and empty if none was found."""
        stored = await self._database.call("GET", key_of("par", deal))
        return None if stored is None else list(stored.decode().split())

    async def keep_shortest_win(self, deal: str, line: list[Move]) -> None:
        await self._database.call("SET", key_of("par", deal), " ".join(line), "NX", "PX", _PAR_KEPT_MS)

    async def blamed(self, player: str) -> str | None:
        """The gist of the move that the player's latest review blamed."""
        stored = await self._database.call("GET", _blamed_key(player))
        return stored.decode() if stored else None

    async def keep_blamed(self, player: str, gist: str) -> None:
        await self._database.run(
            "if_exists", [player_key(player), _blamed_key(player)], "SET", gist, "PX", DAY_MS
        )

    async def erase_player(self, player: str) -> None:
        await self._database.call("DEL", _blamed_key(player))

    async def erase(self, owner: str, game_id: str) -> None:
        await self._database.call("DEL", plan_key(game_id), review_key(game_id))

    async def _keep(self, game_id: str, key: str, record: bytes, keep_ms: int) -> None:
        # The game may have been erased while the solver worked.
        await self._database.run("if_exists", [game_key(game_id), key], "SET", record, "PX", keep_ms)
