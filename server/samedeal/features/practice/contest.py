"""Practice: a game that nobody ranks."""

from collections.abc import Collection

from samedeal.core.games.contests import Contest
from samedeal.features.practice.service import UnfinishedGames
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.terms import Terms
from samedeal_protocol.errors import Refusal


class PracticeContest(Contest):
    terms = Terms(
        kind="practice",
        mode="practice",
        is_casual=True,
        is_listed=True,
        is_kept=True,
        has_rivals=False,
        counts_without_a_move=False,
        is_held_at_once=False,
        waits_out_outages=True,
    )
    unfinished: UnfinishedGames

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        return None

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return False

    def check_may_hint(self, header: Header) -> None:
        if header.makes_up:
            raise Refusal.of("no_hints_in_make_up")

    async def on_closed(self, game: Game) -> None:
        await self.unfinished.remove(game.header.owner, game.header.id)
