"""What races and events share: taking the steps that are due, and an alarm that takes them on time."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import field
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from samedeal import shares
from samedeal.core.feeds.feed import Feed
from samedeal.core.wiring import Service
from samedeal.store.errors import Unavailable

State = TypeVar("State")


class Lifecycle(Service, ABC, Generic[State]):
    """Any node may take any step, and a step that is taken twice makes no difference."""

    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @abstractmethod
    async def read(self, code: str) -> State | None: ...

    @abstractmethod
    async def take_step(self, state: State) -> bool:
        """Returns False if none is due."""

    async def advance(self, code: str) -> State | None:
        """Takes every step that is due, and returns the state that follows."""
        with shares.unthrottled():
            async with self._turns.setdefault(code, asyncio.Lock()):
                while (state := await self.read(code)) and await self.take_step(state):
                    pass
        return state


class Alarm:
    """Makes a start or an end punctual for a feed's followers. A timer would come up to a second late."""

    def __init__(self, feed: Feed, lifecycle: Lifecycle[Any], code: str) -> None:
        self._feed = feed
        self._lifecycle = lifecycle
        self._code = code
        self._handle: asyncio.TimerHandle | None = None

    def set(self, due_at: int | None) -> None:
        if self._handle:
            self._handle.cancel()
        hub = self._feed.hub
        if due_at is not None and self._feed.followers:
            delay_s = (due_at - hub.clock.now() + 1) / 1000
            self._handle = asyncio.get_running_loop().call_later(delay_s, lambda: hub.spawn(self.ring()))

    async def ring(self) -> None:
        with suppress(Unavailable):
            if self._feed.followers:
                await self._lifecycle.advance(self._code)
