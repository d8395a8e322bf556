"""Each challenge's ladder: a sorted set with the best rating first, and provisional ones after all others."""

from samedeal.model.rating import Rating
from samedeal.store import keys
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName

_PROVISIONAL = 1_000_000


class Ladders:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def place(self, challenge: ChallengeName, player: str, rating: Rating | None) -> None:
        if rating is None:
            await self._database.call("ZREM", keys.ladder(challenge), player)
        else:
            await self._database.call("ZADD", keys.ladder(challenge), _score(rating), player)

    async def total(self, challenge: ChallengeName) -> int:
        return int(await self._database.call("ZCARD", keys.ladder(challenge)))

    async def players(self, challenge: ChallengeName, offset: int, limit: int) -> list[str]:
        scored = await self._database.scored(keys.ladder(challenge), offset, offset + limit - 1)
        return [player for player, _ in scored]

    async def rank(self, challenge: ChallengeName, rating: Rating) -> int | None:
        if rating.provisional:
            return None
        return 1 + int(
            await self._database.call("ZCOUNT", keys.ladder(challenge), "-inf", f"({_score(rating)}")
        )


def _score(rating: Rating) -> int:
    return _PROVISIONAL * rating.provisional - rating.points
