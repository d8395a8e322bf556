"""Finds a Chromium for the browser tests and the pictures. Run as a program, it gets one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def installed_chromium(whole: bool = False) -> str | None:
    """The machine's own browser. None leaves Playwright to use the one that it fetched.

    The headless shell has the same engine and no browser around it, which saves a third of the tests' time.
    """
    names = _NAMES if whole else ("chromium-headless-shell", *_NAMES)
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def _starts() -> bool:
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch(executable_path=installed_chromium(), args=FLAGS).close()
        except Error:
            return False
    return True


def main() -> None:
    if installed_chromium() or _starts():
        return
    is_debian = (
        Path("/etc/os-release").exists() and "ID=debian" in Path("/etc/os-release").read_text().split()
    )
    with_root = (
        "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation"
        " && apt-get install -y -qq chromium-headless-shell"
        if is_debian
        else f"{sys.executable} -m playwright install-deps chromium"
    )
    if not (is_debian and os.geteuid() == 0):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if not _starts() and os.geteuid() == 0:
        subprocess.run(with_root, shell=True, check=False)
    if not _starts():
        sys.exit(f"The browser tests need Chromium. Run this once: sudo sh -c '{with_root}'")


if __name__ == "__main__":
    main()
