"""Instructions for a move, counted by callgrind, which the machine's noise does not move."""

import asyncio
import re
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from bench.moves import echoing
from bench.rig import METERED, Figure, Target, baseline, playing, restart_seeds, samedeal, sockets

SOCKETS = 50
MESSAGES = 120  # for each socket: about two games, with their dealing and settling


async def _per_message(target: Target, folder: Path) -> float:
    def control(*command: str) -> None:
        pid = f"--pid={target.processes[0].pid}"
        subprocess.run(["vgdb", pid, *command], check=True, capture_output=True)

    async def step(steps: AsyncIterator[None], count: int) -> None:
        for _ in range(count):
            await anext(steps)

    restart_seeds()
    async with sockets(target, SOCKETS, hello=bool(target.stores)) as opened:
        work = [playing(socket) if target.stores else echoing(socket) for socket in opened]
        await asyncio.gather(*(step(steps, 20) for steps in work))  # Python specialises warm code
        control("instrumentation", "on")
        await asyncio.gather(*(step(steps, MESSAGES) for steps in work))
        control("dump")
    (dump,) = folder.glob(f"{target.processes[0].pid}.*")
    return int(re.findall(r"(?m)^totals: (\d+)", dump.read_text())[0]) / SOCKETS / MESSAGES


async def instructions() -> list[Figure]:
    if not shutil.which("valgrind"):
        return [Figure("Instructions for a move", "not counted: valgrind is not installed")]
    figures = []
    with tempfile.TemporaryDirectory() as folder:
        under = (
            "valgrind",
            "-q",
            "--tool=callgrind",
            "--instr-atstart=no",
            f"--callgrind-out-file={folder}/%p",
        )
        with baseline("echo", under) as bare:
            echo = await _per_message(bare, Path(folder))
        for name, options in {"without limits": {}, "with limits": METERED}.items():
            with samedeal(under=under, **options) as target:
                ours = await _per_message(target, Path(folder))
            measured = f"{ours / 1000:.0f} thousand ({ours / echo:.2f} x; echo {echo / 1000:.0f} thousand)"
            figures.append(Figure(f"The node's instructions for a move, {name}", measured))
    return figures
