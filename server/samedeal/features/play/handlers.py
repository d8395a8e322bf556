"""Requests that go on with one of the caller's games."""

from collections.abc import Awaitable
from dataclasses import dataclass

from samedeal.core.caller import Caller
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.store import log_key
from samedeal.core.hooks import Hooks
from samedeal.core.routes import handles
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


@dataclass(kw_only=True)
class PlayHandlers:
    games: Games
    feeds: GameFeeds
    hooks: Hooks

    @handles()
    def move(self, caller: Caller, request: requests.Move) -> Awaitable[answers.Game]:
        return self._act(caller, request.game, request.seq, request.move)

    @handles()
    def act(self, caller: Caller, request: requests.Act) -> Awaitable[answers.Game]:
        return self._act(caller, request.game, request.seq, request.type)

    @handles(cost=2)
    async def resume(self, caller: Caller, request: requests.Resume) -> answers.Game:
        game = await self.games.own(caller.player, request.game)
        for step in self.hooks.all(lambda feature: feature.on_game_resumed):
            step(caller, game)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def _act(self, caller: Caller, game_id: str, seq: int, event: str) -> answers.Game:
        outbox = caller.outbox
        outbox.acting_on = game_id
        try:
            return await self.feeds.owners_snapshot(
                outbox, await self.games.act(caller.player, game_id, seq, event)
            )
        except Refusal:
            if feed := outbox.feeds.get(log_key(game_id)):
                feed.invalidate()  # it held its pushes back for an answer that now brings no snapshot
            raise
        finally:
            outbox.acting_on = None
