"""Writing files that derive from the source."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).parents[1]


def formatted(code: str) -> str:
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "generated.py"]
    return subprocess.check_output(command, input=code, text=True, cwd=ROOT)


def write(files: Mapping[str, str]) -> None:
    """With --check, it writes nothing, and fails if one is stale."""
    stale = [
        name
        for name, text in files.items()
        if not (ROOT / name).exists() or (ROOT / name).read_text() != text
    ]
    if stale and "--check" in sys.argv:
        sys.exit(f"Stale: {', '.join(stale)}. Run ./run generate.")
    for name in stale:
        (ROOT / name).write_text(files[name])
