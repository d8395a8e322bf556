"""Finds outages. Every serving node writes a pulse, and a gap in it is a time when none could take a move.

On a Cluster each bucket has its own pulse, so that a shard which is down stops only its own games' clocks.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

import structlog

from samedeal.core.clock import Clock
from samedeal.core.players.sockets import PlayerSockets
from samedeal.core.wiring import Service
from samedeal.model.outages import Outage, Outages
from samedeal.store.buckets import BUCKETS, tag_of_id
from samedeal.store.errors import Unavailable
from samedeal.store.redis_client import Redis

logger = structlog.get_logger()

PULSE_EVERY_S = 0.5
LONGEST_GAP_MS = 1_500
_ANY_GAP_MS = 2**50
_LONGEST_STALL_MS = 10_000


@dataclass
class _Pulse:
    key: str
    outages: Outages = ()
    at: int | None = None
    """The latest that this node knows of."""
    is_unbroken: bool = False
    """This node has served since its own last pulse."""


class Uptime(Service):
    redis: Redis
    clock: Clock
    sockets: PlayerSockets

    def __post_init__(self) -> None:
        tags = [f"{{b{number}}}" for number in range(BUCKETS if self.redis.is_cluster else 1)]
        self._pulses = {tag: _Pulse(f"{tag}:pulse") for tag in tags}
        self._is_serving = self._is_down = False
        self._announced_until = 0

    def known_outages(self, name: str, now: int) -> Outages | None:
        """Those of a game, race or event, or None if there may be one that this node has not heard of."""
        pulse = self._pulse_of(name)
        return pulse.outages if pulse.at is not None and now - pulse.at <= LONGEST_GAP_MS else None

    async def outages(self, name: str) -> Outages:
        """If Redis takes no pulse, the last of them is still going on."""
        pulse = self._pulse_of(name)
        with suppress(Unavailable):
            for _ in range(2):  # the first pulse may itself have waited out an outage
                if self.known_outages(name, self.clock.now()) is None:
                    await self._beat(pulse)
        if pulse.at is None or self.known_outages(name, now := self.clock.now()) is not None:
            return pulse.outages
        return (*pulse.outages, Outage(pulse.at, now))

    async def is_another_serving(self) -> bool:
        """Whether the pulse goes on without this node. One that has only just stopped takes 2 s to tell."""
        pulse = self._pulses["{b0}"]
        await self._beat(pulse)
        at = pulse.at
        if at is None or self.clock.now() - at > _LONGEST_STALL_MS:
            return False
        for _ in range(20):
            await asyncio.sleep(0.1)
            await self._beat(pulse)
            if pulse.at != at:
                return True
        return False

    async def start(self) -> None:
        """Until then this node only reads the pulse, as a command such as `backup` does."""
        self._is_serving = True
        await self.beat()

    async def stop(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.beat(), PULSE_EVERY_S)
        self._is_serving = False

    async def beat(self) -> None:
        pulses = self._pulses.values()
        await asyncio.gather(*map(self._beat_or_note, pulses))
        was_down, self._is_down = (
            self._is_down,
            self._is_serving and not any(one.is_unbroken for one in pulses),
        )
        latest = max((one.outages[-1] for one in pulses if one.outages), default=Outage(0, 0))
        is_news = latest.ended_at > max(self._announced_until, self.clock.now() - LONGEST_GAP_MS)
        self._announced_until = latest.ended_at
        if is_news:
            seconds = round((latest.ended_at - latest.began_at) / 1000, 1)
            logger.warning("No node could take moves, so the games' clocks stood still", seconds=seconds)
        if is_news or self._is_down != was_down:
            self.sockets.tell_of_outage(self._is_down)

    async def copy_to_every_bucket(self) -> None:
        """For a backup of a single Redis that was restored into a Cluster."""
        first, *others = self._pulses.values()
        for field, value in (await self.redis.fields(first.key)).items():
            await self.redis.call_each([("HSETNX", other.key, field, value) for other in others])

    def _pulse_of(self, name: str) -> _Pulse:
        return self._pulses[tag_of_id(name) if self.redis.is_cluster else "{b0}"]

    async def _beat_or_note(self, pulse: _Pulse) -> None:
        with suppress(Unavailable):  # the check of health logs the cause
            await self._beat(pulse)

    async def _beat(self, pulse: _Pulse) -> None:
        now = self.clock.now() if self._is_serving else ""
        # An injected clock jumps at will, so under one only a node's absence makes a gap.
        longest_gap = _ANY_GAP_MS if pulse.is_unbroken and self.clock.is_injected else LONGEST_GAP_MS
        known = pulse.outages[-1].ended_at if pulse.outages else ""
        try:
            at, outages = await self.redis.run("pulse", [pulse.key], now, longest_gap, known)
        except Unavailable:
            pulse.is_unbroken = False
            raise
        pulse.at, pulse.is_unbroken = at and int(at), self._is_serving
        if outages is not None:
            times = [int(time) for time in outages.split()]
            pulse.outages = tuple(map(Outage, times[::2], times[1::2]))
