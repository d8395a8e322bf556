"""Processes to measure, and light clients to load them with."""

import asyncio
import itertools
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import cache
from ipaddress import IPv4Network
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import psutil
from pydantic_core import from_json, to_json
from websockets.asyncio.client import ClientConnection, connect

from samedeal.app.node import Node
from samedeal.core.games.past import GAMES
from samedeal.core.players.store import PLAYERS
from samedeal.games import rules_from
from samedeal.games.klondike.rules import FOUNDATIONS, PARTS, T1, WASTE
from samedeal.model.daily import Daily
from samedeal.model.header import Deal
from samedeal.model.result import Result
from samedeal.rules.position import Position
from samedeal.settings import Settings
from tools import redis_servers
from tools.postgres import Postgres

Anything = TypeVar("Anything")
_addresses = itertools.cycle(
    IPv4Network("198.18.0.0/15")
)  # set aside for benchmarks; only ever named in a header


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True


class Stores(NamedTuple):
    redis: redis_servers.Group
    database_url: str
    postgres: Postgres | None


class Target(NamedTuple):
    url: str
    processes: list[psutil.Process]
    """The server first, then its Redis."""
    stores: Stores | None = None

    def cpu_us(self) -> list[float]:
        return [1e6 * sum(process.cpu_times()[:2]) for process in self.processes]


QUIET = {"SAMEDEAL_DAYS_AHEAD": "0", "SAMEDEAL_WARM_SOLVER": "false", "SAMEDEAL_SPARE_TIME": "false"}
"""No work in the background."""


@contextmanager
def _process(*arguments: str, under: Sequence[str] = (), **variables: str) -> Iterator[Target]:
    process = psutil.Popen(
        [*under, sys.executable, "-m", *arguments],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | QUIET | variables,
    )
    try:
        yield Target(process.stdout.readline().split()[-1].replace("http", "ws") + "/ws", [process])
    finally:
        with suppress(psutil.NoSuchProcess):
            for started in (*process.children(recursive=True), process):
                started.kill()
        process.communicate()


def baseline(kind: str, under: Sequence[str] = ()) -> Any:
    return _process("bench.baselines", kind, under=under)


def node_on(stores: Stores, limits: bool = False, port: int = 0, **options: Any) -> Any:
    """With `limits` they are as shipped, and each socket names its own address, as a proxy would."""
    flags = (
        "--port",
        str(port),
        "--redis-url",
        stores.redis.url,
        "--database-url",
        stores.database_url,
        *([] if limits else ["--no-rate-limits"]),
    )
    return _process("samedeal", "serve", *flags, SAMEDEAL_TRUSTED_PROXIES="127.0.0.1", **options)


@contextmanager
def own_stores(fsync: str = "everysec", cluster: bool = False) -> Iterator[Stores]:
    """The database is SQLite, or with BENCH_DATABASE=postgresql that. Either syncs each commit."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        start = redis_servers.cluster if cluster else redis_servers.single
        redis = start(Path(folder), "--appendonly", "yes", "--appendfsync", fsync)
        stack.callback(redis.kill)
        if os.environ.get("BENCH_DATABASE") == "postgresql":
            postgres = Postgres(fsync=True)
            stack.callback(postgres.remove)
            yield Stores(redis, postgres.new_database(), postgres)
        else:
            yield Stores(redis, f"sqlite:///{folder}/site.db", None)


@contextmanager
def samedeal(fsync: str = "everysec", cluster: bool = False, **options: Any) -> Iterator[Target]:
    with own_stores(fsync, cluster) as stores, node_on(stores, **options) as node:
        servers = [psutil.Process(server.process.pid) for server in stores.redis.servers]
        yield Target(node.url, node.processes + servers, stores)


@asynccontextmanager
async def behind(target: Target) -> AsyncIterator[Node]:
    """A node that does not serve, to fill the target's stores with."""
    assert target.stores
    node = Node(Settings(database_url=target.stores.database_url), target.stores.redis.url)
    await node.open()
    try:
        yield node
    finally:
        await node.core.close()


async def add_attempts(node: Node, results: Mapping[Daily, Sequence[Result]]) -> None:
    """Gives each daily those results, by players with the ids 000000000000 and on."""
    database = node.core.database
    async with database.transaction(is_long=True):
        names = [f"{number:012}" for number in range(max(map(len, results.values())))]
        await database.execute_each(database.insert_new(PLAYERS), [{"id": one, "name": one} for one in names])
        for daily, found in results.items():
            attempt = {"kind": "daily", "has_moved": True, **daily._asdict()}
            rows = [
                {
                    "id": f"{player}{daily.challenge}{daily.date}",
                    "owner": player,
                    **attempt,
                    **result._asdict(),
                }
                for player, result in zip(names, found, strict=False)
            ]
            await database.execute_each(GAMES.insert(), rows)


class Socket:
    def __init__(self, connection: ClientConnection) -> None:
        self.connection = connection
        self.token = self.id = ""

    async def ask(self, **request: Any) -> Any:
        await self.connection.send(to_json({"id": 1, **request}), text=True)
        return from_json(await self._answer())

    async def hello(self, token: str | None = None, **fields: Any) -> None:
        welcome = await self.ask(type="hello", protocol=1, token=token, **fields)
        self.token, self.id = welcome["token"], welcome["player"]["id"]

    async def move(self, game: str, seq: int, move: str) -> bytes:
        """Like `ask`, without the cost of JSON, which would take CPU from the server."""
        await self.connection.send(f'{{"type":"move","id":1,"game":"{game}","seq":{seq},"move":"{move}"}}')
        return await self._answer()

    async def pushed(self, kind: str) -> Any:
        start = f'{{"type":"{kind}"'.encode()
        while not (frame := await self.connection.recv(decode=False)).startswith(start):
            pass
        return from_json(frame)

    async def deal(self, seed: str) -> str:
        return str((await self.ask(type="play", rules=RULES, deal={"seed": seed}))["game"])

    async def _answer(self) -> bytes:
        while not (frame := await self.connection.recv(decode=False)).endswith(b'"re":1}'):
            pass
        if frame.startswith(b'{"type":"error"'):
            raise RuntimeError(frame.decode())
        return frame


@asynccontextmanager
async def sockets(
    target: Target, count: int, *, hello: bool = True, address: str = "", **fields: Any
) -> AsyncIterator[list[Socket]]:
    """Each has an address of its own, unless one is given. `fields` go into each hello."""

    async def open_one(_: int) -> Socket:
        headers = {"X-Forwarded-For": address or str(next(_addresses))}
        options: dict[str, Any] = dict.fromkeys(
            ("compression", "proxy", "ping_interval", "max_queue", "max_size")
        )
        socket = Socket(await connect(target.url, additional_headers=headers, **options))
        if hello:
            await socket.hello(**fields)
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


METERED: dict[str, Any] = {
    "limits": True,
    "SAMEDEAL_MESSAGES_PER_SECOND": "100000",
    "SAMEDEAL_SOCKETS_PER_ADDRESS": "100000",
}
"""Options for a node that counts what each socket takes, and never holds one back."""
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


def restart_seeds() -> None:
    while next(_next_seed) != SEEDS[-1]:
        pass


async def playing(socket: Socket) -> AsyncIterator[None]:
    """Plays one game after another, and pauses before each move."""
    for seed in _next_seed:
        game = await socket.deal(seed)
        for seq, move in enumerate(line(seed)):
            yield
            answer = await socket.move(game, seq, move)
        if b'"status":"playing"' in answer:
            await socket.ask(type="resign", game=game, seq=len(line(seed)))
