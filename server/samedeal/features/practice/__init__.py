"""Games that nobody ranks, and the lessons and rules that teach them."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.practice.contest import PracticeContest
from samedeal.features.practice.service import Practice, UnfinishedGames

_HOW_TO_PLAY = ("How to play", "The rules, some tips and a one-minute lesson.")


def feature(practice: Practice, unfinished: UnfinishedGames, contest: PracticeContest) -> Feature:
    return Feature(
        handlers=[practice],
        contests=[contest],
        pages=[
            Page("practice", "/play/{game}", "Try this solitaire deal"),
            Page("lesson", "/learn/{game}", *_HOW_TO_PLAY),
            Page("rules", "/rules/{game}", *_HOW_TO_PLAY),
            Page("mat", "/mat", "A mat for Calculation", "Print it, and play with real cards."),
        ],
        after_player_erased=unfinished.erase,
    )
