"""Each player's career, and the marks of the games, races and duels that it has counted."""

from collections.abc import Callable

from pydantic import TypeAdapter

from samedeal.core.players.store import player_key
from samedeal.model.career import Career
from samedeal.store.database import Database
from samedeal.store.retention import Retention

_CAREER = TypeAdapter(Career)


def career_key(player_id: str) -> str:
    return f"{player_key(player_id)}:career"


def counted_key(player_id: str) -> str:
    return f"{player_key(player_id)}:counted"


class CareerStore:
    def __init__(self, database: Database, retention: Retention) -> None:
        self._database = database
        self._retention = retention

    async def get(self, player: str) -> Career:
        return _read(await self._database.call("GET", career_key(player)))

    async def amend(self, player: str, mark: str, now: int, change: Callable[[Career], Career]) -> None:
        """Applies `change` unless `mark` has been counted. A game's mark is its id; others have a colon."""
        touched = [player_key(player), career_key(player), counted_key(player)]
        while True:
            stored = await self._database.call("GET", career_key(player)) or b""
            before = _read(stored)
            after = change(before)
            written = stored if after is before else _CAREER.dump_json(after, exclude_defaults=True)
            keep_ms = self._retention.replay_ms
            if await self._database.run("amend_career", touched, mark, now, keep_ms, stored, written):
                return

    async def ended_games(self, player: str) -> list[str]:
        marks = await self._database.call("ZRANGE", counted_key(player), 0, -1)
        return [mark.decode() for mark in marks if b":" not in mark]

    async def erase(self, player: str) -> None:
        await self._database.call("DEL", career_key(player), counted_key(player))


def _read(stored: bytes | None) -> Career:
    return _CAREER.validate_json(stored) if stored else Career()
