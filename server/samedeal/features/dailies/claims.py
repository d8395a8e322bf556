"""A player's claim on their one attempt at a daily, until it has ended and the database has it.

The claim and the game lie in different buckets. Because the claim is the whole header, whoever finds it can
create the game, and a crash between the two loses nothing.
"""

import datetime

from samedeal.core.games import records
from samedeal.core.games.past import PastGames
from samedeal.core.players.sessions import player_key
from samedeal.core.wiring import Service
from samedeal.model.calendar import DAY_MS
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.header import Header
from samedeal.store.redis_client import Redis

LASTS_DAYS = 2  # from the claim, which is past the daily's close


def attempt_key(player: str, daily: Daily) -> str:
    return player_key(player, f"attempt:{daily.challenge}:{daily.date}")


class AttemptClaims(Service):
    redis: Redis
    past: PastGames

    async def get(self, player: str, daily: Daily) -> Header | None:
        record = await self.redis.call("GET", attempt_key(player, daily))
        return None if record is None else records.read_header(record)

    async def has_any(self, player: str, date: datetime.date) -> bool:
        """Whether they are in the middle of one of that day's dailies."""
        return bool(
            await self.redis.call("EXISTS", *(attempt_key(player, Daily(name, date)) for name in CHALLENGES))
        )

    async def claim(self, header: Header) -> Header | None:
        """Returns this header, or the one that was claimed before. None if their attempt has ended."""
        assert header.daily
        key, record = attempt_key(header.owner, header.daily), records.write_header(header)
        earlier = await self.redis.call("SET", key, record, "NX", "GET", "PX", LASTS_DAYS * DAY_MS)
        # A claim is released only after the commit, so this look cannot miss an earlier attempt.
        if await self.past.attempt(header.owner, header.daily):
            await self.erase(header.owner, header.daily)
            return None
        return records.read_header(earlier or record)

    async def erase(self, player: str, daily: Daily) -> None:
        await self.redis.call("DEL", attempt_key(player, daily))
