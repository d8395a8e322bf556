"""The ladder of each challenge."""

import asyncio

from samedeal.model import view
from samedeal.model.rating import PROVISIONAL_RACES
from samedeal.services.base import Service
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName


class Ladders(Service):
    async def page(self, viewer: str, request: requests.Ladder) -> answers.Ladder:
        challenge = request.challenge
        players = await self.store.ladders.players(challenge, request.offset, request.limit)
        me, *rungs = await asyncio.gather(*(self._rung(challenge, player) for player in (viewer, *players)))
        return {
            "type": "ladder",
            "challenge": challenge,
            "total": await self.store.ladders.total(challenge),
            "offset": request.offset,
            "provisional_races": PROVISIONAL_RACES,
            "entries": [rung for rung in rungs if rung],
            "me": me,
        }

    async def _rung(self, challenge: ChallengeName, player: str) -> answers.Rung | None:
        account = await self.store.players.account(player)
        rating = (await self.store.careers.get(player)).ratings.get(challenge)
        if rating is None or not account.is_ranked:
            return None
        return {
            "rank": await self.store.ladders.rank(challenge, rating),
            "player": view.player_view(account),
            "rating": rating.points,
            "races": rating.races,
        }
