"""Ghosts, the progress of ended games, and duels: one later try at a ghost's deal."""

from collections.abc import Sequence

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.ghosts.contest import DuelContest
from samedeal.features.ghosts.duels import Duels
from samedeal.features.ghosts.results import DuelResults
from samedeal.features.ghosts.service import Ghosts
from samedeal.features.ghosts.suggestions import GhostSuggestions
from samedeal.model.game import Game


def feature(
    ghosts: Ghosts, duels: Duels, results: DuelResults, suggestions: GhostSuggestions, contest: DuelContest
) -> Feature:
    async def settle(games: Sequence[Game]) -> None:
        await results.record(games)
        await suggestions.offer(games)

    return Feature(
        handlers=[ghosts, duels],
        contests=[contest],
        pages=[
            Page(
                "duel",
                "/ghost/{id}",
                "Beat my game of solitaire",
                "The same deal, against my progress. Play when you like.",
            )
        ],
        on_games_ended=settle,
        on_player_erased=duels.release_locks,
    )
