"""One player's day at a glance. Asking starts no clock and sends no card."""

import asyncio

from samedeal.model import secrecy, view
from samedeal.model.daily import CHALLENGES, DAY_MS, Daily
from samedeal.services.base import Service
from samedeal.services.races import Races
from samedeal.services.viewing import Viewing
from samedeal_protocol import answers

GAMES_LOOKED_AT = 12


class Home(Service):
    def __init__(self, viewing: Viewing, races: Races) -> None:
        super().__init__(viewing)
        self._viewing = viewing
        self._races = races

    async def of(self, player: str) -> answers.Home:
        now = self.clock.now()
        dailies = [Daily.at(challenge, now) for challenge in CHALLENGES]
        still_open = [d for c in CHALLENGES if now < (d := Daily.at(c, now - DAY_MS)).closes_at]
        attempts = await asyncio.gather(*(self._attempt(player, daily) for daily in still_open))
        practice = (await self.store.players.open(player, "game"))[:GAMES_LOOKED_AT]
        games = [*attempts, *await asyncio.gather(*map(self._progress, practice))]
        return {
            "type": "home",
            "date": str(dailies[0].date),
            "next_at": dailies[0].next_at,
            "dailies": await asyncio.gather(*(self._today(player, daily) for daily in dailies)),
            "games": [game for game in games if game and game["status"] == "playing"],
            "races": [await self._viewing.race_view(state) for state in await self._races.unfinished(player)],
        }

    async def _today(self, player: str, daily: Daily) -> answers.Today:
        game = await self._attempt(player, daily)
        page = await self.store.boards.page(daily, player, offset=0, limit=1)
        rank = page.me.rank if page.me else None
        _, difficulty = await self.store.dailies.deal(daily)
        return {
            "challenge": daily.challenge,
            "total": page.total,
            "game": game,
            "rank": rank,
            "difficulty": difficulty,
        }

    async def _attempt(self, player: str, daily: Daily) -> answers.Game | None:
        header = await self.store.dailies.attempt(player, daily)
        return await self._progress(header.id) if header else None

    async def _progress(self, game_id: str) -> answers.Game | None:
        game = await self.find_game(game_id)
        return view.game_view(game, secrecy.PROGRESS, self.clock.now()) if game else None
