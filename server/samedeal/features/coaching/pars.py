"""Par: the shortest win that has been found for a deal. Everyone who played the deal shares one search."""

import asyncio
from dataclasses import field
from hashlib import sha256
from weakref import WeakValueDictionary

from samedeal.core.caller import Caller
from samedeal.core.games.service import Games
from samedeal.core.routes import handles
from samedeal.core.solver_pool import SolverPool
from samedeal.core.visibility import Visibility
from samedeal.core.wiring import Service
from samedeal.features.coaching.frames import frames_of, steps_of
from samedeal.features.coaching.store import CoachingStore
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.rules.position import Move
from samedeal_protocol import answers, requests
from samedeal_protocol.errors import Refusal


class Pars(Service):
    store: CoachingStore
    games: Games
    visibility: Visibility
    solver: SolverPool
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @handles(cost=10, is_slow=True, may_be_overtaken=True)
    async def par(self, caller: Caller, request: requests.Par) -> answers.Par:
        player, game = caller.player, await self.games.get(request.game)
        sight = await self.visibility.sight(game, player)
        is_closed_daily = game.header.daily and sight.seed
        if game.header.owner != player and not is_closed_daily:
            raise Refusal.of("not_own_game")
        await self.visibility.check_is_over(game)
        par, line = await self.of(game, player)
        if not (request.line and sight.seed) or await self.visibility.withholds_help(game.header):
            line = []
        start = Game.dealt(game.header)
        return {
            "type": "par",
            "game": request.game,
            "par": par,
            "moves": game.moves,
            "line": " ".join(line) or None,
            "frames": frames_of(start, line),
            "steps": steps_of(start, line, caller.language),
        }

    async def of(self, game: Game, player: str) -> tuple[int | None, list[Move]]:
        """With its line, unless the game itself was won in fewer moves."""
        line = await self._shortest_win(game.header, player)
        review = await self.store.review(game.header.id) if game.status == "lost" else None
        if review and review.line:
            played = game.standing_moves()
            reviewed = [*(played[: review.lost_at - 1] if review.lost_at else played), *review.line]
            if not 0 < len(line) <= len(reviewed):
                line = reviewed
                await self.store.keep_shortest_win(_name_of_deal(game.header), line, is_shorter=True)
        if game.status == "won" and not 0 < len(line) <= game.moves:
            return game.moves, []
        return len(line) or None, line

    async def _shortest_win(self, header: Header, player: str) -> list[Move]:
        start, deal = header.deal.position(header.rules), _name_of_deal(header)
        async with self._turns.setdefault(deal, asyncio.Lock()):
            if (line := await self.store.shortest_win(deal)) is None:
                found = await self.solver.run(player, "par", header.rules, start, bool(header.daily))
                await self.store.keep_shortest_win(deal, found)
                line = await self.store.shortest_win(deal)  # another node's, if that came first
        return line or []


def _name_of_deal(header: Header) -> str:
    start = header.deal.position(header.rules)
    return sha256(repr((start.piles, header.rules.play)).encode()).hexdigest()[:32]
