"""What one address may take of a node: its time, its solver, and room in the store."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from samedeal.core.clock import Clock
from samedeal.core.wiring import Service
from samedeal.settings import Settings
from samedeal.shares import Share
from samedeal_protocol.errors import Refusal

GAME_BYTES = 2_000
"""About what a game comes to take in the stores, with its part of a race or a duel."""
_BOTS_PER_HOUR = 400
_REMEMBERED_ADDRESSES = 20_000
_HOUR_S = 3600


class TokenBucket:
    __slots__ = ("_burst", "_filled_at", "_per_ms", "_tokens")

    def __init__(self, per_second: float, burst: int, now: int) -> None:
        self._per_ms = per_second / 1000
        self._burst = burst
        self._tokens = float(burst)
        self._filled_at = now

    def spend(self, cost: int, now: int) -> None:
        if wait_ms := self.take(cost, now):
            raise Refusal.of("too_many_messages").retry_after(wait_ms)

    def take(self, cost: int, now: int) -> int:
        """0, or else it takes nothing and says how many milliseconds to wait."""
        if now > self._filled_at:
            self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_ms)
        self._filled_at = now
        if self._tokens < cost:
            return math.ceil((cost - self._tokens) / self._per_ms)
        self._tokens -= cost
        return 0


def _raised_by(settings: Settings, name: str) -> float:
    """Whoever raises a limit on counts means to give more time as well."""
    factor: float = getattr(settings, name) / Settings.model_fields[name].default
    return max(1, factor)


def socket_share(settings: Settings) -> Share:
    factor = max(_raised_by(settings, "messages_per_second"), _raised_by(settings, "message_burst"))
    return Share(0.05 * factor, burst_s=0.25 * factor)


class Allowance:
    def __init__(self, settings: Settings, now: Callable[[], int]) -> None:
        factor = _raised_by(settings, "sockets_per_address")
        self.requests = Share(0.08 * factor, burst_s=0.4 * factor)
        """An address may take a fifth of the node. Reading and writing its sockets cannot be timed, and can
        cost as much again as its requests, so the share that is timed is less than half of that."""
        self.watching = Share(0.04 * factor, burst_s=0.1 * factor)
        """Apart from requests, so that a room of spectators cannot slow its own racers."""
        self.hints = Share(0.1 * factor, burst_s=5 * factor)
        self.searches = Share(0.1 * factor, burst_s=5 * factor)
        self.solver_jobs = round(factor)
        """How many may run at once, of hints and of other searches."""
        self._now = now
        self._bytes = _hourly(settings.stored_mb_per_hour * 1e6 * factor, now())
        self._bots = _hourly(_BOTS_PER_HOUR * factor, now())
        self._downloads = TokenBucket(
            settings.downloads_per_minute / 60, settings.downloads_per_minute, now()
        )

    def store(self, size: int) -> None:
        if wait_ms := self._bytes.take(size, self._now()):
            raise Refusal.of("too_many_games", minutes=math.ceil(wait_ms / 60_000)).retry_after(wait_ms)

    def download(self) -> None:
        if wait_ms := self._downloads.take(1, self._now()):
            raise Refusal.of("too_many_downloads", seconds=math.ceil(wait_ms / 1000)).retry_after(wait_ms)

    def start_bots(self, count: int) -> None:
        if wait_ms := self._bots.take(count, self._now()):
            raise Refusal.of("too_many_bots", minutes=math.ceil(wait_ms / 60_000)).retry_after(wait_ms)


def _hourly(most: float, now: int) -> TokenBucket:
    """Half at once and half over the hour, so that no hour holds more than `most`."""
    return TokenBucket(most / 2 / _HOUR_S, int(most / 2), now)


current: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
"""Of the socket whose request this task is answering. None for the node's own work, and without limits."""


def store(size: int) -> None:
    """Counts what a request is about to add to the store, or refuses it."""
    if size and (allowance := current.get()):
        allowance.store(size)


def start_bots(count: int) -> None:
    if allowance := current.get():
        allowance.start_bots(count)


class Allowances(Service):
    settings: Settings
    clock: Clock

    def __post_init__(self) -> None:
        self._in_use: WeakValueDictionary[str, Allowance] = WeakValueDictionary()
        self._recent: TTLCache[str, Allowance] = TTLCache(_REMEMBERED_ADDRESSES, ttl=_HOUR_S)

    def of(self, address: str) -> Allowance | None:
        if self.settings.no_rate_limits:
            return None
        allowance = self._in_use.get(address) or Allowance(self.settings, self.clock.steady)
        self._in_use[address] = self._recent[address] = allowance
        return allowance
