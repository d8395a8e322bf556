"""WebKit and Firefox under WebDriver. Run as a program, it gets them if need be."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from samedeal.store.redis_program import conda_program
from tools import debian

_PACKAGES = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "firefox-esr": "firefox-esr"}


@contextmanager
def _display() -> Iterator[str]:
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit() -> Iterator[WebDriver]:
    with _display() as display:
        service = WebKitService(shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    options.add_argument("-headless")
    with webdriver.Firefox(options, FirefoxService(str(conda_program("geckodriver")))) as driver:
        yield driver


def main() -> None:
    debian.require(_PACKAGES)
    conda_program("geckodriver")


if __name__ == "__main__":
    main()
