"""The ladder of each challenge: a sorted set with the best rating first, and provisional ones last."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from itertools import compress
from typing import Any

from sqlalchemy import select

from samedeal.core.caller import Caller
from samedeal.core.players.careers import RATINGS
from samedeal.core.players.store import IS_RANKED, PLAYERS
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.model.daily import CHALLENGES
from samedeal.model.rating import PROVISIONAL_RACES, Rating
from samedeal.store.database import Database
from samedeal.store.rankings import Ranked, Rankings
from samedeal.store.redis_client import Redis
from samedeal_protocol import answers, requests

_PROVISIONAL = 1_000_000
_PAGE = 1_000
_RUNGS = select(*RATINGS.c["player", "challenge", "mu", "sigma", "races"], PLAYERS.c.name)
_RUNGS = _RUNGS.join_from(RATINGS, PLAYERS).where(IS_RANKED)


class Ladders(Service):
    redis: Redis
    database: Database

    def __post_init__(self) -> None:
        self._rankings = Rankings(self.redis, "ladder", ["rating"], self._read)

    @handles(cost=15)
    async def ladder(self, caller: Caller, request: requests.Ladder) -> answers.Ladder:
        challenge, key = request.challenge, self._rankings.key(request.challenge, "rating")
        await self._rankings.ensure(challenge)
        players = [
            one for one, _ in await self.redis.scored(key, request.offset, request.offset + request.limit - 1)
        ]
        shown = _RUNGS.where(
            RATINGS.c.challenge == challenge, RATINGS.c.player.in_([caller.player, *players])
        )
        found = await asyncio.gather(*(self._rung(key, row) for row in await self.database.rows(shown)))
        rungs = {rung["player"]["id"]: rung for rung in found}
        return {
            "type": "ladder",
            "challenge": challenge,
            "total": await self.redis.call("ZCARD", key),
            "offset": request.offset,
            "provisional_races": PROVISIONAL_RACES,
            "entries": [rungs[player] for player in players if player in rungs],
            "me": rungs.get(caller.player),
        }

    @handles(cost=5)
    async def ladders(self, caller: Caller, request: requests.Ladders) -> answers.Ladders:
        async def size(challenge: str) -> int:
            await self._rankings.ensure(challenge)
            return int(await self.redis.call("ZCARD", self._rankings.key(challenge, "rating")))

        sizes = await asyncio.gather(*map(size, CHALLENGES))
        return {"type": "ladders", "challenges": list(compress(CHALLENGES, sizes))}

    async def update(self, *players: str) -> None:
        async with self.database.transaction(*players):
            rows = await self.database.rows(_RUNGS.where(RATINGS.c.player.in_(players)))
            ranked = {(row.challenge, row.player): _ranked(row) for row in rows}
            await asyncio.gather(
                *(
                    self._rankings.update(
                        name, [ranked.get((name, one)) or Ranked(one, "", [None]) for one in players]
                    )
                    for name in CHALLENGES
                )
            )

    async def _rung(self, key: str, row: Any) -> answers.Rung:
        rating = Rating(row.mu, row.sigma, row.races)
        return {
            "rank": None
            if rating.provisional
            else 1 + await self.redis.call("ZCOUNT", key, "-inf", f"({_score(rating)}"),
            "player": {"id": row.player, "name": row.name},
            "rating": rating.points,
            "races": rating.races,
        }

    async def _read(self, challenge: str) -> AsyncIterator[Sequence[Ranked]]:
        query, after = (
            _RUNGS.where(RATINGS.c.challenge == challenge).order_by(RATINGS.c.player).limit(_PAGE),
            "",
        )
        while rows := await self.database.rows(query.where(RATINGS.c.player > after)):
            yield list(map(_ranked, rows))
            after = rows[-1].player


def _ranked(row: Any) -> Ranked:
    return Ranked(row.player, "1", [_score(Rating(row.mu, row.sigma, row.races))])


def _score(rating: Rating) -> int:
    return _PROVISIONAL * rating.provisional - rating.points
