"""A round of an event on two nodes, under the limits as shipped."""

import asyncio
import random
import time
from collections import Counter
from statistics import median
from typing import Any

from pydantic_core import from_json

from bench.bystander import Waits
from bench.rig import RULES, Figure, Socket, behind, in_batches, line, node_on, samedeal, sockets
from samedeal.features.deals.pool import DealPool

SEED = "bench 1"
SECONDS = 20
MOVE_EVERY_S = 2
_EVENT, _GAME = b'{"type":"event"', b'{"type":"game"'


class _Entrant:
    """Reads all the time, and parses nothing but its deal, which would take CPU from the server."""

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self.dealt: asyncio.Future[tuple[float, bytes]] = asyncio.Future()
        self.pushed = Counter[str]()
        self.has_result = asyncio.Event()
        self._answers = asyncio.Queue[bytes]()
        self.reader = asyncio.create_task(self._read())

    async def play(self, waits: Waits) -> None:
        game = from_json((await self.dealt)[1])["game"]
        await asyncio.sleep(random.uniform(0, MOVE_EVERY_S))
        for seq, move in enumerate(line(SEED)[: SECONDS // MOVE_EVERY_S]):
            began = time.perf_counter()
            await self.socket.connection.send(
                f'{{"type":"move","id":1,"game":"{game}","seq":{seq},"move":"{move}"}}'
            )
            answer = await self._answers.get()
            waits.ms.append(1000 * (time.perf_counter() - began))
            if not answer.startswith(_GAME):
                raise RuntimeError(answer.decode())
            await asyncio.sleep(MOVE_EVERY_S)

    async def _read(self) -> None:
        while True:
            frame = await self.socket.connection.recv(decode=False)
            if frame.endswith(b'"re":1}'):
                self._answers.put_nowait(frame)
            elif frame.startswith(_GAME) and not self.dealt.done():
                self.dealt.set_result((time.time(), frame))
            elif frame.startswith(_EVENT):
                self.pushed.update(frames=1, bytes=len(frame))
                if b'"status":"finished"' in frame:
                    self.has_result.set()


async def _round(count: int, address: str = "") -> list[Figure]:
    with samedeal(limits=True) as one:
        assert one.stores
        async with behind(one) as node:
            await node.services[DealPool].add("klondike-3", 1, SEED)
        with node_on(one.stores, limits=True) as other:
            async with (
                sockets(one, 1) as (owner,),
                sockets(one, count // 2, address=address) as here,
                sockets(other, count // 2, address=address) as there,
            ):
                return await _play(owner, here + there, " behind one address" if address else "")


async def _play(owner: Socket, crowd: list[Socket], where: str) -> list[Figure]:
    event: dict[str, Any] = {
        "event": (await owner.ask(type="event_create", name="Bench", rules=RULES, rounds=1))["event"]
    }
    await in_batches(lambda socket: socket.ask(type="event_join", **event), crowd)
    entrants, waits = [_Entrant(socket) for socket in crowd], Waits()
    await owner.ask(type="watch", **event)
    await asyncio.sleep(3)
    starts_at = (await owner.ask(type="event_start", **event))["next_round_at"] / 1000
    playing = asyncio.gather(*(entrant.play(waits) for entrant in entrants))
    dealt_s = max([(await entrant.dealt)[0] for entrant in entrants]) - starts_at
    for entrant in entrants:
        entrant.pushed.clear()
    began = time.monotonic()
    await playing
    seconds = time.monotonic() - began
    frames, size = (
        median(entrant.pushed[what] for entrant in entrants) / seconds for what in ("frames", "bytes")
    )
    await owner.ask(type="event_end_round", **event)
    for entrant in entrants:
        await entrant.has_result.wait()
        entrant.reader.cancel()
    ended_s = time.monotonic() - began - seconds
    return [
        Figure(
            f"{len(crowd):,} entrants{where}: the last is dealt after",
            f"{dealt_s:.2f} s",
            "2 s",
            dealt_s <= 2,
        ),
        Figure("  their moves", str(waits), "p99 50 ms", waits.p99 < 50),
        Figure("  pushed to each, in a second", f"{frames:.1f} frames, {size / 1000:.1f} KB"),
        Figure("  from the round's end until all have the result", f"{ended_s:.1f} s"),
    ]


async def event() -> list[Figure]:
    return [*await _round(100), *await _round(1000), *await _round(200, address="203.0.113.1")]
