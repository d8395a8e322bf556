"""Where deals come from: a request's choice, the pool of winnable ones, and each daily's secret seed."""

from samedeal.core.feature import Feature, Job
from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.features.deals.supply import DealSupply


def feature(supply: DealSupply, daily_seeds: DailySeedStore) -> Feature:
    return Feature(
        jobs=[Job(supply.prepare, every_s=20, is_slow=True)],
        on_node_stopped=supply.close,
        is_ranking_on=daily_seeds.is_open,
    )
