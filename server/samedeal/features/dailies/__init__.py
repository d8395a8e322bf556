"""One ranked attempt at each of the day's challenges, and each player's history of them."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Migration
from samedeal.core.pages import Page
from samedeal.features.dailies.claims import AttemptClaims
from samedeal.features.dailies.handlers import DailyHandlers
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.dailies.service import Dailies
from samedeal.features.deals.supply import DealSupply


class DailiesFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply) -> None:
        self.claims = AttemptClaims(core.database)
        self.history = HistoryStore(core.database)
        self.service = dailies = Dailies(
            claims=self.claims,
            history=self.history,
            supply=supply,
            games=core.games,
            players=core.players,
            pace=core.pace,
            clock=core.clock,
        )
        super().__init__(
            on_node_started=lambda: self.service.adopt_time_zone(core.settings.time_zone),
            handlers=DailyHandlers(dailies=dailies, feeds=core.game_feeds),
            pages=[
                Page(
                    "daily",
                    "/daily/{challenge}",
                    "Today’s solitaire challenge",
                    "One deal, one attempt, one leaderboard.",
                )
            ],
            on_game_ended=dailies.record,
            games_of_player=dailies.games_of,
            on_player_erased=dailies.erase,
            on_game_restored=dailies.restore_claim,
            migrations=[Migration("histories", dailies.build_histories, to_format=2)],
        )
