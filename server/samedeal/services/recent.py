"""Answers that are costly to work out, and may be a few seconds old."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from samedeal.store.clock import Clock

Value = TypeVar("Value")


class Recent(Generic[Value]):
    def __init__(self, clock: Clock, lasts_ms: int) -> None:
        self._clock = clock
        self._lasts_ms = lasts_ms
        self._since = 0
        self._values: dict[Hashable, Value] = {}

    def get(self, key: Hashable) -> Value | None:
        if self._clock.now() - self._since >= self._lasts_ms:
            self._values, self._since = {}, self._clock.now()
        return self._values.get(key)

    def put(self, key: Hashable, value: Value) -> None:
        self._values[key] = value
