"""Finds puzzles: in the site's own games, and where those are too few, in the computer's."""

import random

from samedeal.core.clock import Clock
from samedeal.core.games.past import PastGames
from samedeal.core.games.store import GameStore
from samedeal.core.solver_pool import SPARE, SolverPool
from samedeal.core.visibility import Mention, Visibility
from samedeal.core.wiring import Service
from samedeal.features.deals.supply import DealSupply
from samedeal.features.puzzles.store import PuzzleStore
from samedeal.model.daily import CHALLENGES, challenge_like
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.game import Game
from samedeal.model.header import Deal
from samedeal.model.ids import new_seed
from samedeal.settings import Settings
from samedeal_protocol.fields import ChallengeName

WITH_PUZZLES = [name for name, rules in CHALLENGES.items() if rules.aim]
LEVELS = (12, 32)
"""Outside these, puzzles are too rare to look for."""
_ENOUGH = 20
"""Of one challenge, for the computer to stop playing. Whoever has met those gets a new one made."""
_TURNOVER_MS = 600_000
"""A full store takes in a puzzle this seldom, so that those in it are tried often enough to be rated."""
_STRANGER = ""


class PuzzleSupply(Service):
    store: PuzzleStore
    deals: DealSupply
    games: GameStore
    past: PastGames
    visibility: Visibility
    solver: SolverPool
    clock: Clock
    settings: Settings

    async def prepare(self) -> None:
        if not await self.deals.has_spare_time():
            return
        stocks, now, most = await self.store.stocks(), self.clock.now(), self.settings.puzzles_kept
        full = {
            name
            for name, (count, found_at) in stocks.items()
            if count >= most and now - found_at < _TURNOVER_MS
        }
        await self._search_games({name for name in WITH_PUZZLES if name not in full})
        for name in WITH_PUZZLES:
            if stocks.get(name, [0])[0] < min(_ENOUGH, most):
                await self.make(SPARE, name, random.uniform(*LEVELS))

    async def make(self, queue: str, challenge: ChallengeName, level: float) -> None:
        """One try, in games of the computer's."""
        rules = CHALLENGES[challenge]
        if found := await self.solver.run(queue, "own_puzzle", rules, new_seed(), level):
            await self.store.add(
                fingerprint_of(rules, Deal(found[0])), challenge, found[1], None, self.clock.now()
            )

    async def _search_games(self, wanted: set[ChallengeName]) -> None:
        """At most one game of each wanted challenge. One whose deal is secret waits for a later turn."""
        games = await self.store.games_to_search() if wanted else []
        listed = await self.visibility.listed(None, [Mention(*one) for one in games])
        headers = await self.past.records([one.game for one in listed])
        done = [game for _, game in games if game not in headers]
        for game_id, (header, _) in headers.items():
            if (challenge := challenge_like(header.rules)) not in WITH_PUZZLES:
                done.append(game_id)
            elif challenge in wanted and not await self.visibility.withholds_help(header):
                game = await self.games.get_past(game_id)
                if game and (await self.visibility.sight(game, _STRANGER)).seed:
                    wanted.remove(challenge)
                    await self._search(game, challenge)
                    done.append(game_id)
        if done:
            await self.store.note_searched(done)

    async def _search(self, game: Game, challenge: ChallengeName) -> None:
        rules, deal = CHALLENGES[challenge], game.header.deal
        if await self.store.get(name := fingerprint_of(rules, deal)):
            return
        arguments = deal.position(rules), game.standing_moves(), random.uniform(*LEVELS)
        if found := await self.solver.run(SPARE, "puzzle", rules, *arguments):
            await self.store.add(name, challenge, found, game.header.id, self.clock.now())
