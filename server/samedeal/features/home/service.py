"""Gathers a player's day from the other features. Asking starts no clock and sends no card."""

import asyncio
from collections import Counter
from collections.abc import Collection, Mapping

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
from samedeal.model.career import Career
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.model.game import Game
from samedeal.model.history import Attempt
from samedeal.model.month import month_view
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName

GAMES_SHOWN = 12
_REACTIONS_SHOWN = 3
_USUAL_FOR = 14 * ONE_DAY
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
        lately = await self.past_games.attempts(player, today - _USUAL_FOR, today)
        history = {daily: attempt for daily, attempt in lately.items() if daily.date >= today - ONE_DAY}
        last_played_at = max((played.at for played in career.recent), default=0)
        todays = await asyncio.gather(*(self._today(account, daily, lately) for daily in dailies))
        reactions = await self.reactions.on([attempt.game for attempt in history.values()])
        liked = _most_played_first(career)
        return {
            "type": "home",
            "date": str(today),
            "next_at": calendar.end_of(today),
            "dailies": todays,
            "featured": _featured(todays, liked),
            "favourite": liked[0],
            "month": month_view(today, career.dailies.won, career.made_up, now, calendar),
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
            "yesterdays_loss": None if still_open else _loss(yesterdays, history, liked),
            "days_played": career.dailies.played.total,
            "is_new": not (career.recent or career.tallies or career.dailies.tallies),
        }

    async def _best_games(
        self, player: str, dailies: list[Daily], played: Collection[Daily]
    ) -> list[answers.BestGame]:
        """Of those that the player took part in, or else of one that was won. Wins come first."""
        mine = [daily for daily in dailies if daily in played]
        pages = {daily: await self.boards.page(daily, player, 0, _BEST_AMONG) for daily in mine or dailies}
        mentions = {row: Mention(row.player, row.game) for page in pages.values() for row in page.rows}
        listed = await self.visibility.listed(player, mentions.values())
        best = [
            (daily, row)
            for daily, page in pages.items()
            if (row := next((row for row in page.rows if mentions[row] in listed), None))
        ]
        best.sort(key=lambda one: (not one[1].result.won, -pages[one[0]].total))
        accounts = await self.players.accounts(row.player for _, row in best)
        return [
            {
                "challenge": daily.challenge,
                "date": str(daily.date),
                "game": row.game,
                "player": view.player_view(accounts[row.player]),
                "result": view.result_view(row.result),
            }
            for daily, row in (best if mine else best[:1])
        ]

    async def _today(self, account: Account, daily: Daily, lately: Mapping[Daily, Attempt]) -> answers.Today:
        ended = lately.get(daily)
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
            "is_usual": game is not None or any(one.challenge == daily.challenge for one in lately),
            "came_back": bool(ended and ended.came_back),
        }

    def _progress(self, game: Game) -> answers.Game:
        return view.game_view(game, secrecy.PROGRESS, self.clock.now())


def _most_played_first(career: Career) -> list[ChallengeName]:
    """By how much they play its game, then that challenge, and then by the list of games."""
    played = {name: career.records(name).played for name in CHALLENGES}
    of_game = Counter[str]()
    for name, rules in CHALLENGES.items():
        of_game[rules.game] += played[name]
    return sorted(CHALLENGES, key=lambda name: (-of_game[CHALLENGES[name].game], -played[name]))


def _featured(dailies: list[answers.Today], liked: list[ChallengeName]) -> ChallengeName | None:
    """One that is under way comes before one that has not begun."""
    to_play = [daily for daily in dailies if not daily["game"] or daily["game"]["status"] == "playing"]
    best = min(to_play, key=lambda one: (one["game"] is None, liked.index(one["challenge"])), default=None)
    return best["challenge"] if best else None


def _loss(
    dailies: list[Daily], attempts: Mapping[Daily, Attempt], liked: list[ChallengeName]
) -> answers.Loss | None:
    for daily in sorted(dailies, key=lambda one: liked.index(one.challenge)):
        if (
            (attempt := attempts.get(daily))
            and attempt.has_moved
            and not (attempt.result.won or attempt.came_back)
        ):
            return {"challenge": daily.challenge, "game": attempt.game}
    return None
