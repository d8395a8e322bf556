"""Each challenge's ladder: a sorted set with the best rating first, and provisional ones after all others."""

from samedeal.model.rating import Rating
from samedeal.store.buckets import tag
from samedeal.store.database import Database
from samedeal_protocol.fields import ChallengeName

_PROVISIONAL = 1_000_000


def ladder_key(challenge: str) -> str:
    return f"{tag(challenge)}:ladder:{challenge}"


class LadderStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def place(self, challenge: ChallengeName, player: str, rating: Rating | None) -> None:
        if rating is None:
            await self._database.call("ZREM", ladder_key(challenge), player)
        else:
            await self._database.call("ZADD", ladder_key(challenge), _score(rating), player)

    async def total(self, challenge: ChallengeName) -> int:
        return int(await self._database.call("ZCARD", ladder_key(challenge)))

    async def players(self, challenge: ChallengeName, offset: int, limit: int) -> list[str]:
        scored = await self._database.scored(ladder_key(challenge), offset, offset + limit - 1)
        return [player for player, _ in scored]

    async def rank(self, challenge: ChallengeName, rating: Rating) -> int | None:
        if rating.provisional:
            return None
        return 1 + int(
            await self._database.call("ZCOUNT", ladder_key(challenge), "-inf", f"({_score(rating)}")
        )


def _score(rating: Rating) -> int:
    return _PROVISIONAL * rating.provisional - rating.points
