"""What the solver tells a player: a hint during practice, and a review after any game."""

from hashlib import sha256

from samedeal.model import log, view
from samedeal.model.game import Game
from samedeal.model.reasons import reason
from samedeal.model.secrecy import TABLE
from samedeal.rules.position import Move, Position
from samedeal.services.base import Service
from samedeal.services.play import Play, Stale
from samedeal.services.solver_pool import SolverPool
from samedeal.services.viewing import Viewing
from samedeal.solver.verdict import Review
from samedeal.store.games import steps_not_undone
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Strength


class Advice(Service):
    def __init__(self, play: Play, viewing: Viewing, solver: SolverPool) -> None:
        super().__init__(play)
        self._play = play
        self._viewing = viewing
        self._solver = solver

    async def hint(self, player: str, game_id: str, seq: int) -> answers.Hint:
        game = await self._play.resume(player, game_id)
        rules, position = game.header.rules, game.position
        if not game.header.is_practice:
            raise Refusal("not_allowed", "Hints are for practice games only.")
        if game.header.ghost:
            raise Refusal("not_allowed", "There are no hints against a ghost.")
        if refusal := game.refusal(seq, log.RESIGN):
            raise Stale(refusal, game) if refusal.code == "stale" else refusal
        is_stuck = rules.stuck(position, rules.legal(position), game.unseen, game.result.home)
        plan = {} if is_stuck else await self.plan(game, "hard")
        await self.store.games.mark_hinted(game)
        move = plan.get(fingerprint(position))
        if move is None:
            return {
                "type": "hint",
                "game": game_id,
                "seq": seq,
                "move": None,
                "reason": "no move can help now",
            }
        is_last = fingerprint(rules.after(position, move)) not in plan
        why = reason(rules, position, move, is_last)
        return {"type": "hint", "game": game_id, "seq": seq, "move": move, "reason": why}

    async def plan(self, game: Game, strength: Strength) -> dict[str, Move]:
        """The blind player's moves, by position. A plan is kept and followed to its end, so it cannot
        dither."""
        header, position = game.header, game.position
        plan = await self.store.notes.plan(header.id)
        if fingerprint(position) in plan:
            return plan
        whim = 0 if header.is_practice else int.from_bytes(sha256(header.id.encode()).digest()[:2])
        plan = {}
        for move in await self._solver.run(
            header.owner, "plan", header.rules, position, game.unseen, strength, whim
        ):
            plan[fingerprint(position)] = move
            position = header.rules.after(position, move)
        await self.store.notes.keep_plan(header.id, plan)
        return plan

    async def review(self, player: str, game_id: str) -> answers.Review:
        game = await self._play.resume(player, game_id)
        if not game.ended:
            raise Refusal("not_allowed", "A game can be reviewed once it has ended.")
        if await self.is_race_running(game):
            raise Refusal("not_allowed", "A game can be reviewed once its race is over.")

        steps = await steps_not_undone(game)
        found = Review(True) if game.status == "won" else await self.store.notes.review(game_id)
        if found is None:
            moves, unseen = [move for _, move in steps], [before.unseen for before, _ in steps]
            start = game.header.deal.position(game.header.rules)
            found = await self._solver.run(player, "review", game.header.rules, start, moves, unseen)
            await self.store.notes.keep_review(game_id, found)

        fork = steps[found.lost_at - 1][0] if found.lost_at else game
        line = found.line if (await self._viewing.sight(game, player)).seed else None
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


def fingerprint(position: Position) -> str:
    return sha256(repr((position.piles, position.down, position.turnovers)).encode()).hexdigest()[:12]
