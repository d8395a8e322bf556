"""What follows a game's end: one transaction, and then Redis forgets it. A timer repeats both until then."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import field
from functools import partial

from samedeal import shares
from samedeal.core.games.contests import Contests
from samedeal.core.games.deal_locks import DealLocks
from samedeal.core.games.past import PastGames
from samedeal.core.games.store import GameStore
from samedeal.core.hooks import Hooks
from samedeal.core.pace import PaceCheck
from samedeal.core.players.careers import CareerStore
from samedeal.core.players.lists import OpenGames
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Held
from samedeal.model.summary import Summary
from samedeal.store.batcher import Batcher
from samedeal.store.database import Database
from samedeal.store.errors import Unavailable
from samedeal.store.locks import Busy
from samedeal.store.shared_tasks import SharedTasks

_SETTLEMENT_S = 2e-3  # about what one costs on its own, in tasks that are not timed


class Settlement(Service):
    database: Database
    games: GameStore
    open_games: OpenGames
    players: PlayerStore
    careers: CareerStore
    locks: DealLocks
    pace: PaceCheck
    contests: Contests
    hooks: Hooks
    past_games: PastGames
    patience_s: float = 1
    """How long the answer to a last move is held back, so that its result is on the board by then."""
    _under_way: SharedTasks[str, None] = field(default_factory=SharedTasks)

    def __post_init__(self) -> None:
        self._recording = Batcher(self._record, cost_s=0)

    async def settle(self, game: Game) -> None:
        await self._under_way.run(game.header.id, lambda: self._settle(game))

    async def settle_soon(self, game: Game) -> None:
        """Returns when the game is settled, or when that fails or takes long. Its timer does the rest."""
        if not self.database.write_fault:
            shares.charge(_SETTLEMENT_S)
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self.settle(game), self.patience_s)

    async def record(self, *games: Game) -> None:
        """Makes sure that the database has those that have ended, for whatever is about to refer to them."""
        await asyncio.gather(*(self._recording.add(game) for game in games if game.ended))

    async def close(self, game: Game, *, is_erased: bool) -> None:
        """Takes a game out of Redis, once the database has it or its player has gone."""
        header = game.header
        steps = [step(game) for step in self.hooks.all(lambda feature: feature.on_game_closed)]
        steps += (self.contests.of(header).on_closed(game), self.locks.release(header))
        # A step that fails, such as on a rival's shard, must not hold the others up.
        for failure in filter(None, await asyncio.gather(*steps, return_exceptions=True)):
            raise failure
        await self.games.remove(header, announce=is_erased)
        await self.open_games.remove(header.owner, header.id)  # Last, since a deletion finds the game by it.

    async def stop(self) -> None:
        await self._under_way.cancel()

    async def _settle(self, game: Game) -> None:
        deleted = await self._recording.add(game)
        await self.close(game, is_erased=game.header.owner in deleted)

    async def _record(self, batch: list[Game]) -> set[str]:
        rivals: set[str] = set()
        while True:
            try:
                return await self._record_with({game.header.id: game for game in batch}.values(), rivals)
            except Busy as busy:  # A duel also changes its rival's career.
                rivals.update(busy.names)

    async def _record_with(self, games: Collection[Game], rivals: Collection[str]) -> set[str]:
        """Returns the owners who have been deleted. A game that is there already is not counted again."""
        owners = {game.header.owner for game in games if not game.header.bot}
        too_fast = {game.header.id for game in games if self._is_too_fast(game)}
        async with self.database.transaction(*owners, *rivals):
            accounts = await self.players.accounts(owners)
            deleted = {player for player, account in accounts.items() if not account.exists}
            games_of_people = [game for game in games if game.header.owner in owners - deleted]
            held: dict[str, Held] = {
                header.id: "too_fast"
                for header in (game.header for game in games_of_people)
                if header.id in too_fast and self._holds_at_once(header) and not accounts[header.owner].bot
            }
            past = self.past_games
            rows = [
                past.row_of(game.header, game.log, Summary.of(game), held.get(game.header.id))
                for game in games
                if game.header.owner not in deleted
            ]
            added = await past.add(rows)
            new = [game for game in games_of_people if game.header.id in added]

            def counting(game: Game, career: Career) -> Career:
                header = game.header
                after = self.contests.of(header).count(
                    career, game, header.id in too_fast, held.get(header.id)
                )
                return after.noting_bests(career, header.id)

            await self.careers.amend_each((game.header.owner, partial(counting, game)) for game in new)
            stayers = {game.header.owner for game in new if game.seq > 1 or game.header.deadline}
            await self.players.keep(*(player for player in stayers if accounts[player].is_guest))
            await self.hooks.run(lambda feature: feature.on_games_ended, new)
        return deleted

    def _is_too_fast(self, game: Game) -> bool:
        return (game.status == "won" or self._holds_at_once(game.header)) and self.pace.is_too_fast(game)

    def _holds_at_once(self, header: Header) -> bool:
        return self.contests.of(header).terms.is_held_at_once
