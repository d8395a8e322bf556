"""Holds a daily's win that follows an earlier line: another game's, the solver's or the hints'."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.features.copies.check import CopyCheck
from samedeal.features.copies.index import LineIndex
from samedeal.features.copies.references import References
from samedeal.features.deals.supply import DealSupply
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.networks import Networks


class CopiesFeature(Feature):
    def __init__(self, core: Core, *, supply: DealSupply, boards: BoardStore, networks: Networks) -> None:
        settings, index = core.settings, LineIndex(core.redis, core.database, core.clock)
        self.references = references = References(
            redis=core.redis, supply=supply, solver=core.solver, clock=core.clock
        )
        self.check = check = CopyCheck(
            index=index,
            references=references,
            boards=boards,
            networks=networks,
            games=core.games,
            players=core.players,
            rulings=core.rulings,
            places=0 if settings.no_rate_limits else settings.places_checked_for_copies,
        )
        jobs = [Job(index.expire, every_s=600)]
        if check.places and settings.days_ahead:
            jobs.append(Job(references.prepare, every_s=20, is_slow=True))
        super().__init__(
            jobs=jobs,
            on_node_stopped=references.close,
            on_game_started=index.add_open,
            find_copy=check.find_copy,
            on_games_ended=index.add_ended,
            on_game_closed=index.remove_open,
        )
