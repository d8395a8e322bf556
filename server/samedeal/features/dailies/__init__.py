"""One ranked attempt at each of the day's challenges."""

from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.dailies.make_ups import MakeUps
from samedeal.features.dailies.service import Dailies


def feature(dailies: Dailies, make_ups: MakeUps, claims: AttemptClaims) -> Feature:
    return Feature(
        handlers=[dailies, make_ups],
        pages=[
            Page(
                "daily",
                "/daily/{challenge}/{date?}",
                "Today’s solitaire challenge",
                "One deal, one attempt, one leaderboard.",
            )
        ],
        on_games_ended=make_ups.note_wins,
        on_game_closed=claims.release,
        after_player_erased=dailies.erase,
        on_restored=dailies.restore_claims,
    )
