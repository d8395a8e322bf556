"""One ranked attempt at each of the day's challenges."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.dailies.handlers import DailyHandlers
from samedeal.features.dailies.make_ups import MakeUps
from samedeal.features.dailies.service import Dailies
from samedeal.features.deals.supply import DealSupply
from samedeal.features.practice.service import Practice


class DailiesFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, practice: Practice) -> None:
        self.claims = AttemptClaims(core.redis, core.past_games)
        self.service = dailies = Dailies(
            database=core.database,
            claims=self.claims,
            past=core.past_games,
            supply=supply,
            games=core.games,
            clock=core.clock,
        )
        make_ups = MakeUps(
            database=core.database,
            supply=supply,
            practice=practice,
            careers=core.careers,
            visibility=core.visibility,
            clock=core.clock,
        )
        super().__init__(
            on_node_started=lambda: self.service.adopt_time_zone(core.settings.time_zone),
            handlers=DailyHandlers(dailies=dailies, make_ups=make_ups, feeds=core.game_feeds),
            pages=[
                Page(
                    "daily",
                    "/daily/{challenge}/{date?}",
                    "Today’s solitaire challenge",
                    "One deal, one attempt, one leaderboard.",
                )
            ],
            on_games_ended=make_ups.note_wins,
            on_game_closed=self.claims.release,
            after_player_erased=dailies.erase,
            on_restored=dailies.restore_claims,
        )
