"""Fair play: results that came too fast, reported names, and what the operator does about them."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Migration
from samedeal.core.pages import Page
from samedeal.features.accounts.service import Accounts
from samedeal.features.dailies.history import HistoryStore
from samedeal.features.leaderboards.entries import BoardEntries
from samedeal.features.moderation.flags import Flags
from samedeal.features.moderation.handlers import ModerationHandlers
from samedeal.features.moderation.overview import Overview
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import ModerationStore
from samedeal.features.ratings.service import Ratings


class ModerationFeature(Feature):
    def __init__(
        self,
        core: Core,
        *,
        accounts: Accounts,
        history: HistoryStore,
        entries: BoardEntries,
        ratings: Ratings,
    ) -> None:
        self.store = store = ModerationStore(core.database)
        self.flags = Flags(store=store, history=history, games=core.game_store, players=core.players)
        self.service = Moderation(
            store=store,
            accounts=accounts,
            history=history,
            entries=entries,
            ratings=ratings,
            games=core.game_store,
            players=core.players,
            hooks=core.hooks,
            clock=core.clock,
        )
        overview = Overview(
            store=store, players=core.players, health=core.health, capacity=core.capacity, solver=core.solver
        )
        super().__init__(
            handlers=ModerationHandlers(
                moderation=self.service, overview=overview, quotas=core.quotas, settings=core.settings
            ),
            pages=[Page("admin", "/admin", "Moderation")],
            on_game_ended=self.flags.flag_daily,
            on_race_finished=self.flags.flag_race,
            on_player_erased=store.erase,
            migrations=[Migration("verdicts", store.index_verdicts)],
            rulings=store.rulings,
        )
