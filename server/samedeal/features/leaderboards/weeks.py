"""Weekly standings. They are worked out from the seven boards, so a hidden result leaves no trace in them."""

import datetime
from itertools import islice

from cachetools import TTLCache

from samedeal.core.caller import Caller
from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.features.leaderboards.store import BoardStore, Row
from samedeal.model import view, week
from samedeal.model.club import Club
from samedeal.model.daily import Daily
from samedeal.model.week import Standing
from samedeal.store.shared_tasks import SharedTasks
from samedeal_protocol import answers, requests
from samedeal_protocol.fields import ChallengeName

_WORTH_CACHING = 200  # players
_CACHED_MS = 10_000


_Table = dict[str, Standing]
"""By player, in the order of rank."""


class Weeks(Service):
    store: BoardStore
    clubs: Clubs
    players: PlayerStore
    clock: Clock

    def __post_init__(self) -> None:
        self._cache = TTLCache[Daily, _Table, int](maxsize=32, ttl=_CACHED_MS, timer=self.clock.steady)
        self._computing = SharedTasks[Daily, _Table]()

    @handles(cost=15)
    async def standings(self, caller: Caller, request: requests.Standings) -> answers.Standings:
        viewer = caller.player
        dates = week.dates_of_week(self.clock.not_ahead(request.date))
        if request.club:
            table = await self.of_club(
                request.challenge, dates, await self.clubs.readable(viewer, request.club)
            )
        else:
            table = await self._of_everyone(request.challenge, dates)
        rows = list(islice(table.values(), request.offset, request.offset + request.limit))
        me = table.get(viewer)
        accounts = await self.players.accounts([viewer, *(row.player for row in rows)])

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

    async def of_club(self, challenge: ChallengeName, dates: list[datetime.date], club: Club) -> _Table:
        members = await self.clubs.members_on(club, dates[-1])
        return _table([_places(await self.store.among(Daily(challenge, date), members)) for date in dates])

    async def _of_everyone(self, challenge: ChallengeName, dates: list[datetime.date]) -> _Table:
        monday = Daily(challenge, dates[0])
        return self._cache.get(monday) or await self._computing.run(
            monday, lambda: self._compute(monday, dates)
        )

    async def _compute(self, monday: Daily, dates: list[datetime.date]) -> _Table:
        dailies = [Daily(monday.challenge, date) for date in dates]
        table = _table([_places(await self.store.top(daily, week.SCORING_PLACES)) for daily in dailies])
        if len(table) >= _WORTH_CACHING:
            self._cache[monday] = table
        return table


def _places(rows: list[Row]) -> dict[str, int]:
    return {row.player: row.rank for row in rows}


def _table(places_by_day: list[dict[str, int]]) -> _Table:
    return {row.player: row for row in week.standings(places_by_day)}
