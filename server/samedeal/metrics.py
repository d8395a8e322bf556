"""What a node tells Prometheus, beside the process figures that the library adds."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

REQUESTS = Histogram(
    "samedeal_request_seconds",
    "Time to answer a request, by its type and by ok or its error code",
    ["type", "outcome"],
    buckets=(0.001, 0.005, 0.02, 0.05, 0.25, 1),
)
RESULTS = Counter("samedeal_ranked_results", "Results that this node put on a board")
SOCKETS = Gauge("samedeal_sockets", "Open sockets")
SUBSCRIPTIONS = Gauge("samedeal_subscriptions", "Games, races and boards that this node's sockets follow")
REDIS_UP = Gauge("samedeal_redis_up", "1 if Redis answered the last check")
REDIS_WRITABLE = Gauge("samedeal_redis_writable", "1 if Redis took a write at the last check")
SWEEP = Gauge("samedeal_sweep_seconds", "How long the last sweep of timers and settlements took")
SOLVER_QUEUE = Gauge("samedeal_solver_queue", "Jobs that wait for a solver process")
REPLICAS = Gauge("samedeal_replicas", "Replicas that writes wait for, over all shards")
REPLICAS_MISSING = Gauge(
    "samedeal_replicas_missing", "Replicas that fell silent, and that writes go on without"
)
DATABASE_UP = Gauge("samedeal_database_up", "1 unless the database is down, locked or full")
TIMER_FAILURES = Counter(
    "samedeal_timer_failures", "Timers that failed and will run again, by kind", ["kind"]
)
