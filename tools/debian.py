"""Programs that the tests take from Debian's packages. As root, it installs those that are missing."""

import os
import shutil
import subprocess

from filelock import FileLock
from platformdirs import user_cache_path


def program(name: str, package: str = "") -> str:
    """Returns its path."""
    require({name: package or name})
    return str(_which(name))


def require(packages: dict[str, str]) -> None:
    """`packages` names the package of each program."""
    if not (missing := [package for name, package in packages.items() if not _which(name)]):
        return
    install = f"apt-get update -qq && apt-get install -y -qq --no-install-recommends {' '.join(missing)}"
    if os.geteuid() == 0:
        with FileLock(user_cache_path("samedeal", ensure_exists=True) / "apt.lock"):
            if not all(map(_which, packages)):
                subprocess.run(install, shell=True, check=False, stdout=subprocess.DEVNULL)
    if not all(map(_which, packages)):
        raise OSError(
            f"These tests need {', '.join(missing)}. On Debian, run this once: sudo sh -c '{install}'"
        )


def _which(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path="/usr/sbin")
