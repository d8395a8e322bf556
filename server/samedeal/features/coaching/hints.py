"""Hints, and the blind player's plans that hints and bots follow."""

from hashlib import sha256

from samedeal.core.caller import Caller
from samedeal.core.games.contests import Contests
from samedeal.core.games.service import Games, with_game
from samedeal.core.games.store import GameStore
from samedeal.core.routes import handles
from samedeal.core.solver_pool import SolverPool
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.store import CoachingStore
from samedeal.language.sentences import worded
from samedeal.model import log
from samedeal.model.chosen_deals import check_has_solver
from samedeal.model.game import Game
from samedeal.rules.advice import advice_of, say
from samedeal.rules.position import Move, Position, is_draw
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal
from samedeal_protocol.fields import Strength


def fingerprint(position: Position) -> str:
    return sha256(repr((position.piles, position.down, position.turnovers)).encode()).hexdigest()[:12]


def gist(game: Game, position: Position, move: Move) -> str:
    """A move on a deal, whatever else has been played. A draw is the same only from the same position."""
    if is_draw(move):
        return fingerprint(position)
    rules = game.header.rules
    play, start = advice_of(rules).play(position, move), game.header.deal.position(rules)
    return f"{fingerprint(start)} {play.card} {play.onto}"


class Hints(Service):
    store: CoachingStore
    games: Games
    contests: Contests
    visibility: Visibility
    solver: SolverPool
    game_store: GameStore

    @handles(cost=2, is_slow=True, may_be_overtaken=True)
    async def hint(self, caller: Caller, request: requests.Hint) -> answers.Hint:
        game = await self.games.own(caller.player, request.game)
        rules, position = game.header.rules, game.position
        self.contests.of(game.header).check_may_hint(game.header)
        check_has_solver(rules)
        if await self.visibility.withholds_help(game.header):
            raise Refusal.of("no_hints_on_ranked_deal")
        if refusal := game.refusal(request.seq, log.RESIGN):
            raise with_game(refusal, game)
        is_stuck = rules.stuck(position, rules.legal(position), game.unseen, game.result.home)
        plan = {} if is_stuck else await self.plan(game, "hard")
        await self.game_store.mark_hinted(game)
        line, at = [], position
        while move := plan.pop(fingerprint(at), None):
            line.append(move)
            at = rules.after(at, move)
        moves, reasons = advice_of(rules).explain(position, line)
        if not moves and await self._is_unwinnable(game):
            reasons = [say("deal_lost")]
        is_a_guess = moves and not rules.is_won(at)
        if is_a_guess and await self._was_blamed(game, moves):
            reasons.append(say("lost_before"))
        sentences = [worded(reason, caller.language, rules) for reason in reasons]
        return {
            "type": "hint",
            "game": request.game,
            "seq": request.seq,
            "move": moves[0] if moves else None,
            "moves": moves,
            "sentences": sentences,
            "params": {name: value for one in sentences for name, value in one["params"].items()},
            "message": " ".join(one["message"] for one in sentences),
        }

    async def _is_unwinnable(self, game: Game) -> bool:
        header = game.header
        if header.deal.winnable:
            return False
        start = header.deal.position(header.rules)
        verdict, _ = await self.solver.run(header.owner, "solve", header.rules, start, 1, is_hint=True)
        return verdict.winnable is False

    async def _was_blamed(self, game: Game, moves: list[Move]) -> bool:
        """By a review of this player's earlier game on the same deal."""
        rules, position = game.header.rules, game.position
        blamed = await self.store.blamed(game.header.owner) if game.header.deal.chosen else None
        for move in moves if blamed else ():
            if gist(game, position, move) == blamed:
                return True
            position = rules.after(position, move)
        return False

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
            True,
            is_hint=not header.bot,
        ):
            plan[fingerprint(position)] = move
            position = header.rules.after(position, move)
        await self.store.keep_plan(header.id, plan)
        return plan
