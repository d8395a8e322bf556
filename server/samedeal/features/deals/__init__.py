"""Where deals come from: a request's choice, the pool of winnable ones, and each daily's secret seed."""

from samedeal.core.core import Core
from samedeal.core.feature import Feature, Job
from samedeal.features.deals.choices import DealChoices
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.pool import DealPool
from samedeal.features.deals.supply import DealSupply


class DealsFeature(Feature):
    def __init__(self, core: Core) -> None:
        self.pool = DealPool(core.redis, core.node_id)
        self.daily_seeds = DailySeedStore(core.database, core.clock)
        self.supply = DealSupply(
            pool=self.pool,
            daily_seeds=self.daily_seeds,
            solver=core.solver,
            clock=core.clock,
            settings=core.settings,
        )
        self.choices = DealChoices(
            supply=self.supply, games=core.games, visibility=core.visibility, clock=core.clock
        )
        super().__init__(
            jobs=[Job(self.supply.prepare, every_s=20, is_slow=True)],
            on_node_stopped=self.supply.close,
            is_ranking_on=self.daily_seeds.is_open,
        )
