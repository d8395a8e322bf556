"""Where deals come from: a request's choice, the pool of winnable ones, and each daily's secret seed."""

from samedeal.core.feature import Feature, Job
from samedeal.features.deals.supply import DealSupply


def feature(supply: DealSupply) -> Feature:
    return Feature(
        jobs=[Job(supply.prepare, every_s=20, is_slow=True)],
        on_node_stopped=supply.close,
    )
