"""Crowds that all do one thing, at full size and at a tenth, and what another player's moves take then."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable

from bench.bystander import Waits, idle, timing
from bench.rig import (
    RULES,
    SEEDS,
    Figure,
    Socket,
    Target,
    add_attempts,
    behind,
    in_batches,
    samedeal,
    sockets,
)
from samedeal.core.games.store import GameStore
from samedeal.features.accounts.credentials import CredentialStore
from samedeal.features.leaderboards.store import BoardStore
from samedeal.model.header import Deal, Header
from samedeal.model.ids import new_id
from samedeal.model.result import Result

SECONDS = 10
RACERS = 50
Outcome = tuple[Waits, str, bool]
"""Another player's waits, what else was seen, and whether the target was met."""


async def _at_two_sizes(
    name: str, size: int, goal: str, rush: Callable[[Target, int], Awaitable[Outcome]]
) -> list[Figure]:
    figures = []
    for count in (size // 10, size):
        with samedeal(limits=True) as target:
            calm = await idle(target)
            waits, seen, met = await rush(target, count)
        figures.append(Figure(name.format(f"{count:,}"), seen, goal, met))
        figures.append(Figure("  another player's move", f"{waits} (idle: {calm})"))
    return figures


def _discard_pushes(crowd: list[Socket]) -> list[int]:
    """Reads without parsing, which would take CPU from the server. Returns a counter of the bytes."""
    received = [0]

    class Discard(asyncio.Protocol):
        def data_received(self, data: bytes) -> None:
            received[0] += len(data)

    for socket in crowd:
        socket.connection.transport.set_protocol(Discard())
    return received


async def _quick_match(target: Target, count: int) -> Outcome:
    async def be_dealt(socket: Socket) -> None:
        await socket.ask(type="quick_match", challenge="klondike-3")
        await socket.pushed("game")

    async with sockets(target, count) as crowd, timing(target) as waits:
        began, before = time.monotonic(), sum(target.cpu_us())
        await asyncio.wait_for(asyncio.gather(*map(be_dealt, crowd)), 60)
        seconds, cpu_ms = time.monotonic() - began, (sum(target.cpu_us()) - before) / 1000 / count
    return waits, f"all dealt in {seconds:.1f} s; {cpu_ms:.1f} ms of CPU each", seconds <= 15


async def rush_match() -> list[Figure]:
    return await _at_two_sizes("{} ask for a quick match at once", 1_000, "15 s", _quick_match)


async def _board(target: Target, count: int) -> Outcome:
    async with sockets(target, count) as crowd, sockets(target, 2 * SECONDS) as players:
        await in_batches(lambda socket: socket.ask(type="watch", challenge="klondike-3"), crowd)
        _discard_pushes(crowd)
        async with timing(target) as waits:
            began, before = time.monotonic(), target.cpu_us()[0]
            for player in players:
                game = (await player.ask(type="daily", challenge="klondike-3"))["game"]
                await player.move(game, 0, "s-w")
                await player.ask(type="resign", game=game, seq=1)
                await asyncio.sleep(0.5)
            share = (target.cpu_us()[0] - before) / 1e6 / (time.monotonic() - began)
    return waits, f"{share:.0%} of the node", waits.p99 < 50


async def rush_board() -> list[Figure]:
    return await _at_two_sizes("{} watch a board with 2 results a second", 2_000, "p99 50 ms", _board)


async def _week(target: Target, count: int) -> Outcome:
    chance = random.Random(1)
    async with behind(target) as node:
        daily = node.clock.daily("klondike-3", -7)
        days = [node.clock.daily("klondike-3", day - 7 - daily.date.weekday()) for day in range(7)]
        await add_attempts(
            node, {day: [Result(52, chance.randrange(900_000)) for _ in range(100 * count)] for day in days}
        )
    async with sockets(target, count) as crowd, timing(target) as waits:
        began, week = time.monotonic(), {"period": "week", "date": str(daily.date)}
        await asyncio.gather(*(socket.ask(type="season", **week) for socket in crowd))
        seconds = time.monotonic() - began
    return waits, f"of {100 * count:,} players; all answered in {seconds:.2f} s", max(waits.ms) < 100


async def rush_week() -> list[Figure]:
    return await _at_two_sizes("{} ask for a week that is not cached", 100, "no wait of 100 ms", _week)


async def _tables(target: Target, count: int) -> Outcome:
    racing = Waits()

    async def race_on(number: int, game: str) -> None:
        await asyncio.sleep(number / RACERS)
        for seq in range(SECONDS):
            began = time.perf_counter()
            await racers[number].move(game, seq, "w-s" if seq % 9 == 8 else "s-w")
            racing.ms.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(1)

    async def watch_all(socket: Socket) -> None:
        await socket.ask(type="watch", race=code)
        for game in games:
            await socket.ask(type="watch", game=game)

    async with sockets(target, RACERS) as racers, sockets(target, count) as crowd:
        lobby = await racers[0].ask(type="race_create", rules=RULES, deal={"seed": SEEDS[0]}, open_table=True)
        code = lobby["race"]
        for racer in racers:
            await racer.ask(type="race_join", race=code)
        await racers[0].ask(type="race_start", race=code)
        games = [(await racer.pushed("game"))["game"] for racer in racers]
        await in_batches(watch_all, crowd)
        received = _discard_pushes(crowd)
        async with timing(target) as waits:
            await asyncio.gather(*map(race_on, range(RACERS), games))
    return waits, f"racers: {racing}; {received[0] / count / SECONDS / 1000:.0f} KB/s each", racing.p99 < 50


async def rush_tables() -> list[Figure]:
    return await _at_two_sizes("{} watch every table of a race of 50", 500, "p99 50 ms", _tables)


async def _closing(target: Target, count: int) -> Outcome:
    async def abandon(_: int) -> None:
        player = new_id()
        await node.services[CredentialStore].create_player(player, "Absent", now)
        header = Header(new_id(), player, daily.rules, deal, now, "daily", deadline=closes_at)
        await node.services[GameStore].create(header, [("s-w", 0)])

    async with behind(target) as node, sockets(target, 1) as (host,):
        daily, now = node.clock.daily("klondike-3"), node.clock.now()
        deal, closes_at = Deal("abandoned", daily=daily), now + 15_000 + count // 2
        await in_batches(abandon, list(range(count)))
        code = (await host.ask(type="race_create", rules={"game": "calculation"}))["race"]
        for _ in range(5):
            await host.ask(type="race_add_bot", race=code, strength="hard")
        await host.ask(type="race_start", race=code)
        await asyncio.sleep((closes_at - node.clock.now()) / 1000)
        async with timing(target) as waits:
            still_ms, seats = 0, (await host.ask(type="race_join", race=code))["players"][1:]
            while await node.services[BoardStore].total(daily) < count:
                await asyncio.sleep(0.2)
                for seat in seats:
                    if not (game := await node.core.games.get(seat["game"])).ended:
                        still_ms = max(still_ms, node.clock.now() - game.last_at)
            seconds = (node.clock.now() - closes_at) / 1000
    seen = (
        f"closed in {seconds:.1f} s; a bot's longest pause {still_ms / 1000:.1f} s (its own are up to 2.4 s)"
    )
    return waits, seen, still_ms < 4000


async def rush_closing() -> list[Figure]:
    return await _at_two_sizes("{} attempts close at once", 20_000, "4 s", _closing)
