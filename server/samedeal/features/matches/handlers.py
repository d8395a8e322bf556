"""Requests about matches."""

from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.routes import handles
from samedeal.features.matches.presence import MatchPresence
from samedeal.features.matches.service import Matches
from samedeal.features.matches.views import MatchViews
from samedeal_protocol import answers, requests


@dataclass(kw_only=True)
class MatchHandlers:
    matches: Matches
    views: MatchViews
    presence: MatchPresence
    feeds: GameFeeds

    @handles(cost=10, is_slow=True)
    async def match_play(self, caller: Caller, request: requests.MatchPlay) -> answers.Game:
        game = await self.matches.play(caller.player, request.challenge, caller.key_of(request))
        await self.presence.begin(caller, game)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    @handles(cost=10)
    async def my_matches(self, caller: Caller, request: requests.Matches) -> answers.Matches:
        return {
            "type": "matches",
            "matches": await self.views.latest(caller.player, request.offset, request.limit),
        }
