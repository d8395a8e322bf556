"""Each player's list of the races in which they have a seat, and the limit on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from samedeal.core.clock import Clock
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import PlayerStore
from samedeal.core.wiring import Service
from samedeal.features.races.store import RaceStore
from samedeal.model.race import RaceState
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal


class SeatedRaces(PlayerList):
    name = "races"


class Seats(Service):
    races: SeatedRaces
    store: RaceStore
    players: PlayerStore
    clock: Clock
    settings: Settings

    @asynccontextmanager
    async def reserved(self, player: str, code: str) -> AsyncIterator[None]:
        """Lists a race in which the player is about to be seated, or refuses them a seat."""
        await self.reserve(player, code)
        async with self.races.removing_if_refused(player, code):
            yield

    async def reserve(self, player: str, code: str) -> None:
        async def still_seated(_: list[str]) -> list[str]:
            return [state.race.code for state in await self.unfinished(player)]

        (await self.players.account(player)).check_not_banned()
        limit = self.settings.lobbies_per_player
        if not await self.races.add_within(player, code, self.clock.now(), limit, still_seated):
            raise Refusal.of("seat_limit", limit=limit)

    async def release(self, player: str, code: str) -> None:
        await self.races.remove(player, code)

    async def unfinished(self, player: str) -> list[RaceState]:
        """Newest first."""
        return [state for state in await self._seated_in(player) if state.race.status != "finished"]

    async def touch_all(self, player: str) -> None:
        for code in await self.races.entries(player):
            await self.store.touch(code)

    async def _seated_in(self, player: str) -> list[RaceState]:
        states = await asyncio.gather(*map(self.store.get_open, await self.races.entries(player)))
        return [state for state in states if state and player in state.race.seats]
