"""Hints, and the blind player's plans that hints and bots follow."""

from dataclasses import dataclass
from hashlib import sha256

from samedeal.core.games.service import Games, with_game
from samedeal.core.solver_pool import SolverPool
from samedeal.features.coaching.store import CoachingStore
from samedeal.model import log
from samedeal.model.game import Game
from samedeal.model.reasons import reason
from samedeal.rules.position import Move, Position
from samedeal_protocol import answers
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Strength


def fingerprint(position: Position) -> str:
    return sha256(repr((position.piles, position.down, position.turnovers)).encode()).hexdigest()[:12]


@dataclass(kw_only=True)
class Hints:
    store: CoachingStore
    games: Games
    solver: SolverPool

    async def hint(self, player: str, game_id: str, seq: int) -> answers.Hint:
        game = await self.games.own(player, game_id)
        rules, position = game.header.rules, game.position
        if game.header.kind == "duel":
            raise Refusal.of("no_hints_in_duel")
        if game.header.kind != "practice":
            raise Refusal.of("hints_in_practice_only")
        if refusal := game.refusal(seq, log.RESIGN):
            raise with_game(refusal, game)
        is_stuck = rules.stuck(position, rules.legal(position), game.unseen, game.result.home)
        plan = {} if is_stuck else await self.plan(game, "hard")
        await self.games.store.mark_hinted(game)
        move = plan.get(fingerprint(position))
        if move is None:
            why = "no move can help now"
        else:
            why = reason(rules, position, move, fingerprint(rules.after(position, move)) not in plan)
        return {"type": "hint", "game": game_id, "seq": seq, "move": move, "reason": why}

    async def plan(self, game: Game, strength: Strength, queue: str | None = None) -> dict[str, Move]:
        """The blind player's moves, by position. A plan is followed to its end, so it cannot loop.

        The solver's turn is taken from `queue`, which by default is the game's owner.
        """
        header, position = game.header, game.position
        plan = await self.store.plan(header.id)
        if fingerprint(position) in plan:
            return plan
        variation = int.from_bytes(sha256(header.id.encode()).digest()[:2]) if header.bot else 0
        plan = {}
        for move in await self.solver.run(
            queue or header.owner,
            "plan",
            header.rules,
            position,
            game.unseen,
            strength,
            variation,
            is_hint=not header.bot,
        ):
            plan[fingerprint(position)] = move
            position = header.rules.after(position, move)
        await self.store.keep_plan(header.id, plan)
        return plan
