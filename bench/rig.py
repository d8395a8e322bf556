"""Processes to measure, and light clients to load them with."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil
from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect

from samedeal.model.header import Deal
from samedeal.rules import rules_from
from samedeal.rules.position import FOUNDATIONS, PARTS, T1, WASTE, Position
from tools import redis_servers

Anything = TypeVar("Anything")


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True


class Target(NamedTuple):
    url: str
    processes: list[psutil.Process]
    """The server first, then its Redis."""
    redis: redis_servers.Group | None = None

    def cpu_us(self) -> list[float]:
        return [1e6 * sum(process.cpu_times()[:2]) for process in self.processes]


@contextmanager
def _process(*arguments: str) -> Iterator[Target]:
    process = psutil.Popen(
        [sys.executable, "-m", *arguments],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"SAMEDEAL_DAYS_AHEAD": "0"},
    )
    try:
        yield Target(process.stdout.readline().split()[-1].replace("http", "ws") + "/ws", [process])
    finally:
        process.kill()
        process.communicate()


def baseline(kind: str) -> Any:
    return _process("bench.baselines", kind)


def node_on(redis: redis_servers.Group) -> Any:
    return _process("samedeal", "serve", "--port", "0", "--no-rate-limits", "--redis-url", redis.url)


@contextmanager
def samedeal(fsync: str = "everysec", cluster: bool = False) -> Iterator[Target]:
    with tempfile.TemporaryDirectory() as folder:
        start = redis_servers.cluster if cluster else redis_servers.single
        redis = start(Path(folder), "--appendonly", "yes", "--appendfsync", fsync)
        try:
            with node_on(redis) as node:
                servers = [psutil.Process(server.process.pid) for server in redis.servers]
                yield Target(node.url, node.processes + servers, redis)
        finally:
            redis.kill()


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.token = ""

    async def ask(self, **request: Any) -> Any:
        await self.connection.send(to_json({"id": 1, **request}), text=True)
        return from_json(await self._answer())

    async def hello(self, token: str | None = None) -> None:
        self.token = (await self.ask(type="hello", protocol=1, token=token))["token"]

    async def move(self, game: str, seq: int, move: str) -> bytes:
        """Like `ask`, without the cost of JSON, which would take CPU from the server."""
        await self.connection.send(f'{{"type":"move","id":1,"game":"{game}","seq":{seq},"move":"{move}"}}')
        return await self._answer()

    async def deal(self, seed: str) -> str:
        return str((await self.ask(type="play", rules=RULES, deal={"seed": seed}))["game"])

    async def _answer(self) -> bytes:
        while not (frame := await self.connection.recv(decode=False)).endswith(b'"re":1}'):
            pass
        if frame.startswith(b'{"type":"error"'):
            raise RuntimeError(frame.decode())
        return frame


@asynccontextmanager
async def sockets(target: Target, count: int, *, hello: bool = True) -> AsyncIterator[list[Socket]]:
    async def open_one(_: int) -> Socket:
        socket = Socket(
            await connect(target.url, compression=None, proxy=None, ping_interval=None, max_queue=None)
        )
        if hello:
            await socket.hello()
        return socket

    opened = await in_batches(open_one, list(range(count)))
    try:
        yield opened
    finally:
        for socket in opened:
            socket.connection.transport.abort()


async def in_batches(work: Callable[[Any], Awaitable[Anything]], items: list[Any]) -> list[Anything]:
    done: list[Anything] = []
    for start in range(0, len(items), 100):
        done += await asyncio.gather(*map(work, items[start : start + 100]))
    return done


RULES = {"game": "klondike", "draw": 3}


@cache
def line(seed: str) -> list[str]:
    """A plain player's game: any move that gains something, else the stock, until that is no use."""
    rules = rules_from(RULES)
    position, moves, idle = Deal(seed).position(rules), [], 0
    while idle < 20 and position.home < 52 and (legal := rules.legal(position)):
        gain = next((move for move in legal if _gains(position, move)), None)
        idle = 0 if gain else idle + 1
        moves.append(gain or legal[-1])
        position = rules.after(position, moves[-1])
    return moves


def _gains(position: Position, move: str) -> bool:
    source, target, count = PARTS[move]
    uncovers = 0 < position.down[source] == len(position.piles[source]) - count
    return target in FOUNDATIONS or (source == WASTE and target >= T1) or uncovers


SEEDS = [f"bench {number}" for number in range(4000)]


_next_seed = itertools.cycle(SEEDS)


async def playing(socket: Socket) -> AsyncIterator[None]:
    """Plays one game after another, and pauses before each move."""
    for seed in _next_seed:
        game = await socket.deal(seed)
        for seq, move in enumerate(line(seed)):
            yield
            answer = await socket.move(game, seq, move)
        if b'"status":"playing"' in answer:
            await socket.ask(type="resign", game=game, seq=len(line(seed)))
