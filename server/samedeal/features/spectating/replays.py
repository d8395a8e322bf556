"""An ended game, frame by frame or as a record to verify."""

from samedeal.core.caller import Caller
from samedeal.core.games.replay import replayed
from samedeal.core.games.service import Games
from samedeal.core.routes import handles
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.proof import record_of
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal

FRAMES_PER_PAGE = 500


class Replays(Service):
    games: Games
    visibility: Visibility

    @handles(cost=10)
    async def export(self, caller: Caller, request: requests.Export) -> answers.Export:
        game = await self._ended(request.game)
        if not (await self.visibility.sight(game, caller.player)).seed:
            raise Refusal.of("seed_is_secret")
        return {"type": "export", "record": record_of(game)}

    @handles(cost=20)
    async def replay(self, caller: Caller, request: requests.Replay) -> answers.Replay:
        game = await self._ended(request.game)
        sight = await self.visibility.sight(game, caller.player)
        before = Game.dealt(game.header)
        frames = [view.frame_view(before, None, None, sight)] if request.offset == 0 else []
        async for event, step in replayed(before, game.log):
            if step.seq >= request.offset:
                frames.append(view.frame_view(step, event, before if frames else None, sight))
            if len(frames) == FRAMES_PER_PAGE:
                break
            before = step
        return {"type": "replay", "game": request.game, "total": game.seq + 1, "frames": frames}

    async def _ended(self, game_id: str) -> Game:
        game = await self.games.get(game_id)
        if not game.ended:
            raise Refusal.of("game_not_ended")
        return game
