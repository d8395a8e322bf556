"""Each player's claim on their one attempt at a daily."""

from samedeal.core.players import claims
from samedeal.core.players.store import player_key
from samedeal.model.calendar import DAY_MS
from samedeal.model.daily import Daily
from samedeal.model.header import Header
from samedeal.store.database import Database

LASTS_DAYS = 2  # from the claim, which is past the daily's close


def attempt_key(player_id: str, daily: Daily) -> str:
    return f"{player_key(player_id)}:attempt:{daily.challenge}:{daily.date}"


class AttemptClaims:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, player: str, daily: Daily) -> Header | None:
        return await claims.read(self._database, attempt_key(player, daily))

    async def claim(self, header: Header) -> Header:
        """The header of the player's attempt: this one, or one claimed before."""
        assert header.deal.daily is not None
        key = attempt_key(header.owner, header.deal.daily)
        return await claims.make(self._database, key, header, LASTS_DAYS * DAY_MS)

    async def erase(self, player: str, daily: Daily) -> None:
        await self._database.call("DEL", attempt_key(player, daily))
