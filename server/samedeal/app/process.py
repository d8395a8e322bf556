"""Runs one node in this process, until a signal stops it."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable

from prometheus_client import start_http_server

from samedeal.app.node import Node
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart


def stop_signals() -> list[signal.Signals]:
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM] + ([] if under_nohup else [signal.SIGHUP])


def run_node(settings: Settings, redis_url: str, listener: socket.socket, ready: Callable[[], None]) -> None:
    async def run() -> None:
        stop = asyncio.Event()
        for number in stop_signals():
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with Node(settings, redis_url).serving(listener):
            _calm_the_collector()
            ready()
            await stop.wait()

    _serve_metrics(settings)
    with asyncio.Runner(loop_factory=fastest_loop) as runner:
        runner.run(run())


def fastest_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


def _serve_metrics(settings: Settings) -> None:
    if settings.metrics_port:
        try:
            start_http_server(settings.metrics_port, settings.metrics_host)
        except OSError as error:
            where = f"{settings.metrics_host}:{settings.metrics_port}"
            raise CannotStart(f"Cannot serve metrics on {where}: {error.strerror}.") from None


def _calm_the_collector() -> None:
    # A full collection walks every socket's objects, and stops all players while it does.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)
