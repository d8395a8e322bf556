"""A player over time."""

import datetime
from collections.abc import Mapping

from samedeal.model import view
from samedeal.model.account import Account
from samedeal.model.career import RECENT, Career, Tally
from samedeal.model.daily import Daily, date_at
from samedeal.model.history import Attempt, streaks
from samedeal.services.base import Service
from samedeal.services.listing import off_board
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName, Mode


class Profiles(Service):
    async def of(self, viewer: str, player: str, date: datetime.date | None) -> answers.Profile:
        """With the calendar of the month that `date` is in."""
        month = str(date or date_at(self.clock.now()))[:7]
        profile = await self.whole(viewer, player)
        profile["calendar"] = [day for day in profile["calendar"] if day["date"][:7] == month]
        profile["rivals"] = profile["rivals"][:RECENT]
        return profile

    async def whole(self, viewer: str, player: str) -> answers.Profile:
        account = await self.store.players.account(player)
        if not account.exists:
            raise Refusal("not_found", "There is no such player.")
        career, history = await self.store.careers.get(player), await self.store.histories.of(player)
        is_me = viewer == player
        if not is_me:  # why a result is off the board is between its player and the operator
            history = {
                daily: one for daily, one in history.items() if off_board(account, one) in (None, "bot")
            }
        streak = streaks(history, date_at(self.clock.now()))
        shows_games = is_me or account.is_on_show
        return {
            "type": "profile",
            "player": view.player_view(account),
            "bot": account.bot,
            "streak": streak.current,
            "best_streak": streak.best,
            "ratings": ratings_view(career),
            "charts": [
                {
                    "challenge": challenge,
                    "points": list(career.charts[challenge]),
                    "races": rating.races,
                    "provisional": rating.provisional,
                }
                for challenge, rating in career.ratings.items()
            ],
            "calendar": [_attempt_view(account, daily, attempt) for daily, attempt in history.items()],
            "tallies": _tallies(career, history),
            "vegas_games": career.vegas_games,
            "bankroll": career.bankroll,
            "rivals": await self._rivals(career),
            "duels": await self.duels(career) if shows_games else [],
            "recent": _recent(career) if shows_games else [],
        }

    async def duels(self, career: Career) -> list[answers.PastDuel]:
        accounts = await self.store.players.accounts(duel.rival for duel in career.duels)
        return [
            {
                "ghost": duel.ghost,
                "rival": view.player_view(accounts[duel.rival]),
                "outcome": duel.outcome,
                "as_ghost": duel.as_ghost,
                "at": duel.at,
            }
            for duel in career.duels
        ]

    async def _rivals(self, career: Career) -> list[answers.Rival]:
        accounts = await self.store.players.accounts(career.rivals)
        most_met = sorted(career.rivals.items(), key=lambda rival: (-rival[1].meetings, -rival[1].met_at))
        return [
            {
                "player": view.player_view(accounts[rival]),
                "wins": met.wins,
                "losses": met.losses,
                "ties": met.ties,
            }
            for rival, met in most_met
            if accounts[rival].exists
        ]


def ratings_view(career: Career) -> dict[str, int]:
    return {challenge: rating.points for challenge, rating in career.ratings.items()}


def _attempt_view(account: Account, daily: Daily, attempt: Attempt) -> answers.Attempt:
    return {
        "date": str(daily.date),
        "challenge": daily.challenge,
        "game": attempt.game,
        "result": view.result_view(attempt.result),
        "off_board": off_board(account, attempt),
    }


def _tallies(career: Career, history: Mapping[Daily, Attempt]) -> list[answers.Tally]:
    dailies: dict[ChallengeName, Tally] = {}
    for (challenge, _), attempt in history.items():
        if attempt.withheld != "hidden":
            timed = attempt.withheld != "too_fast"
            dailies[challenge] = dailies.get(challenge, Tally()).after(attempt.result, timed)
    modes: dict[Mode, dict[ChallengeName, Tally]] = {"daily": dailies, **career.tallies}
    return [
        {
            "challenge": challenge,
            "mode": mode,
            "played": tally.played,
            "won": tally.won,
            "best_ms": tally.best_ms,
        }
        for mode, tallies in modes.items()
        for challenge, tally in tallies.items()
    ]


def _recent(career: Career) -> list[answers.Played]:
    return [
        {
            "game": played.game,
            "at": played.at,
            "mode": played.mode,
            "solitaire": played.solitaire,
            "challenge": played.challenge,
            "result": view.result_view(played.result),
        }
        for played in career.recent
    ]
