"""Runs pytest on PostgreSQL and on another Redis: the oldest that the docs allow, or else the newest."""

from __future__ import annotations

import os
import subprocess
import sys

from samedeal.store.checks import OLDEST_REDIS
from samedeal.store.redis_program import conda_program, fetched_redis, redis_program

# These use the stores in the ways that differ between them, and between their versions.
_TESTS = (
    *(
        "tests/store",
        "tests/faults/test_redis.py",
        "tests/app/test_redis_setups.py",
        "tests/app/test_backup.py",
    ),
    *("tests/core/test_erasure.py", "tests/faults/test_nodes.py"),
    *(
        f"tests/features/test_{name}.py"
        for name in (
            "scouting",
            "dailies",
            "events",
            "ghosts",
            "leaderboards",
            "matches",
            "moderation",
            "reports",
        )
    ),
)


def main() -> None:
    oldest = f"{OLDEST_REDIS}.0"
    has_oldest = f"v={oldest}." in subprocess.check_output([redis_program(), "--version"], text=True)
    program = fetched_redis() if has_oldest else conda_program("redis-server", f"{oldest}.*", "oldest-redis")
    subprocess.check_call([program, "--version"])
    os.environ["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    os.environ["TEST_DATABASE"] = "postgresql"
    arguments = sys.argv[1:] or ["-q", "-n", "3", "--dist", "worksteal", *_TESTS]
    os.execv(sys.executable, [sys.executable, "-m", "pytest", *arguments])


if __name__ == "__main__":
    main()
