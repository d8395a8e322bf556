"""What every service has, and the look-ups that they share."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from samedeal.model import log
from samedeal.model.game import Game
from samedeal.settings import Settings
from samedeal.store.clock import Clock
from samedeal.store.players import Listed
from samedeal.store.store import Store
from samedeal_protocol.errors import Refusal

Sieve = Callable[[list[str]], Awaitable[list[str]]]


class Surroundings(Protocol):
    store: Store
    clock: Clock
    settings: Settings


class Service:
    def __init__(self, shared: Surroundings) -> None:
        self.store = shared.store
        self.clock = shared.clock
        self.settings = shared.settings

    async def find_game(self, game_id: str, *, close_at: int | None = None) -> Game | None:
        """The stored game. If it is out of time, or is to end at `close_at`, that is logged first."""
        while game := await self.store.games.get(game_id):
            at = game.header.deadline if game.is_overdue(self.clock.now()) else close_at
            if at is None or game.ended:
                return game
            timed_out = game.after(log.TIMEOUT, at)
            if await self.store.games.append(game, timed_out):
                return timed_out
        return None

    async def is_race_running(self, game: Game) -> bool:
        """False for a game outside a race, and once its race has finished or expired."""
        state = await self.store.races.get(game.header.race) if game.header.race else None
        return state is not None and state.race.status != "finished"

    async def note_open(self, player: str, kind: Listed, name: str, limit: int, current: Sieve) -> bool:
        """Adds to one of the player's lists. False if it is full even of the entries that are `current`."""
        players = self.store.players
        while not await players.note_open(player, kind, name, self.clock.now(), limit):
            listed = await players.open(player, kind)
            kept = await current(listed)
            if len(kept) >= limit:
                return False
            await players.note_closed(player, kind, *set(listed) - set(kept))
        return True

    async def game(self, game_id: str) -> Game:
        game = await self.find_game(game_id)
        if game is None:
            raise Refusal("not_found", "There is no such game, or it has expired.")
        return game
