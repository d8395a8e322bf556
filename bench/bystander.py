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

_PAUSE_S = 0.04  # within one socket's rate
_HINT_PAUSE_S = 0.4


@dataclass
class Waits:
    ms: list[float] = field(default_factory=list)

    @property
    def p99(self) -> float:
        return quantiles(self.ms, n=100, method="inclusive")[98]

    def __str__(self) -> str:
        return f"median {median(self.ms):.1f}, p99 {self.p99:.0f}, worst {max(self.ms):.0f} ms"


@asynccontextmanager
async def timing(target: Target, what: str = "moves") -> AsyncIterator[Waits]:
    """Of `moves` or `hints`. The waits are filled in when the block ends."""
    pipe, waits = asyncio.subprocess.PIPE, Waits()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, target.url, what, stdin=pipe, stdout=pipe
    )
    assert process.stdout
    await process.stdout.readline()
    try:
        yield waits
    finally:
        waits.ms = json.loads((await process.communicate(b"\n"))[0])


async def idle(target: Target, what: str = "moves") -> Waits:
    async with timing(target, what) as waits:
        await asyncio.sleep(3 if what == "moves" else 8)
    return waits


async def _hints(socket: Socket) -> AsyncIterator[None]:
    """The same positions on each run, so that runs compare."""
    while True:
        game = await socket.deal("hints")
        for seq, move in enumerate(line("hints")[:10]):
            yield
            await socket.ask(type="hint", game=game, seq=seq)
            await socket.move(game, seq, move)


async def _main(url: str, what: str) -> None:
    async with sockets(Target(url, []), 1, address="192.0.2.1") as (socket,):
        steps = playing(socket) if what == "moves" else _hints(socket)
        waits: list[float] = []
        for _ in range(3):
            await anext(steps)
        print("ready", flush=True)
        stop = asyncio.create_task(asyncio.to_thread(sys.stdin.readline))
        while not stop.done() or len(waits) < 2:
            began = time.perf_counter()
            await anext(steps)
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(_PAUSE_S if what == "moves" else _HINT_PAUSE_S)
    print(json.dumps(waits))


if __name__ == "__main__":
    asyncio.run(_main(*sys.argv[1:]))
