"""Nodes on a real Redis, under a clock that the test sets."""

import asyncio
import datetime
import socket
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import wraps

from pydantic import TypeAdapter

from samedeal.app.backup import restore_backup
from samedeal.app.node import Node
from samedeal.core.players.careers import CareerStore
from samedeal.features.deals.daily_seeds import DAILY_SEEDS, DailySeedStore
from samedeal.features.deals.pool import DealPool
from samedeal.features.deals.supply import DealSupply
from samedeal.model.ids import new_seed
from samedeal.model.rating import Rating
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart
from samedeal_protocol.answers import AnyAnswer
from tests.support import databases
from tests.support.client import Client
from tests.support.deals import SEEDS

ANSWER = TypeAdapter(AnyAnswer)
SOON_DONE = ("event", "event_deal", "post")
"""Timers that run beside the sweep, and that a jump of the clock waits for."""

_warm_solvers = []
"""A solver process takes seconds to start and keeps no state, so one node leaves its idle one to the next."""

# The clock stands still in tests, so rates would never refill. `no_rate_limits` lifts the pace check too.
ROOMY = dict.fromkeys(
    (
        "message_burst",
        "sockets_per_address",
        "new_players_per_hour",
        "race_guesses_per_hour",
        "reports_per_hour",
    ),
    10**6,
)


def reserved_port():
    """A socket that keeps its port from other processes. A node can still listen on it."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


def one_at_a_time(job):
    """Or `advance` could return while the node's own run of a job still held the work that was due."""
    turn = asyncio.Lock()

    @wraps(job)
    async def run():
        async with turn:
            await job()

    run.turn = turn
    return run


class FakeClock:
    def __init__(self):
        self.set("2027-01-01T12:00:00Z")

    def set(self, moment):
        self.ms = int(datetime.datetime.fromisoformat(moment).timestamp() * 1000)

    def now(self):
        return self.ms

    async def synchronise(self):
        pass


class World:
    def __init__(self, redis_url, clock=None, **settings):
        self.settings = ROOMY | settings
        self.redis_url = redis_url
        self.clock = clock or FakeClock()
        self.nodes = []
        self.clients = []
        self._ports = []

    async def add_node(self, port=0, **settings):
        for running in self.nodes:  # or a jump of the clock that none has seen would pass for an outage
            await running.core.uptime.beat()
        if not port:  # It is held to the end, so that the node can come back at the same address.
            self._ports.append(reserved_port())
            port = self._ports[-1].getsockname()[1]
        listener = socket.create_server(("127.0.0.1", port))
        node = Node(
            Settings(**{"database_url": databases.url()} | self.settings | settings),
            self.redis_url,
            self.clock,
        )
        # A slow machine must not change what a test sees.
        node.core.settlement.patience_s = node.core.database.patience_s = 60
        if _warm_solvers:
            node.core.solver._idle[-1] = _warm_solvers.pop()
        node.jobs = [job._replace(run=one_at_a_time(job.run)) for job in node.jobs]
        # A daily that nobody has rigged takes any seed, which spares most tests the solver.
        supply = node.services[DealSupply]
        supply._make = lambda daily: supply.daily_seeds.fix(daily, new_seed(), daily.difficulty)
        node.port = listener.getsockname()[1]
        node.url, node.ws_url = f"http://127.0.0.1:{node.port}", f"ws://127.0.0.1:{node.port}/ws"
        node.stack = AsyncExitStack()
        try:
            await node.stack.enter_async_context(node.serving(listener))
        except CannotStart:
            listener.close()
            raise
        self.nodes.append(node)
        return node

    async def stop_node(self, node):
        self.nodes.remove(node)
        if (idle := node.core.solver._idle) and idle[-1]._process and not _warm_solvers:
            _warm_solvers.append(idle.pop())
        await node.stack.aclose()

    async def outage(self, **time):
        """Stops every node for that long, and then starts one at the first one's address."""
        port = self.nodes[0].port
        for node in list(self.nodes):
            await self.stop_node(node)
        await self.advance(**time)
        await self.add_node(port)
        await self.advance()

    async def restore(self, file, replace=True):
        """As a host does it: with every node stopped. One is then started at the first one's address."""
        port, settings = self.nodes[0].port, self.nodes[0].core.settings
        for node in list(self.nodes):
            await self.stop_node(node)
        node = Node(settings, self.redis_url, self.clock)
        try:
            await restore_backup(node, file, replace)
        finally:
            await node.core.close()
        await self.add_node(port)

    async def connect(self, node=None, **options):
        self.clients.append(client := await Client.open((node or self.nodes[0]).ws_url, **options))
        return client

    async def player(self, name=None, node=None):
        return await (await self.connect(node)).hello(name=name)

    async def again(self, player, node=None):
        """The same player on another socket."""
        return await (await self.connect(node)).hello(token=player.token)

    async def advance(self, **time):
        self.clock.ms += int(datetime.timedelta(**time).total_seconds() * 1000)
        for node in self.nodes:
            await node.do_chores()
            running = node.core.scheduler.slow_tasks
            await asyncio.gather(*(task for due, task in running.items() if due.kind in SOON_DONE))

    @asynccontextmanager
    async def without_jobs(self):
        """Jobs run by the real clock, so one could otherwise fall in the middle of a test's steps."""
        async with AsyncExitStack() as stack:
            for job in (job for node in self.nodes for job in node.jobs):
                await stack.enter_async_context(job.run.turn)
            yield

    async def rig(self, challenge):
        """Makes today's deal one with a known win, and returns its line."""
        daily, database = self.nodes[0].clock.daily(challenge), self.nodes[0].core.database
        row = daily._asdict() | {"seed": SEEDS[challenge]["seed"], "difficulty": None}
        await database.execute_each(database.upsert(DAILY_SEEDS), [row])
        for node in self.nodes:
            node.services[DailySeedStore].known.clear()
        return SEEDS[challenge]["line"]

    async def lobby(self, host, *others, **fields):
        if "challenge" not in fields:
            fields = {"rules": {"game": "klondike"}, "deal": {"seed": SEEDS["klondike-1"]["seed"]}} | fields
        code = (await host.ask("race_create", **fields))["race"]
        for other in others:
            await other.ask("race_join", race=code)
        return code

    async def race(self, *players, **fields):
        """A running race's code, and each player's game."""
        code = await self.lobby(*players, **fields)
        await players[0].ask("race_start", race=code)
        await self.advance(seconds=3)
        return code, *[await player.pushed("game", race=code) for player in players]

    async def stock(self, challenge="klondike-3", deals=8):
        """Makes the next winnable deals the one with a known win, and returns its line."""
        for number in range(deals):  # a seed is trimmed before it is dealt
            await self.nodes[0].services[DealPool].add(challenge, 1, SEEDS[challenge]["seed"] + " " * number)
        return SEEDS[challenge]["line"]

    async def match(self, *players, challenge="klondike-3"):
        """A running rated race's code, and each player's game."""
        await self.stock(challenge)
        (code,) = {(await player.ask("quick_match", challenge=challenge))["race"] for player in players}
        await self.advance(seconds=4)
        await self.advance(seconds=3)
        return code, *[await player.pushed("game", race=code) for player in players]

    async def event(self, owner, *entrants, **fields):
        """A scheduled event's code. Its deals are the one with a known win."""
        await self.stock()
        plan = {"name": "Friday cup", "rules": {"game": "klondike", "draw": 3}, "rounds": 2} | fields
        code = (await owner.ask("event_create", **plan))["event"]
        for entrant in entrants:
            await entrant.ask("event_join", event=code)
            await self.advance(milliseconds=1)
        await self.advance()
        return code

    async def round(self, owner, code, *entrants):
        """Starts an event's next round, and returns each entrant's game."""
        number = (await owner.ask("event_start", event=code))["round"] + 1
        await self.advance(seconds=3)
        return [await entrant.pushed("game", event=code, round=number) for entrant in entrants]

    async def rate(self, player, points, races=20, challenge="klondike-3"):
        """Gives a player a past."""
        rating = Rating(25 + (points - 1500) / 40, 3, races)

        def with_a_past(career):
            return replace(career, ratings={challenge: rating}, charts={challenge: (points,)})

        await self.nodes[0].services[CareerStore].amend_each([(player.id, with_a_past)])

    async def daily(self, player, home, seconds=60, challenge="klondike-3"):
        """Plays today's daily until that many cards are home."""
        line = await self.rig(challenge)
        game = await player.ask("daily", challenge=challenge)
        self.clock.ms += 1000 * seconds
        return await player.reach(game, line, home)

    async def close(self):
        for client in self.clients:
            await client.close()
        for node in list(self.nodes):
            await self.stop_node(node)
        for holder in self._ports:
            holder.close()

    def check_messages(self):
        """Whatever any test was sent must fit the published schema."""
        for client in self.clients:
            for message in client.received:
                assert ANSWER.validate_python(message).keys() == message.keys()
