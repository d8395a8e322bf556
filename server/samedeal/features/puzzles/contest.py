"""A try at a puzzle."""

from collections.abc import Collection

from samedeal.core.games.contests import Contest
from samedeal.model.career import Career
from samedeal.model.game import Game
from samedeal.model.header import Header
from samedeal.model.history import Held
from samedeal.model.terms import Terms
from samedeal_protocol.errors import Refusal


class PuzzleContest(Contest):
    terms = Terms(
        kind="puzzle",
        mode="practice",
        is_casual=False,
        is_listed=False,
        is_kept=False,
        has_rivals=False,
        counts_without_a_move=True,
        is_held_at_once=False,
        waits_out_outages=True,
    )

    async def audience(self, header: Header, viewers: Collection[str]) -> Collection[str] | None:
        """Nobody, ever, since anyone may still be rated on it."""
        return ()

    async def is_ranking_on(self, fingerprint: str) -> bool:
        return False

    async def check_is_over(self, header: Header) -> None:
        raise Refusal.of("not_for_puzzles")

    def count(self, career: Career, game: Game, too_fast: bool, held: Held | None) -> Career:
        """It is no game won or lost. `Puzzles.rate` rates it."""
        return career
