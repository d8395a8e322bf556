"""One player's day at a glance. Asking starts no clock and sends no card."""

import asyncio

from samedeal.model import secrecy, view
from samedeal.model.account import Account
from samedeal.model.daily import CHALLENGES, DAY_MS, Daily
from samedeal.model.history import Attempt, streaks
from samedeal.services.base import Service
from samedeal.services.clubs import Clubs
from samedeal.services.listing import off_board
from samedeal.services.profiles import Profiles, ratings_view
from samedeal.services.races import Races
from samedeal.services.viewing import Viewing
from samedeal_protocol import answers

GAMES_LOOKED_AT = 12


class Home(Service):
    def __init__(self, viewing: Viewing, races: Races, clubs: Clubs, profiles: Profiles) -> None:
        super().__init__(viewing)
        self._viewing = viewing
        self._races = races
        self._clubs = clubs
        self._profiles = profiles

    async def of(self, player: str) -> answers.Home:
        now = self.clock.now()
        dailies = [Daily.at(challenge, now) for challenge in CHALLENGES]
        still_open = [d for c in CHALLENGES if now < (d := Daily.at(c, now - DAY_MS)).closes_at]
        attempts = await asyncio.gather(*(self._attempt(player, daily) for daily in still_open))
        practice = (await self.store.players.open(player, "game"))[:GAMES_LOOKED_AT]
        games = [*attempts, *await asyncio.gather(*map(self._progress, practice))]
        races = [state for state in await self._races.unfinished(player) if not state.race.is_matching]
        account, career = await self.store.players.account(player), await self.store.careers.get(player)
        history = await self.store.histories.of(player)
        return {
            "type": "home",
            "date": str(dailies[0].date),
            "next_at": dailies[0].next_at,
            "dailies": await asyncio.gather(
                *(self._today(account, daily, history.get(daily)) for daily in dailies)
            ),
            "games": [game for game in games if game and game["status"] == "playing"],
            "races": [await self._viewing.race_view(state) for state in races],
            "streak": streaks(history, dailies[0].date).current,
            "ratings": ratings_view(career),
            "provisional": [challenge for challenge, rating in career.ratings.items() if rating.provisional],
            "clubs": await self._clubs.summaries(player),
            "duels": await self._profiles.duels(career),
        }

    async def _today(self, account: Account, daily: Daily, ended: Attempt | None) -> answers.Today:
        game = await self._attempt(account.id, daily)
        page = await self.store.boards.page(daily, account.id, offset=0, limit=1)
        rank = page.me.rank if page.me else None
        _, difficulty = await self.store.dailies.deal(daily)
        return {
            "challenge": daily.challenge,
            "total": page.total,
            "game": game,
            "rank": rank,
            "off_board": off_board(account, ended),
            "difficulty": difficulty,
        }

    async def _attempt(self, player: str, daily: Daily) -> answers.Game | None:
        header = await self.store.dailies.attempt(player, daily)
        return await self._progress(header.id) if header else None

    async def _progress(self, game_id: str) -> answers.Game | None:
        game = await self.find_game(game_id)
        return view.game_view(game, secrecy.PROGRESS, self.clock.now()) if game else None
