"""Each player's list of the races in which they have a seat, and the limit on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from samedeal.core.clock import Clock
from samedeal.core.players.lists import PlayerList
from samedeal.core.players.store import PlayerStore
from samedeal.features.races.store import RaceStore
from samedeal.model.race import RaceState
from samedeal.settings import Settings
from samedeal_protocol.errors import Refusal


class Seats(PlayerList):
    name = "races"
    store: RaceStore
    players: PlayerStore
    clock: Clock
    settings: Settings

    @asynccontextmanager
    async def reserved(self, player: str, code: str) -> AsyncIterator[None]:
        """Lists a race in which the player is about to be seated, or refuses them a seat."""

        async def still_seated(_: list[str]) -> list[str]:
            return [state.race.code for state in await self.unfinished(player)]

        (await self.players.account(player)).check_not_banned()
        limit = self.settings.lobbies_per_player
        if not await self.add_within(player, code, self.clock.now(), limit, still_seated):
            raise Refusal.of("seat_limit", limit=limit)
        async with self.removing_if_refused(player, code):
            yield

    async def unfinished(self, player: str) -> list[RaceState]:
        """Newest first."""
        states = await asyncio.gather(*map(self.store.get_open, await self.entries(player)))
        return [one for one in states if one and player in one.race.seats and one.race.status != "finished"]

    async def touch_all(self, player: str) -> None:
        for code in await self.entries(player):
            await self.store.touch(code)
