"""A profile, with as much as its viewer may be told."""

import asyncio
import datetime
from collections.abc import Sequence
from dataclasses import replace

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.games.rulings import Rulings
from samedeal.core.games.store import GameStore
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.model import month, view
from samedeal.model.account import Account
from samedeal.model.career import RECENT, Career, DailyTotals, Played
from samedeal.model.daily import Daily, challenge_like
from samedeal.model.history import Attempt
from samedeal.model.secrecy import is_listed, off_board
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class Profiles(Service):
    dailies: Dailies
    duels: DuelResults
    past: PastGames
    players: PlayerStore
    careers: CareerStore
    visibility: Visibility
    clock: Clock
    rulings: Rulings
    game_store: GameStore

    @handles(cost=15)
    async def profile(self, caller: Caller, request: requests.Profile) -> answers.Profile:
        first, player = (request.date or self.clock.today()).replace(day=1), request.player or caller.player
        profile = await self._between(caller.player, player, first, month.last_of_month(first))
        profile["rivals"] = profile["rivals"][:RECENT]
        return profile

    @handles(cost=10)
    async def my_games(self, caller: Caller, request: requests.MyGames) -> answers.MyGames:
        total, games = await self.past.newest_of(caller.player, request.offset, request.limit)
        return {
            "type": "my_games",
            "total": total,
            "offset": request.offset,
            "games": await self._rows(games),
        }

    @handles(cost=2)
    async def bests(self, caller: Caller, request: requests.Bests) -> answers.Bests:
        recent = (await self.careers.get(caller.player)).recent
        bests, run = next(((one.bests, one.run) for one in recent if one.game == request.game), ((), 0))
        return {"type": "bests", "game": request.game, "bests": list(bests), "run": run}

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["profile"] = await self._between(
            caller.player, caller.player, datetime.date.min, datetime.date.max
        )

    async def _between(
        self, viewer: str, player: str, first: datetime.date, last: datetime.date
    ) -> answers.Profile:
        account = await self.players.account(player)
        if not account.exists:
            raise Refusal.of("no_such_player")
        career, today = await self.careers.get(player), self.clock.today()
        # Streaks and ratings follow from boards and ladders, where an unlisted player still appears.
        dailies = (
            career.dailies if viewer == player else DailyTotals() if account.banned else career.public_dailies
        )
        is_private = not is_listed(account, None, viewer)
        shown = Career() if is_private else await self._with_approved_times(player, career)
        attempts = {} if is_private else await self.past.attempts(player, first, last)
        won = DailyTotals().won if is_private else dailies.won
        return {
            "type": "profile",
            "player": view.player_view(account),
            "bot": account.bot,
            "private": is_private,
            "streak": dailies.won.streak(today),
            "best_streak": dailies.won.best_streak,
            "played_streak": await self.dailies.played_streak(player, dailies),
            "ratings": view.ratings_view(career),
            "puzzle_rating": career.puzzle_rating.points if career.puzzle_rating else None,
            "charts": [
                {
                    "challenge": challenge,
                    "points": list(career.charts[challenge]),
                    "races": rating.races,
                    "provisional": rating.provisional,
                }
                for challenge, rating in career.ratings.items()
            ],
            "calendar": [
                _attempt_view(account, daily, attempt)
                for daily, attempt in attempts.items()
                if is_listed(account, attempt.withheld, viewer)
            ],
            "month": month.month_view(
                today if first == datetime.date.min else first,
                won,
                shown.made_up,
                self.clock.now(),
                self.clock.calendar,
            ),
            "trophies": month.trophies(won, shown.made_up),
            "tallies": _tallies(replace(shown, dailies=DailyTotals() if is_private else dailies)),
            "vegas_games": shown.vegas_games,
            "bankroll": shown.bankroll,
            "rivals": await self._rivals(viewer, player, shown),
            "duels": await self.duels.past(viewer, player, shown),
            "recent": await self._recent(viewer, player, shown),
        }

    async def _with_approved_times(self, player: str, career: Career) -> Career:
        """A held win set no best time. It is added here, so that undoing its approval takes it away."""
        approved = await self.rulings.approved_for(player)
        for game in await asyncio.gather(*map(self.game_store.get_past, approved)):
            if game and game.status == "won" and (challenge := challenge_like(game.header.rules)):
                career = career.with_best_time(challenge, game.result.elapsed_ms)
        return career

    async def _rivals(self, viewer: str, player: str, career: Career) -> list[answers.Rival]:
        accounts = await self.players.accounts(career.rivals)
        most_met = sorted(career.rivals.items(), key=lambda rival: (-rival[1].meetings, -rival[1].met_at))
        return [
            {
                "player": view.player_view(accounts[rival]),
                "wins": met.wins,
                "losses": met.losses,
                "ties": met.ties,
            }
            for rival, met in most_met
            if accounts[rival].exists and (viewer == player or is_listed(accounts[rival], None, viewer))
        ]

    async def _recent(self, viewer: str, player: str, career: Career) -> list[answers.Played]:
        listed = await self.visibility.listed(
            viewer, [Mention(player, played.game) for played in career.recent]
        )
        return await self._rows([one for one in career.recent if Mention(player, one.game) in listed])

    async def _rows(self, games: Sequence[Played]) -> list[answers.Played]:
        dates = await self.past.dates_of([played.game for played in games]) if games else {}
        recent: list[answers.Played] = [
            {
                "game": played.game,
                "at": played.at,
                "mode": played.mode,
                "solitaire": played.solitaire,
                "challenge": played.challenge,
                "result": view.result_view(played.result),
            }
            for played in games
        ]
        for game in recent:
            if game["game"] in dates:  # an attempt that was left open ends on the next day
                game["date"] = str(dates[game["game"]])
        return recent


def _attempt_view(account: Account, daily: Daily, attempt: Attempt) -> answers.Attempt:
    return {
        "date": str(daily.date),
        "challenge": daily.challenge,
        "game": attempt.game,
        "result": view.result_view(attempt.result),
        "off_board": off_board(account, attempt),
        "won_on_retry": attempt.won_on_retry,
    }


def _tallies(career: Career) -> list[answers.Tally]:
    return [
        {
            "challenge": challenge,
            "mode": mode,
            "played": tally.played,
            "won": tally.won,
            "best_ms": tally.best_ms,
            "fewest_moves": tally.fewest_moves,
            "longest_run": tally.longest_run,
        }
        for mode, tallies in career.by_mode.items()
        for challenge, tally in tallies.items()
    ]
