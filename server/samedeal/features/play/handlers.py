"""Requests that go on with one of the caller's games."""

from collections.abc import Awaitable

from samedeal.core.caller import Caller
from samedeal.core.games.contests import Contests
from samedeal.core.games.feed import GameFeeds
from samedeal.core.games.service import Games
from samedeal.core.games.store import log_key
from samedeal.core.routes import handles
from samedeal.core.wiring import Service
from samedeal.model.lag import Delay
from samedeal.settings import Settings
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class PlayHandlers(Service):
    games: Games
    feeds: GameFeeds
    contests: Contests
    settings: Settings

    @handles()
    def move(self, caller: Caller, request: requests.Move) -> Awaitable[answers.Game]:
        return self._act(caller, request, request.move)

    @handles()
    def act(self, caller: Caller, request: requests.Act) -> Awaitable[answers.Game]:
        return self._act(caller, request, request.type)

    @handles(cost=2)
    async def resume(self, caller: Caller, request: requests.Resume) -> answers.Game:
        game = await self.games.own(caller.player, request.game)
        if not game.ended:
            self.contests.of(game.header).on_resumed(caller, game)
        return await self.feeds.owners_snapshot(caller.outbox, game)

    async def _act(self, caller: Caller, request: requests.GameEvent, event: str) -> answers.Game:
        outbox, game_id, seq = caller.outbox, request.game, request.seq
        waited_ms = min(caller.line.waited_ms(game_id, seq), self.settings.most_refund_ms)
        delay = Delay(waited_ms, request.offline_ms) if waited_ms or request.offline_ms else None
        outbox.acting_on = game_id
        try:
            game = await self.games.act(caller.player, game_id, seq, event, delay)
            caller.line.note_answer(game_id, game.seq)
            return await self.feeds.owners_snapshot(outbox, game)
        except Refusal:
            if feed := outbox.feeds.get(log_key(game_id)):
                feed.invalidate()  # it held its pushes back for an answer that now brings no snapshot
            raise
        finally:
            outbox.acting_on = None
