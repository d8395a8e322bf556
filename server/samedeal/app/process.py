"""Runs one node in this process, until a signal stops it."""

import asyncio
import gc
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import uvloop
from prometheus_client import start_http_server

from samedeal.app.daily_backups import DailyBackups
from samedeal.app.network import local_url
from samedeal.app.node import Node
from samedeal.core.feature import Job
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart, Unavailable
from samedeal.store.site import ADDRESS

_YOUNG_EVERY_S = 0.2
_YOUNG_PER_LOOK = 25
_FULL_EVERY_S = 600
_LOOK_AT_BACKUPS_EVERY_S = 5


def stop_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM] + ([] if under_nohup else [signal.SIGHUP])


def ignore_stop_signals() -> None:
    """Once a stop is under way, another signal would leave Redis or a worker behind."""
    for number in stop_signals():
        signal.signal(number, signal.SIG_IGN)


def run_node(
    settings: Settings, redis_url: str, listener: socket.socket, ready: Callable[[bool], None]
) -> None:
    """`ready` is told whether the site is new."""

    async def run() -> None:
        stop, starting = asyncio.Event(), asyncio.current_task()

        def on_signal() -> None:
            if starting and not stop.is_set():  # A start can be long, as when it converts data.
                starting.cancel()
            stop.set()

        for number in stop_signals():
            asyncio.get_running_loop().add_signal_handler(number, on_signal)
        node = Node(settings, redis_url)
        backups = DailyBackups(node.core)
        node.jobs.append(Job(backups.run, every_s=_LOOK_AT_BACKUPS_EVERY_S, is_slow=True))
        async with node.serving(listener, backups.run_at_stop):
            starting = None
            with suppress(Unavailable):
                await node.core.site.set(
                    ADDRESS, settings.public_url or local_url(*listener.getsockname()[:2])
                )
            collecting = asyncio.create_task(_collect_garbage())
            ready(node.is_first_start)
            await stop.wait()
            collecting.cancel()

    _serve_metrics(settings)
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner, suppress(asyncio.CancelledError):
        runner.run(run())
    ignore_stop_signals()


def _serve_metrics(settings: Settings) -> None:
    if settings.metrics_port:
        try:
            start_http_server(settings.metrics_port, settings.metrics_host)
        except OSError as error:
            where = f"{settings.metrics_host}:{settings.metrics_port}"
            raise CannotStart(f"Cannot serve metrics on {where}: {error.strerror}.") from None


async def _collect_garbage() -> None:
    """On a timer. Left to itself, the collector waits while as much is freed as is made, and then stops every
    player for a third of a second among 5,000 sockets."""
    gc.collect()
    gc.freeze()
    gc.disable()
    blocks, since = sys.getallocatedblocks(), time.monotonic()
    while True:
        for _ in range(_YOUNG_PER_LOOK):
            await asyncio.sleep(_YOUNG_EVERY_S)
            gc.collect(1)
        if sys.getallocatedblocks() > 2 * blocks or time.monotonic() - since > _FULL_EVERY_S:
            gc.collect()
            blocks, since = sys.getallocatedblocks(), time.monotonic()
