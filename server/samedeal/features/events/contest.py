"""A round of an event."""

from collections.abc import Collection

from samedeal.core.games.contests import Contest, Scoreboard
from samedeal.core.games.fresh_deals import FreshDeals
from samedeal.features.events.rounds import scoreboard_of
from samedeal.features.events.store import EventStore
from samedeal.model.game import Game
from samedeal.model.header import Header, Round
from samedeal.model.terms import Terms
from samedeal_protocol.errors import Refusal


class RoundContest(Contest):
    terms = Terms(
        kind="event",
        mode="race",
        is_casual=False,
        is_listed=False,
        is_kept=True,
        has_rivals=True,
        counts_without_a_move=False,
        is_held_at_once=False,
        waits_out_outages=True,
    )
    store: EventStore
    fresh_deals: FreshDeals

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        """Not even those who have ended, since a latecomer can still be dealt in."""
        return () if await self._is_open(header.round) else None

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return await self._is_open(await self.fresh_deals.dealt_to(fingerprint))

    async def check_is_over(self, header: Header) -> None:
        if await self._is_open(header.round):
            raise Refusal.of("round_not_over")

    def scoreboard(self, game: Game) -> Scoreboard:
        return scoreboard_of(game)

    async def _is_open(self, occasion: Round | str | None) -> bool:
        return isinstance(occasion, Round) and await self.store.is_round_open(occasion)
