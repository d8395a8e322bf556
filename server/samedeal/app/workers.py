"""Several nodes on one port, each in a process of its own. One that dies is replaced."""

import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

import structlog

from samedeal.app.logs import configure_logs
from samedeal.app.network import listen_on
from samedeal.app.orphans import stop_with_parent
from samedeal.app.process import ignore_stop_signals, run_node, stop_signals
from samedeal.settings import Settings
from samedeal.store.errors import CannotStart

logger = structlog.get_logger()
_RESTART_PAUSE_S = 1


def run_workers(
    settings: Settings, redis_url: str, listener: socket.socket, ready: Callable[[bool], None]
) -> None:
    listeners = _listeners_like(listener, settings.workers)
    workers: list[BaseProcess] = []
    for number in stop_signals():
        signal.signal(number, _interrupt_once)
    try:
        reports = []
        for index, own in enumerate(listeners):
            worker, report = _start(settings, redis_url, own, index)
            workers.append(worker)
            reports.append(report)
        said = [_await_start(report) for report in reports]
        ready(any(said))
        while True:
            wait([worker.sentinel for worker in workers])
            time.sleep(_RESTART_PAUSE_S)
            for index, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.error("a worker stopped, and is being replaced", exit_code=worker.exitcode)
                    workers[index], reports[index] = _start(settings, redis_url, listeners[index], index)
    except KeyboardInterrupt:
        pass
    finally:
        for own in listeners:
            own.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


def _interrupt_once(*_: object) -> None:
    ignore_stop_signals()
    raise KeyboardInterrupt


def _listeners_like(listener: socket.socket, count: int) -> list[socket.socket]:
    # Linux spreads connections evenly over sockets that share a port. Elsewhere the workers share one socket.
    if not sys.platform.startswith("linux"):
        return [listener] * count
    host, port = listener.getsockname()[:2]
    listener.close()
    return [listen_on(host, port, shared=True) for _ in range(count)]


def _start(
    settings: Settings, redis_url: str, listener: socket.socket, index: int
) -> tuple[BaseProcess, Connection]:
    if settings.metrics_port:
        settings = settings.model_copy(update={"metrics_port": settings.metrics_port + index})
    context = multiprocessing.get_context("spawn")
    report, reporter = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(settings, redis_url, listener, reporter))
    worker.start()
    reporter.close()
    return worker, report


def _await_start(report: Connection) -> bool:
    """A worker reports its problem, or else whether the site is new."""
    try:
        said = report.recv()
    except EOFError:
        said = "A worker stopped while it was starting."
    if isinstance(said, str):
        raise CannotStart(said)
    return bool(said)


def _work(settings: Settings, redis_url: str, listener: socket.socket, reporter: Connection) -> None:
    configure_logs()
    stop_with_parent()  # An orphan would keep the port.
    try:
        run_node(settings, redis_url, listener, reporter.send)
    except CannotStart as error:
        reporter.send(str(error))
