"""Where an ended game was lost, and how it could have been won."""

from dataclasses import dataclass

from samedeal.core.games.replay import steps_not_undone
from samedeal.core.games.service import Games
from samedeal.core.solver_pool import SolverPool
from samedeal.core.visibility import Visibility
from samedeal.features.coaching.store import CoachingStore
from samedeal.model import view
from samedeal.model.game import Game
from samedeal.model.secrecy import TABLE
from samedeal.rules.position import Move
from samedeal.solver.verdict import Review
from samedeal_protocol import answers


@dataclass(kw_only=True)
class Reviews:
    store: CoachingStore
    games: Games
    visibility: Visibility
    solver: SolverPool

    async def review(self, player: str, game_id: str) -> answers.Review:
        game = await self.games.own(player, game_id)
        await self.visibility.check_is_over(game)
        steps = await steps_not_undone(game)
        found = Review(True) if game.status == "won" else await self.store.review(game_id)
        if found is None:
            moves, unseen = [move for _, move in steps], [before.unseen for before, _ in steps]
            start = game.header.deal.position(game.header.rules)
            found = await self.solver.run(player, "review", game.header.rules, start, moves, unseen)
            await self.store.keep_review(game_id, found)
        fork = steps[found.lost_at - 1][0] if found.lost_at else game
        line = found.line if (await self.visibility.sight(game, player)).seed else None
        return {
            "type": "review",
            "game": game_id,
            "winnable": found.winnable,
            "lost_at": found.lost_at,
            "certain": found.certain,
            "instead": " ".join(line) if line and found.lost_at else None,
            "lost_by": steps[found.lost_at - 1][1] if found.lost_at else None,
            "blind_move": found.blind_move,
            "blind_agrees": found.blind_agrees,
            "seq": fork.seq,
            "moves": fork.moves,
            "frames": _frames(fork, line or []),
        }


def _frames(fork: Game, line: list[Move]) -> list[answers.Frame]:
    frames, before = [], fork._replace(status="playing")
    for move in line:
        after = before.after(move, before.last_at)
        frames.append(view.frame_view(after, move, before, TABLE))
        before = after
    return frames
