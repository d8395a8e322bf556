"""Weekly standings. They are worked out from the seven boards, so a hidden result leaves no trace in them."""

import asyncio
import datetime
from collections.abc import Sequence

from samedeal.model import view, week
from samedeal.model.daily import Daily
from samedeal.model.week import Standing
from samedeal.services.base import Service
from samedeal.services.boards import Boards
from samedeal.services.clubs import Clubs
from samedeal.services.recent import Recent
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName

_WORTH_CACHING = 200  # players
_CACHED_MS = 10_000


class Standings(Service):
    def __init__(self, boards: Boards, clubs: Clubs) -> None:
        super().__init__(boards)
        self._boards = boards
        self._clubs = clubs
        self._recent = Recent[list[Standing]](self.clock, _CACHED_MS)

    async def page(self, viewer: str, request: requests.Standings) -> answers.Standings:
        dates = week.dates_of_week(self._boards.daily(request.challenge, request.date).date)
        if request.club:
            table = await self._of_club(
                request.challenge, dates, await self._clubs.members(viewer, request.club)
            )
        else:
            table = await self._of_everyone(request.challenge, dates)
        rows = table[request.offset : request.offset + request.limit]
        me = next((row for row in table if row.player == viewer), None)
        accounts = await self.store.players.accounts([viewer, *(row.player for row in rows)])

        def entry(row: Standing) -> answers.Standing:
            player = view.player_view(accounts[row.player])
            return {
                "rank": row.rank,
                "player": player,
                "points": row.points,
                "days": row.days,
                "dropped": row.dropped,
            }

        return {
            "type": "standings",
            "challenge": request.challenge,
            "monday": str(dates[0]),
            "total": len(table),
            "offset": request.offset,
            "entries": [entry(row) for row in rows],
            "me": entry(me) if me else None,
        }

    async def _of_club(
        self, challenge: ChallengeName, dates: list[datetime.date], members: Sequence[str]
    ) -> list[Standing]:
        days = await asyncio.gather(
            *(self.store.boards.among(Daily(challenge, date), members) for date in dates)
        )
        return week.standings([{row.player: row.rank for row in rows} for rows in days])

    async def _of_everyone(self, challenge: ChallengeName, dates: list[datetime.date]) -> list[Standing]:
        if table := self._recent.get((challenge, dates[0])):
            return table
        table = week.standings(
            [await self.store.boards.best(Daily(challenge, date), week.SCORING_PLACES) for date in dates]
        )
        if len(table) >= _WORTH_CACHING:
            self._recent.put((challenge, dates[0]), table)
        return table
