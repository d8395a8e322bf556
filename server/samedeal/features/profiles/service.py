"""A profile, with as much as its viewer may be told."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.store import PlayerStore
from samedeal.core.visibility import Mention, Visibility
from samedeal.features.dailies.service import Dailies
from samedeal.features.ghosts.results import DuelResults
from samedeal.model import view
from samedeal.model.account import Account
from samedeal.model.career import RECENT, Career, Tally
from samedeal.model.daily import Daily
from samedeal.model.history import Attempt, streaks
from samedeal.model.secrecy import is_listed, off_board
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import ChallengeName, Mode


@dataclass(kw_only=True)
class Profiles:
    dailies: Dailies
    duels: DuelResults
    players: PlayerStore
    careers: CareerStore
    visibility: Visibility
    clock: Clock

    async def of(self, viewer: str, player: str, date: datetime.date | None) -> answers.Profile:
        """With the calendar of the month that `date` is in."""
        month = str(date or self.clock.today())[:7]
        profile = await self.whole(viewer, player)
        profile["calendar"] = [day for day in profile["calendar"] if day["date"][:7] == month]
        profile["rivals"] = profile["rivals"][:RECENT]
        return profile

    async def export(self, caller: Caller, data: answers.MyData) -> None:
        data["profile"] = await self.whole(caller.player, caller.player)

    async def whole(self, viewer: str, player: str) -> answers.Profile:
        account = await self.players.account(player)
        if not account.exists:
            raise Refusal.of("no_such_player")
        career, history = await self.careers.get(player), await self.dailies.history.of(player)
        # Streaks and ratings follow from boards and ladders, where an unlisted player still appears.
        on_boards = {
            daily: one
            for daily, one in history.items()
            if is_listed(account, one.withheld, viewer, by_choice=True)
        }
        streak = streaks(on_boards, self.clock.today())
        is_private = not is_listed(account, None, viewer)
        shown, attempts = (Career(), {}) if is_private else (career, on_boards)
        retried = await self.dailies.history.won_on_retry(player)
        return {
            "type": "profile",
            "player": view.player_view(account),
            "bot": account.bot,
            "private": is_private,
            "streak": streak.current,
            "best_streak": streak.best,
            "played_streak": await self.dailies.played_streak(player, on_boards),
            "ratings": view.ratings_view(career),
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
                _attempt_view(account, daily, attempt, daily in retried)
                for daily, attempt in attempts.items()
            ],
            "tallies": _tallies(shown, attempts),
            "vegas_games": shown.vegas_games,
            "bankroll": shown.bankroll,
            "rivals": await self._rivals(viewer, player, shown),
            "duels": await self.duels.past(viewer, player, shown),
            "recent": await self._recent(viewer, player, shown, attempts),
        }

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

    async def _recent(
        self, viewer: str, player: str, career: Career, history: Mapping[Daily, Attempt]
    ) -> list[answers.Played]:
        listed = await self.visibility.listed(
            viewer, [Mention(player, played.game) for played in career.recent]
        )
        dates = {attempt.game: str(daily.date) for daily, attempt in history.items()}
        recent: list[answers.Played] = [
            {
                "game": played.game,
                "at": played.at,
                "mode": played.mode,
                "solitaire": played.solitaire,
                "challenge": played.challenge,
                "result": view.result_view(played.result),
            }
            for played in career.recent
            if Mention(player, played.game) in listed
        ]
        for game in recent:
            if game["game"] in dates:  # an attempt that was left open ends on the next day
                game["date"] = dates[game["game"]]
        return recent


def _attempt_view(account: Account, daily: Daily, attempt: Attempt, won_on_retry: bool) -> answers.Attempt:
    return {
        "date": str(daily.date),
        "challenge": daily.challenge,
        "game": attempt.game,
        "result": view.result_view(attempt.result),
        "off_board": off_board(account, attempt),
        "won_on_retry": won_on_retry,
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
