"""Requests for a board or a week, and watching a board."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.feeds.feed import Follower
from samedeal.core.feeds.hub import Hub
from samedeal.core.routes import handles
from samedeal.features.leaderboards.boards import Boards
from samedeal.features.leaderboards.feed import BoardFeed
from samedeal.features.leaderboards.store import BoardStore, board_key
from samedeal.features.leaderboards.weeks import Weeks
from samedeal.model.daily import Daily
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class LeaderboardHandlers:
    boards: Boards
    weeks: Weeks
    store: BoardStore
    hub: Hub

    @handles(cost=5)
    async def leaderboard(self, caller: Caller, request: requests.Leaderboard) -> answers.Leaderboard:
        return await self.boards.page(caller.player, request)

    @handles(cost=15)
    async def standings(self, caller: Caller, request: requests.Standings) -> answers.Standings:
        return await self.weeks.page(caller.player, request)

    def channel(self, request: requests.Watch) -> str:
        return board_key(self._daily(request))

    async def watch(self, caller: Caller, request: requests.Watch) -> answers.Ok:
        self.hub.check_may_watch(caller.outbox, self.channel(request))
        self.follow(caller.outbox, self._daily(request)).invalidate()
        return {"type": "ok"}

    def follow(self, follower: Follower, daily: Daily) -> BoardFeed:
        return self.hub.follow(
            follower, board_key(daily), True, lambda: BoardFeed(self.hub, daily, self.store)
        )

    def _daily(self, request: requests.Watch) -> Daily:
        assert request.challenge is not None
        return self.boards.daily(request.challenge, request.date)
