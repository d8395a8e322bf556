"""Another player, in a process of their own, so that the load's own work is not in their timings."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from statistics import median, quantiles

from bench.rig import Socket, Target, line, playing, sockets


@dataclass
class Waits:
    ms: list[float] = field(default_factory=list)
    refused: int = 0

    @property
    def p99(self) -> float:
        return quantiles(self.ms, n=100, method="inclusive")[98]

    def __str__(self) -> str:
        return f"median {median(self.ms):.1f}, p99 {self.p99:.0f}, worst {max(self.ms):.0f} ms"


@asynccontextmanager
async def timing(target: Target, what: str = "moves") -> AsyncIterator[Waits]:
    """Of `moves`, `home` or `hints`. The waits are filled in when the block ends."""
    pipe, waits = asyncio.subprocess.PIPE, Waits()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, target.url, what, stdin=pipe, stdout=pipe
    )
    assert process.stdout
    await process.stdout.readline()
    try:
        yield waits
    finally:
        waits.ms, waits.refused = json.loads((await process.communicate(b"\n"))[0])


async def idle(target: Target, what: str = "moves") -> Waits:
    async with timing(target, what) as waits:
        await asyncio.sleep(8 if what == "hints" else 3)
    return waits


async def _hints(socket: Socket) -> AsyncIterator[None]:
    """The same positions on each run, so that runs compare."""
    while True:
        game = await socket.deal("hints")
        for seq, move in enumerate(line("hints")[:10]):
            yield
            await socket.ask(type="hint", game=game, seq=seq)
            await socket.move(game, seq, move)


async def _home(socket: Socket) -> AsyncIterator[None]:
    """Unlike a move, it needs the database."""
    while True:
        yield
        await socket.ask(type="home")


async def _main(url: str, what: str) -> None:
    async with sockets(Target(url, []), 1, address="192.0.2.2" if what == "home" else "192.0.2.1") as (
        socket,
    ):
        begin, pause_s = {"moves": (playing, 0.04), "home": (_home, 0.25), "hints": (_hints, 0.4)}[what]
        steps, refused = begin(socket), 0
        waits: list[float] = []
        for _ in range(3):
            await anext(steps)
        print("ready", flush=True)
        stop = asyncio.create_task(asyncio.to_thread(sys.stdin.readline))
        while not stop.done() or len(waits) < 2:
            began = time.perf_counter()
            try:
                await anext(steps)
            except RuntimeError:
                if what != "home":
                    raise
                steps, refused = begin(socket), refused + 1
                await anext(steps)
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(pause_s)  # within one socket's rate
    print(json.dumps([waits, refused]))


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
