"""`samedeal serve`: takes the port, finds a Redis, and runs nodes until it is told to stop."""

import os
import resource
import shlex
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import structlog

from samedeal.app.logs import configure_logs
from samedeal.app.network import lan_address, listen_on, local_url
from samedeal.app.process import run_node
from samedeal.app.workers import run_workers
from samedeal.settings import Settings
from samedeal.store.embedded import embedded_redis

logger = structlog.get_logger()
_OPEN_FILES_WANTED = 65_536
_FEW_OPEN_FILES = 4096


def serve(settings: Settings) -> None:
    configure_logs()
    _raise_open_file_limit()
    host = "0.0.0.0" if settings.lan and "host" not in settings.model_fields_set else settings.host
    with ExitStack() as stack:
        listener = stack.enter_context(listen_on(host, settings.port))
        port = listener.getsockname()[1]
        if settings.lan and not settings.public_url:
            reachable = host not in ("0.0.0.0", "::", "127.0.0.1", "localhost")
            public_url = local_url(host if reachable else lan_address(), port)
            settings = settings.model_copy(update={"public_url": public_url})
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a Redis still starting is stopped
        redis_url = settings.redis_url or stack.enter_context(
            embedded_redis(settings.data_dir, settings.max_memory)
        )

        command = os.environ.get("SAMEDEAL_COMMAND", "samedeal")  # ./run sets it.
        is_elsewhere = "data_dir" in settings.model_fields_set
        where = f" --data-dir {shlex.quote(str(settings.data_dir))}" if is_elsewhere else ""

        def announce(is_new: bool) -> None:
            print(f"samedeal is ready. Open {local_url(host, port)}", flush=True)
            if settings.public_url:
                print(f"Others can open {settings.public_url}", flush=True)
            if is_new and (newest := _newest_backup(settings)):
                restore = f"{command} restore {shlex.quote(str(newest))} --replace{where}"
                print(
                    f"This site is empty, but has backups. To get it back, stop it and run: {restore}",
                    flush=True,
                )
            if is_new and settings.invite_only:
                print(
                    f"The site is private. For a link that lets people in: {command} admin invite{where}",
                    flush=True,
                )
            if is_new:
                grant = f"{command} admin grant ID{where}"
                print(f"To become the moderator, find your id under My account, and run: {grant}", flush=True)

        run = run_workers if settings.workers > 1 else run_node
        run(settings, redis_url, listener, announce)


def _newest_backup(settings: Settings) -> Path | None:
    """Only for the stores in the data folder, since a restore into others needs their URLs."""
    if settings.redis_url or settings.database_url:
        return None
    found = settings.data_dir.expanduser().glob("backups/daily-2*.gz")
    return max(
        found, key=lambda file: (file.name[: len("daily-YYYY-MM-DD")], file.stat().st_mtime), default=None
    )


def _raise_open_file_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES_WANTED)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    if 0 <= (limit := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < _FEW_OPEN_FILES:
        logger.warning(
            f"The limit on open files is {limit}, so fewer players than that can connect to a node. "
            "Raise it with `ulimit -n`, or LimitNOFILE under systemd."
        )
