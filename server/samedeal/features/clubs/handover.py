"""On a private site a banned owner cannot come in, so their clubs pass to someone who can."""

from collections.abc import Awaitable, Callable
from dataclasses import field

from samedeal.core.clock import Clock
from samedeal.core.players.store import PlayerStore
from samedeal.core.timers import Task, TimerStore
from samedeal.core.wiring import Service
from samedeal.features.clubs.service import Clubs
from samedeal.settings import Settings


class Handover(Service):
    clubs: Clubs
    players: PlayerStore
    timers: TimerStore
    clock: Clock
    settings: Settings
    before_each: list[Callable[[str], Awaitable[None]]] = field(default_factory=list)
    """Steps of later features, which are given the club's id."""

    async def note_ban(self, player: str) -> None:
        """A timer leaves it to a node, since `samedeal admin` may not know that the site is private."""
        await self.timers.put(Task("handover", player), self.clock.now())

    async def run_timer(self, player: str) -> None:
        if self.settings.invite_only and (await self.players.account(player)).banned:
            for club in (club for club in await self.clubs.of(player) if club.owner == player):
                for step in self.before_each:
                    await step(club.id)
                if len(club.members) > 1:
                    await self.clubs.leave(player, club.id)
