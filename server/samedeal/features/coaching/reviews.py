"""Where an ended game was lost, and how it could have been won."""

from samedeal.core.caller import Caller
from samedeal.core.games.replay import steps_not_undone
from samedeal.core.games.service import Games
from samedeal.core.games.settlement import Settlement
from samedeal.core.routes import handles
from samedeal.core.solver_pool import SolverPool
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.frames import frames_of, steps_of
from samedeal.features.coaching.hints import gist
from samedeal.features.coaching.pars import Pars
from samedeal.features.coaching.store import CoachingStore
from samedeal.language.sentences import worded
from samedeal.model.chosen_deals import check_has_solver
from samedeal.model.game import Game
from samedeal.rules.advice import advice_of, say
from samedeal.rules.cards import card_set
from samedeal.rules.position import Move
from samedeal.rules.reason import Reason
from samedeal.solver.verdict import Review
from samedeal_protocol import answers, requests
from samedeal_protocol.advice import CARD_PARAMS


class Reviews(Service):
    store: CoachingStore
    pars: Pars
    games: Games
    visibility: Visibility
    solver: SolverPool
    settlement: Settlement

    @handles(cost=20, is_slow=True, may_be_overtaken=True)
    async def review(self, caller: Caller, request: requests.Review) -> answers.Review:
        player, language = caller.player, caller.language
        game = await self.games.own(player, request.game)
        await self.visibility.check_is_over(game)
        check_has_solver(game.header.rules)
        steps = await steps_not_undone(game)
        is_ranked = await self.visibility.withholds_help(game.header)
        found = await self._found_already(game, is_ranked) or await self.search(game, player)
        fork = steps[found.lost_at - 1][0] if found.lost_at else game
        lost_by, rules = steps[found.lost_at - 1][1] if found.lost_at else None, game.header.rules
        is_open = (await self.visibility.sight(game, player)).seed
        line = (found.line if is_open else None) or []
        said = _verdict(game, fork, found, lost_by, is_open)
        if is_ranked and game.status != "won":
            said = say("cause_is_secret")
        sentence = worded(said, language, rules)
        if lost_by:
            await self.store.keep_blamed(player, gist(game, fork.position, lost_by))
        return {
            "type": "review",
            "game": request.game,
            "winnable": found.winnable,
            "lost_at": found.lost_at,
            "certain": found.certain,
            "instead": " ".join(line) if line and found.lost_at else None,
            "lost_by": lost_by,
            "blind_move": found.blind_move,
            "blind_agrees": found.blind_agrees,
            "seq": fork.seq,
            "moves": fork.moves,
            "frames": frames_of(fork, line),
            "steps": steps_of(fork, line, language),
            "reason": sentence["reason"],
            "params": sentence["params"],
            "message": sentence["message"],
            "par": None if found.winnable is False else (await self.pars.of(game, player))[0],
        }

    async def search(self, game: Game, queue: str) -> Review:
        """Asks the solver where an ended game was lost, and keeps its answer."""
        steps, rules = await steps_not_undone(game), game.header.rules
        moves, unseen = [move for _, move in steps], [before.unseen for before, _ in steps]
        found: Review = await self.solver.run(
            queue, "review", rules, game.header.deal.position(rules), moves, unseen
        )
        await self.settlement.record(game)
        await self.store.keep_review(game.header.id, found)
        return found

    async def _found_already(self, game: Game, is_ranked: bool) -> Review | None:
        if game.status == "won":
            return Review(True)
        if is_ranked:  # It says no more than every player of the deal has been told.
            return Review(game.header.deal.winnable or None)
        return await self.store.review(game.header.id)


def _verdict(game: Game, fork: Game, found: Review, lost_by: Move | None, is_open: bool) -> Reason:
    if not found.line:
        return say({True: "won", False: "unwinnable", None: "undecided"}[found.winnable])
    said = advice_of(game.header.rules).cause(fork.position, lost_by, found.line)
    named = card_set({str(card) for name, card in said.params.items() if name in CARD_PARAMS})
    return said if is_open or not named & game.unseen else say("cause_is_secret")
