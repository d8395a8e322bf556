"""What it costs to be watched, and what a full race sends to each socket."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from bench.rig import RULES, SEEDS, Figure, Socket, Target, baseline, in_batches, line, samedeal, sockets

WATCHERS = 2_000
RACERS = 50
RACE_SECONDS = 5


async def _cpu_per_delivery(
    target: Target, audience: list[Socket], send: Callable[[int], Awaitable[object]], count: int
) -> float:
    async def receive(socket: Socket) -> None:
        while (await socket.connection.recv(decode=False)).startswith(b'{"type":"watchers"'):
            pass

    before = sum(target.cpu_us())
    for step in range(count):
        await send(step)
        for socket in audience:
            await receive(socket)
    return (sum(target.cpu_us()) - before) / count / len(audience)


async def watchers() -> list[Figure]:
    seed = max(SEEDS[:100], key=lambda seed: len(line(seed)))
    moves, rounds = line(seed), []
    with samedeal() as target, baseline("relay") as bare:
        async with (
            sockets(target, WATCHERS + 1) as (player, *audience),
            sockets(bare, WATCHERS, hello=False) as crowd,
        ):
            for _ in range(3):
                game = await player.deal(seed)

                def watch(socket: Socket, game: str = game) -> Awaitable[object]:
                    return socket.ask(type="watch", game=game)

                def move(seq: int, game: str = game) -> Awaitable[bytes]:
                    return player.move(game, seq, moves[seq])

                await in_batches(watch, audience)
                ours = await _cpu_per_delivery(target, audience, move, len(moves))
                text = (await player.move(game, 0, moves[0])).decode()
                theirs = await _cpu_per_delivery(bare, crowd, _sender(crowd[0], text), len(moves))
                rounds.append((ours / theirs, ours, theirs))
    ratio, ours, theirs = sorted(rounds)[1]
    measured = f"{ratio:.2f} x ({ours:.1f} us; bare broadcast {theirs:.1f} us)"
    return [Figure("CPU for a delivery to 2,000 watchers", measured, "1.5 x", ratio <= 1.5)]


def _sender(socket: Socket, text: str) -> Callable[[int], Awaitable[None]]:
    return lambda _: socket.connection.send(text)


async def _pushes_per_second(target: Target, moves_per_second: int) -> float:
    async with sockets(target, RACERS + 1) as (watcher, *racers):
        code = (await racers[0].ask(type="race_create", rules=RULES, deal={"seed": SEEDS[0]}))["race"]
        for racer in racers:
            await racer.ask(type="race_join", race=code)
        await racers[0].ask(type="race_start", race=code)
        while (race := await watcher.ask(type="watch", race=code))["status"] != "running":
            await asyncio.sleep(0.1)

        async def play(number: int) -> None:
            await asyncio.sleep(number / RACERS / moves_per_second)
            for seq in range(RACE_SECONDS * moves_per_second):
                move = "w-s" if seq % 9 == 8 else "s-w"
                await racers[number].move(race["players"][number]["game"], seq, move)
                await asyncio.sleep(1 / moves_per_second)

        pushes = 0

        async def count() -> None:
            nonlocal pushes
            async for _ in watcher.connection:
                pushes += 1

        counting, began = asyncio.create_task(count()), time.monotonic()
        await asyncio.gather(*map(play, range(RACERS)))
        counting.cancel()
        return pushes / (time.monotonic() - began)


async def race() -> list[Figure]:
    with samedeal() as target:
        slow, fast = await _pushes_per_second(target, 1), await _pushes_per_second(target, 15)
    measured = f"{slow:.1f} a second at 1 move a second each, {fast:.1f} at 15"
    return [Figure("Pushes to a socket in a race of 50", measured, "bounded", fast < 1.5 * slow)]
