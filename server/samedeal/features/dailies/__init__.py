"""One ranked attempt at each of the day's challenges."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.dailies.contest import DailyContest
from samedeal.features.dailies.make_ups import MakeUps
from samedeal.features.dailies.service import Dailies


def feature(dailies: Dailies, make_ups: MakeUps, contest: DailyContest) -> Feature:
    return Feature(
        handlers=[dailies, make_ups],
        contests=[contest],
        pages=[
            Page(
                "daily",
                "/daily/{challenge}/{date?}",
                "Today’s solitaire challenge",
                "One deal, one attempt, one leaderboard.",
            )
        ],
        on_games_ended=make_ups.note_wins,
        after_player_erased=dailies.erase,
        on_restored=dailies.restore_claims,
    )
