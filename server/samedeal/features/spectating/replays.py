"""An ended game, frame by frame or as a record to verify."""

from dataclasses import dataclass

from samedeal.core.games.replay import replayed
from samedeal.core.games.service import Games
from samedeal.core.visibility import Visibility
from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.proof import record_of
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal

FRAMES_PER_PAGE = 500


@dataclass(kw_only=True)
class Replays:
    games: Games
    visibility: Visibility

    async def export(self, viewer: str, game_id: str) -> answers.Export:
        game = await self._ended(game_id)
        if not (await self.visibility.sight(game, viewer)).seed:
            raise Refusal.of("seed_is_secret")
        return {"type": "export", "record": record_of(game)}

    async def replay(self, viewer: str, game_id: str, offset: int) -> answers.Replay:
        game = await self._ended(game_id)
        sight = await self.visibility.sight(game, viewer)
        before = Game.dealt(game.header)
        frames = [view.frame_view(before, None, None, sight)] if offset == 0 else []
        async for event, step in replayed(before, game.log):
            if step.seq >= offset:
                frames.append(view.frame_view(step, event, before if frames else None, sight))
            if len(frames) == FRAMES_PER_PAGE:
                break
            before = step
        return {"type": "replay", "game": game_id, "total": game.seq + 1, "frames": frames}

    async def _ended(self, game_id: str) -> Game:
        game = await self.games.get(game_id)
        if not game.ended:
            raise Refusal.of("game_not_ended")
        return game
