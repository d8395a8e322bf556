"""Follows a Sentinel group's failovers as they are announced.

A primary that is replaced on purpose goes on taking writes for ten seconds or so, and all of them are lost.
So commands wait from the moment that a failover begins, and then go to the promoted replica.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import structlog
from redis.asyncio import Sentinel

from samedeal.store.errors import FAILURES

logger = structlog.get_logger()
_EVENTS = ("+elected-leader", "-failover-abort-*", "+promoted-slave", "+switch-master")
_LONGEST_HOLD_S = 3
_SENTINELS_AGREE_S = 10
_SILENCE_S = 5
_RETRY_S = 0.5

Address = tuple[str, int]


class SentinelGroup(Sentinel):
    _primary: Address | None = None
    _announced_until = 0.0
    _hold: asyncio.TimerHandle | None = None

    async def discover_master(self, service_name: str) -> Address | None:
        # For a while after a promotion, some sentinels still name the old primary.
        if time.monotonic() >= self._announced_until:
            found = await super().discover_master(service_name)
            if time.monotonic() >= self._announced_until:
                self._primary = found
        return self._primary

    async def follow(self, name: str, may_send: asyncio.Event, reconnect: Callable[[], None]) -> None:
        """Until cancelled. `may_send` is clear while a failover is under way."""

        def on_event(event: str, words: list[str]) -> None:
            match event, words:
                case "+elected-leader", ["master", group, *_] if group == name:
                    self._hold_for(may_send, _LONGEST_HOLD_S)
                case _, ["master", group, *_] if group == name:  # it was given up
                    self._hold_for(may_send, 0)
                case ("+promoted-slave", [_, _, host, port, "@", group, *_]) | (
                    "+switch-master",
                    [group, _, _, host, port],
                ) if group == name:
                    self._announced_until = time.monotonic() + _SENTINELS_AGREE_S
                    if self._primary != (host, int(port)):
                        self._primary = (host, int(port))
                        logger.warning("Redis has failed over", primary=f"{host}:{port}")
                        reconnect()
                    self._hold_for(may_send, 0)

        try:
            await asyncio.gather(*(_listen(sentinel, on_event) for sentinel in self.sentinels))
        finally:
            may_send.set()

    def _hold_for(self, may_send: asyncio.Event, seconds: float) -> None:
        if self._hold:
            self._hold.cancel()
        may_send.clear()
        self._hold = asyncio.get_running_loop().call_later(seconds, may_send.set)


async def _listen(sentinel: Any, on_event: Callable[[str, list[str]], None]) -> None:
    while True:
        with suppress(*FAILURES):
            async with sentinel.pubsub() as events:
                await events.psubscribe(*_EVENTS)
                pinged = False
                while (message := await events.get_message(timeout=_SILENCE_S)) or not pinged:
                    pinged = message is None
                    if pinged:
                        await events.ping()
                    elif message["type"] == "pmessage":
                        on_event(message["channel"].decode(), message["data"].decode().split())
        await asyncio.sleep(_RETRY_S)
