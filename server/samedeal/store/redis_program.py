"""Finds a Redis server program, or fetches conda-forge's into the user's cache."""

import asyncio
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from samedeal.store.checks import OLDEST_REDIS
from samedeal.store.errors import CannotStart

_RATTLER = "py-rattler==0.30.0"


def redis_program() -> Path:
    for name in ("redis-server", "valkey-server"):
        found = shutil.which(name)
        if found and _major_version(found) >= OLDEST_REDIS:
            return Path(found)
    return fetched_redis()


def fetched_redis() -> Path:
    try:
        return conda_program("redis-server", f">={OLDEST_REDIS}")
    except Exception as error:  # rattler's errors have no common base
        reason = str(error).partition("\n")[0]
        raise CannotStart(
            f"Cannot fetch Redis ({reason}). Install Redis {OLDEST_REDIS} or later, or pass --redis-url."
        ) from None


def conda_program(name: str, version: str = "", folder: str = "") -> Path:
    """The program of a conda-forge package of the same name. It is fetched once, and needs no root."""
    cache = user_cache_path("samedeal", ensure_exists=True)
    prefix = cache / (folder or name)
    complete = prefix / ".complete"
    with FileLock(cache / f"{name}.lock"):
        if not complete.exists():
            print(f"Fetching {name} from conda-forge into {prefix} (once)...", file=sys.stderr, flush=True)
            shutil.rmtree(prefix, ignore_errors=True)
            with _installer(), ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop
                thread.submit(asyncio.run, _install(f"{name} {version}".strip(), prefix)).result()
            complete.touch()
    return prefix / "bin" / name


@contextmanager
def _installer() -> Iterator[None]:
    """Conda's installer takes 86 MB and is needed once at most, so it is borrowed for that once."""
    with TemporaryDirectory() as folder:
        if not find_spec("rattler"):
            pip = [sys.executable, "-m", "pip", "install", "-qq", "--target", folder, _RATTLER]
            if subprocess.run(pip, stdout=sys.stderr, check=False).returncode:
                raise OSError(f"pip could not install {_RATTLER}")
            sys.path.append(folder)
        yield


async def _install(package: str, prefix: Path) -> None:
    import rattler

    platform = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], [package], virtual_packages=platform)
    await rattler.install(records, prefix, show_progress=False)


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    except OSError:
        return 0
    found = re.search(r"v=(\d+)", said)
    return int(found[1]) if found else 0
