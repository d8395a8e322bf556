"""The ladder of each challenge. It only mirrors careers, so a ban is easy to undo."""

import asyncio
from dataclasses import dataclass

from samedeal.core.mirror import mirror
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.features.ratings.store import LadderStore
from samedeal.model import view
from samedeal.model.daily import CHALLENGES
from samedeal.model.rating import PROVISIONAL_RACES, Rating
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName


@dataclass(kw_only=True)
class Ladders:
    store: LadderStore
    players: PlayerStore
    careers: CareerStore

    async def page(self, viewer: str, request: requests.Ladder) -> answers.Ladder:
        challenge = request.challenge
        players = await self.store.players(challenge, request.offset, request.limit)
        me, *entries = await asyncio.gather(
            *(self._entry(challenge, player) for player in (viewer, *players))
        )
        return {
            "type": "ladder",
            "challenge": challenge,
            "total": await self.store.total(challenge),
            "offset": request.offset,
            "provisional_races": PROVISIONAL_RACES,
            "entries": [entry for entry in entries if entry],
            "me": me,
        }

    async def update(self, player: str, challenge: ChallengeName) -> None:
        async def wanted() -> Rating | None:
            if not (await self.players.account(player)).is_ranked:
                return None
            return (await self.careers.get(player)).ratings.get(challenge)

        await mirror(wanted, lambda rating: self.store.place(challenge, player, rating))

    async def update_all(self, player: str) -> None:
        for challenge in CHALLENGES:
            await self.update(player, challenge)

    async def _entry(self, challenge: ChallengeName, player: str) -> answers.Rung | None:
        account = await self.players.account(player)
        rating = (await self.careers.get(player)).ratings.get(challenge)
        if rating is None or not account.is_ranked:
            return None
        return {
            "rank": await self.store.rank(challenge, rating),
            "player": view.player_view(account),
            "rating": rating.points,
            "races": rating.races,
        }
