"""Fair play: results that came too fast, reported names, and what the operator does about them."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature
from samedeal.core.pages import Page
from samedeal.features.moderation.handlers import ModerationHandlers
from samedeal.features.moderation.overview import Overview
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import ModerationStore
from samedeal.features.moderation.verdicts import Verdicts
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.ratings.service import Ratings


class ModerationFeature(Feature):
    def __init__(self, core: Core, *, ratings: Ratings, races: RaceLifecycle) -> None:
        self.store = store = ModerationStore(core.database, core.site)
        self.verdicts = Verdicts(
            rulings=core.rulings,
            games=core.game_store,
            careers=core.careers,
            changes=core.player_changes,
            ratings=ratings,
            races=races,
        )
        self.service = Moderation(
            database=core.database,
            store=store,
            rulings=core.rulings,
            verdicts=self.verdicts,
            players=core.players,
            changes=core.player_changes,
            clock=core.clock,
        )
        overview = Overview(
            store=store,
            rulings=core.rulings,
            players=core.players,
            health=core.health,
            capacity=core.capacity,
            solver=core.solver,
        )
        super().__init__(
            handlers=ModerationHandlers(
                moderation=self.service, overview=overview, quotas=core.quotas, settings=core.settings
            ),
            pages=[Page("admin", "/admin", "Moderation")],
        )
