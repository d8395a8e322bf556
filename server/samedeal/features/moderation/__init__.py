"""Fair play: results that are held or reported, reported names, and what the operator does about them."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job, Timer
from samedeal.core.pages import Page
from samedeal.features.dailies.service import Dailies
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.cases import Cases
from samedeal.features.moderation.handlers import ModerationHandlers
from samedeal.features.moderation.networks import WRITTEN_EVERY_S, Networks
from samedeal.features.moderation.overview import Overview
from samedeal.features.moderation.scouting import Scouting
from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import ModerationStore
from samedeal.features.moderation.verdicts import Verdicts
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.ratings.service import Ratings


class ModerationFeature(Feature):
    def __init__(
        self, core: Core, *, ratings: Ratings, races: RaceLifecycle, dailies: Dailies, boards: BoardStore
    ) -> None:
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
            games=core.games,
            visibility=core.visibility,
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
        self.networks = networks = Networks(
            redis=core.redis,
            database=core.database,
            players=core.players,
            sockets=core.sockets,
            clock=core.clock,
        )
        scouting = Scouting(
            database=core.database,
            store=store,
            networks=networks,
            boards=boards,
            claims=dailies.claims,
            games=core.game_store,
            timers=core.timers,
            clock=core.clock,
        )
        cases = Cases(
            database=core.database,
            store=store,
            rulings=core.rulings,
            networks=networks,
            scouting=scouting,
            games=core.games,
            players=core.players,
            visibility=core.visibility,
        )
        super().__init__(
            handlers=ModerationHandlers(
                moderation=self.service,
                overview=overview,
                cases=cases,
                quotas=core.quotas,
                settings=core.settings,
            ),
            pages=[Page("admin", "/admin", "Moderation"), Page("case", "/admin/{id}", "Moderation")],
            timers={"scouting": Timer(scouting.run_timer, is_bulk=True)},
            on_game_closed=scouting.check_soon,
            jobs=[Job(networks.flush, every_s=WRITTEN_EVERY_S), Job(networks.expire, every_s=600)],
            on_socket_greeted=networks.note,
        )
