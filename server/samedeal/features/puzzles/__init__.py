"""Short tasks from games that were really played, and a rating that needs no rival."""

from samedeal.core.feature import Feature, Job
from samedeal.core.pages import Page
from samedeal.features.puzzles.contest import PuzzleContest
from samedeal.features.puzzles.service import Puzzles
from samedeal.features.puzzles.supply import PuzzleSupply
from samedeal.settings import Settings


def feature(puzzles: Puzzles, supply: PuzzleSupply, contest: PuzzleContest, settings: Settings) -> Feature:
    return Feature(
        handlers=[puzzles],
        contests=[contest],
        pages=[Page("puzzle", "/puzzle/{challenge?}", "Solitaire puzzles", "A few moves, and no luck.")],
        jobs=[Job(supply.prepare, every_s=5, is_slow=True)] if settings.spare_time else [],
        on_games_ended=puzzles.rate,
    )
