"""Runs the tests that a store can decide on the stores that `./run test` does not use.

Those are PostgreSQL with another Redis, which is the oldest that the docs allow or else the newest, and the
oldest SQLite.
"""

from __future__ import annotations

import os
import subprocess
import sys

import psutil

from samedeal.store.checks import OLDEST_REDIS
from samedeal.store.engines import OLDEST_SQLITE
from samedeal.store.redis_program import conda_program, fetched_redis, redis_program

_EVERY_REQUEST = "tests/core/test_erasure.py::test_nothing_is_left_of_a_player_who_has_sent_every_request"
_QUERIES = [
    _EVERY_REQUEST,
    "tests/store/test_formats.py",
    "tests/store/test_retention.py",
    "tests/store/test_stored_bytes.py",
    *(
        f"tests/features/test_{name}.py"
        for name in ("comeback", "leaderboards", "reports", "scouting", "seasons")
    ),
]
_LOCKS = [
    "tests/store/test_transactions.py",
    "tests/store/test_pairing.py",
    "tests/app/test_backup.py",
    "tests/core/test_requests_that_overlap.py",
    *(
        f"tests/features/test_{name}.py"
        for name in ("dailies", "events", "ghosts", "matches", "private_site")
    ),
]
_REDIS = [
    "tests/store/test_topologies.py",
    "tests/app/test_redis_setups.py",
    *(
        f"tests/faults/test_redis.py::test_{name}"
        for name in (
            "redis_runs_out_of_memory",
            "a_planned_sentinel_failover_is_followed_at_once",
            "cluster_slots_move_under_games_and_their_watchers",
            "a_replica_that_is_slow_to_load_is_waited_for_only_once_it_has_caught_up",
        )
    ),
]


def _other_redis() -> dict[str, str]:
    oldest = f"{OLDEST_REDIS}.0"
    has_oldest = f"v={oldest}." in subprocess.check_output([redis_program(), "--version"], text=True)
    program = fetched_redis() if has_oldest else conda_program("redis-server", f"{oldest}.*", "oldest-redis")
    subprocess.check_call([program, "--version"])
    return {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}", "TEST_DATABASE": "postgresql"}


def _oldest_sqlite() -> dict[str, str]:
    prefix = conda_program("sqlite", f"=={OLDEST_SQLITE}.0", "oldest-sqlite").parents[1]
    # Python's own comes second, for the newer functions that it links to and we never call.
    own = {one.path for one in psutil.Process().memory_maps() if "libsqlite3" in one.path}
    variables = {"LD_PRELOAD": " ".join([str(prefix / "lib/libsqlite3.so"), *own])}
    asking = [sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"]
    if (
        found := subprocess.check_output(asking, env=os.environ | variables, text=True)
    ) != f"{OLDEST_SQLITE}.0\n":
        sys.exit(f"This Python cannot be given SQLite {OLDEST_SQLITE}. It keeps {found}")
    return variables


def main() -> None:
    """With arguments, they go to pytest on PostgreSQL and the other Redis."""
    runs = [
        (
            _other_redis(),
            sys.argv[1:] or ["-q", "-n", "3", "--dist", "worksteal", *_REDIS, *_LOCKS, *_QUERIES],
        )
    ]
    if not sys.argv[1:]:
        runs.append((_oldest_sqlite(), ["-q", *_QUERIES]))
    started = [
        subprocess.Popen([sys.executable, "-m", "pytest", *arguments], env=os.environ | variables)
        for variables, arguments in runs
    ]
    sys.exit(max(abs(process.wait()) for process in started))


if __name__ == "__main__":
    main()
