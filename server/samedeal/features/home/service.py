"""Gathers a player's day from the other features. Asking starts no clock and sends no card."""

import asyncio
import datetime
from collections.abc import Collection

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.games.service import Games
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.clubs.service import Clubs
from samedeal.features.dailies.service import Dailies
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.matches.service import Matches
from samedeal.features.matches.views import MatchViews
from samedeal.features.practice.service import Practice
from samedeal.features.races.seats import Seats
from samedeal.features.races.views import RaceViews
from samedeal.features.seasons.reactions import Reactions
from samedeal.features.seasons.service import Seasons
from samedeal.model import secrecy, view
from samedeal.model.account import Account
from samedeal.model.calendar import ONE_DAY
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.model.history import Attempt
from samedeal.model.month import month_view
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName

GAMES_SHOWN = 12
_REACTIONS_SHOWN = 3
_BEST_AMONG = 10
"""How far down a board to look, past those who stay out of sight."""


class Home(Service):
    practice: Practice
    dailies: Dailies
    boards: BoardStore
    seats: Seats
    race_views: RaceViews
    seasons: Seasons
    credentials: CredentialStore
    duels: DuelResults
    matches: Matches
    match_views: MatchViews
    visibility: Visibility
    games: Games
    players: PlayerStore
    careers: CareerStore
    clock: Clock
    past_games: PastGames
    reactions: Reactions
    clubs: Clubs
    daily_seeds: DailySeedStore

    @handles(cost=10)
    async def home(self, caller: Caller, request: requests.Home) -> answers.Home:
        player, now, calendar = caller.player, self.clock.now(), self.clock.calendar
        today = calendar.date_at(now)
        dailies = [Daily(challenge, today) for challenge in CHALLENGES]
        yesterdays = [Daily(challenge, today - ONE_DAY) for challenge in CHALLENGES]
        still_open = [daily for daily in yesterdays if now < calendar.close_of(daily.date)]
        attempts = await asyncio.gather(*(self.dailies.under_way(player, daily) for daily in still_open))
        games = [
            *attempts,
            *await self.matches.in_play(player),
            *await self.practice.in_progress(player, GAMES_SHOWN),
        ]
        races = [state for state in await self.seats.unfinished(player) if not state.race.is_matching]
        account, career = await self.players.account(player), await self.careers.get(player)
        history = await self.past_games.attempts(player, today - ONE_DAY, today)
        last_played_at = max((played.at for played in career.recent), default=0)
        todays = await asyncio.gather(*(self._today(account, daily, history.get(daily)) for daily in dailies))
        reactions = await self.reactions.on([attempt.game for attempt in history.values()])
        return {
            "type": "home",
            "date": str(today),
            "next_at": calendar.end_of(today),
            "dailies": todays,
            "featured": _featured(todays, today),
            "month": month_view(today, career.dailies.won, career.made_up),
            "is_safe": await self.credentials.has_way_back(player),
            "reactions": reactions[:_REACTIONS_SHOWN],
            "games": [self._progress(game) for game in games if game and not game.ended],
            "races": [await self.race_views.snapshot(state, player) for state in races],
            "streak": career.dailies.won.streak(today),
            "played_streak": await self.dailies.played_streak(player, career.dailies),
            "ratings": view.ratings_view(career),
            "provisional": [challenge for challenge, rating in career.ratings.items() if rating.provisional],
            "clubs": await self.clubs.summaries(player),
            "played_today": await self.seasons.played_today(player),
            "duels": await self.duels.past(player, player, career),
            "matches": await self.match_views.news(player, last_played_at),
            "waiting_matches": await self.match_views.waiting(player),
            "yesterday": [] if still_open else await self._best_games(player, yesterdays, history),
        }

    async def _best_games(
        self, player: str, dailies: list[Daily], played: Collection[Daily]
    ) -> list[answers.BestGame]:
        """Of those that the player took part in, or else of the one that most did."""
        shown = [daily for daily in dailies if daily in played]
        if not shown:
            totals = dict(zip(dailies, await asyncio.gather(*map(self.boards.total, dailies)), strict=True))
            shown = [max(dailies, key=totals.__getitem__)]
        tops = [(await self.boards.page(daily, player, 0, _BEST_AMONG)).rows for daily in shown]
        mentions = {row: Mention(row.player, row.game) for rows in tops for row in rows}
        listed = await self.visibility.listed(player, mentions.values())
        best = [next((row for row in rows if mentions[row] in listed), None) for rows in tops]
        accounts = await self.players.accounts(row.player for row in best if row)
        return [
            {
                "challenge": daily.challenge,
                "date": str(daily.date),
                "game": row.game,
                "player": view.player_view(accounts[row.player]),
                "result": view.result_view(row.result),
            }
            for daily, row in zip(shown, best, strict=True)
            if row
        ]

    async def _today(self, account: Account, daily: Daily, ended: Attempt | None) -> answers.Today:
        game = await (self.games.find(ended.game) if ended else self.dailies.under_way(account.id, daily))
        page = await self.boards.page(daily, account.id, offset=0, limit=1)
        seed, difficulty = await self.daily_seeds.get(daily)
        return {
            "challenge": daily.challenge,
            "total": page.total,
            "game": self._progress(game) if game else None,
            "rank": page.me.rank if page.me else None,
            "off_board": secrecy.off_board(account, ended),
            "difficulty": difficulty,
            "ready": seed is not None,
        }

    def _progress(self, game: Game) -> answers.Game:
        return view.game_view(game, secrecy.PROGRESS, self.clock.now())


def _featured(dailies: list[answers.Today], date: datetime.date) -> ChallengeName | None:
    def order(daily: answers.Today) -> tuple[bool, bool, int]:
        difficulty = daily["difficulty"] or Daily(daily["challenge"], date).difficulty
        return daily["game"] is None, not daily["ready"], difficulty

    to_play = [daily for daily in dailies if not daily["game"] or daily["game"]["status"] == "playing"]
    return min(to_play, key=order)["challenge"] if to_play else None
