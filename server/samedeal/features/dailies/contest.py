"""A daily: one attempt, which closes by the wall clock."""

from collections.abc import Collection

from samedeal.core.games.contests import Contest
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Attempt, Held
from samedeal.model.terms import Terms


class DailyContest(Contest):
    terms = Terms(
        kind="daily",
        mode="daily",
        is_casual=False,
        is_listed=True,
        is_kept=True,
        has_rivals=True,
        counts_without_a_move=True,
        is_held_at_once=True,
        waits_out_outages=False,
    )
    claims: AttemptClaims
    daily_seeds: DailySeedStore

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        """The secret is the deal's, in whatever contest it is played, so core/visibility.py keeps it."""
        return None

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return await self.daily_seeds.open_with(fingerprint) is not None

    def count(self, career: Career, game: Game, too_fast: bool, held: Held | None) -> Career:
        assert game.header.daily
        attempt = Attempt(game.header.id, game.result, held, game.has_moved, moves=game.moves)
        return super().count(career, game, too_fast, held).after_attempt(game.header.daily, attempt)

    async def on_closed(self, game: Game) -> None:
        assert game.header.daily
        await self.claims.erase(game.header.owner, game.header.daily)
