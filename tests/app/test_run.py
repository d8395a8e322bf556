"""`./run` on machines that the pinned packages do not fit."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

RUN = Path(__file__).parents[2] / "run"
INTEL_MAC = "sys.platform = 'darwin'; platform.machine = lambda: 'x86_64'"


def run_on(machine, path):
    program = (
        f"import platform, runpy, shutil, subprocess, sys, sysconfig; sysconfig.get_config_vars(); {machine}"
    )
    command = [
        sys.executable,
        "-c",
        f"{program}; runpy.run_path({str(RUN)!r}, run_name='__main__')",
        "--help",
    ]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": str(path)})


@pytest.mark.parametrize(
    ("machine", "words"),
    [
        ("sys.version_info = (3, 15)", "3.11 to 3.14"),
        (f"sys.version_info = (3, 14); {INTEL_MAC}", "3.11 to 3.13"),
        ("sysconfig.get_config_vars()['HOST_GNU_TYPE'] = 'x86_64-alpine-linux-musl'", "Alpine"),
    ],
)
def test_one_clear_line(tmp_path, machine, words):
    ended = run_on(machine, tmp_path)
    assert (ended.returncode, len(ended.stderr.splitlines()), words in ended.stderr) == (1, 1, True)


def test_a_python_that_works_is_preferred(tmp_path):
    (tmp_path / "python3.11").symlink_to(sys.executable)
    assert "./run test" in run_on("sys.version_info = (3, 15)", tmp_path).stdout
