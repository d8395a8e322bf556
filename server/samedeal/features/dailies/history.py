"""Every ranked daily that a player has ended. The boards are drawn from these."""

import datetime
from typing import cast

from pydantic import TypeAdapter

from samedeal.core.players.store import player_key
from samedeal.model.daily import Daily
from samedeal.model.history import Attempt
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName

_ATTEMPT = TypeAdapter(Attempt)


def history_key(player_id: str) -> str:
    return f"{player_key(player_id)}:history"


def _retries_key(player_id: str) -> str:
    return f"{player_key(player_id)}:retries"


class HistoryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, player: str, daily: Daily, attempt: Attempt) -> None:
        """The first stands, so settling again does not undo what the operator decided."""
        await self._write("HSETNX", player, daily, attempt)

    async def replace(self, player: str, daily: Daily, attempt: Attempt) -> None:
        await self._write("HSET", player, daily, attempt)

    async def get(self, player: str, daily: Daily) -> Attempt | None:
        stored = await self._database.call("HGET", history_key(player), _field(daily))
        return None if stored is None else _ATTEMPT.validate_json(stored)

    async def of(self, player: str) -> dict[Daily, Attempt]:
        """Oldest first."""
        fields = await self._database.fields(history_key(player))
        return {_daily(field): _ATTEMPT.validate_json(fields[field]) for field in sorted(fields)}

    async def note_won_on_retry(self, player: str, daily: Daily) -> None:
        await self._database.run(
            "if_exists", [player_key(player), _retries_key(player)], "HSET", _field(daily), 1
        )

    async def won_on_retry(self, player: str) -> set[Daily]:
        return set(map(_daily, await self._database.fields(_retries_key(player))))

    async def erase(self, player: str) -> None:
        await self._database.call("DEL", history_key(player), _retries_key(player))

    async def _write(self, command: str, player: str, daily: Daily, attempt: Attempt) -> None:
        touched = [player_key(player), history_key(player)]
        await self._database.run("if_exists", touched, command, _field(daily), _ATTEMPT.dump_json(attempt))


def _field(daily: Daily) -> str:
    return f"{daily.date} {daily.challenge}"


def _daily(field: str) -> Daily:
    date, challenge = field.split()
    return Daily(cast(ChallengeName, challenge), datetime.date.fromisoformat(date))
