"""The Redis that samedeal runs for itself: private, durable, and never two on one folder."""

import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from urllib.parse import quote

import structlog
from filelock import lock_descriptor

from samedeal.store import data_folder
from samedeal.store.errors import CannotStart, RedisDidNotStart
from samedeal.store.redis_program import fetched_redis, redis_program

logger = structlog.get_logger()
DURABILITY = ("--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction")
_PORTABLE = ("--aof-use-rdb-preamble", "no")  # plain commands, which an older Redis can read too
_DEFAULT_SHARE_OF_MEMORY = 0.75
_LONGEST_SOCKET_PATH = 100
_POLL_S = 0.02
_WATCH_S = 0.5
_AFTER_FAILURE_S = 3


@contextmanager
def embedded_redis(folder: Path, max_memory: str | None = None) -> Iterator[str]:
    """Runs Redis in `folder` and yields its URL."""
    redis = _Embedded(folder, max_memory)
    try:
        server_lock = redis.claim_folder()
    except OSError as error:
        raise CannotStart(f"Cannot write to the data folder {folder}: {error.strerror}.") from None
    with server_lock:
        stopping = threading.Event()
        watcher = threading.Thread(target=redis.keep_running, args=(stopping,), daemon=True)
        try:
            redis.ensure_running()
            watcher.start()
            yield redis.url
        finally:
            stopping.set()
            if watcher.is_alive():
                watcher.join()
            redis.stop()


def running_url(folder: Path) -> str | None:
    """The URL of the Redis that another process runs in `folder`, if one does."""
    redis = _Embedded(folder)
    if redis.answers():
        return redis.url
    if redis.has_server():
        raise CannotStart(
            data_folder.lack_of_space(folder.expanduser())
            or f"The server's Redis does not answer. It may be starting; {folder / 'redis.log'} says."
        )
    return None


class _Embedded:
    def __init__(self, folder: Path, max_memory: str | None = None) -> None:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        self._max_memory = max_memory or str(int(memory * _DEFAULT_SHARE_OF_MEMORY))
        self._folder = folder.expanduser().resolve()
        self._socket = self._folder / "redis.sock"
        if len(bytes(self._socket)) > _LONGEST_SOCKET_PATH:
            name = f"samedeal-{os.getuid()}-{sha256(bytes(self._folder)).hexdigest()[:12]}"
            self._socket = Path(tempfile.gettempdir(), name, "redis.sock")
        self._process: subprocess.Popen[bytes] | None = None
        self.url = f"unix://{quote(str(self._socket))}"

    def claim_folder(self) -> IO[str]:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        data_folder.make_private(self._folder)
        self._socket.parent.mkdir(mode=0o700, exist_ok=True)
        if self._socket.parent != self._folder and self._socket.parent.stat().st_uid != os.getuid():
            raise CannotStart(f"{self._socket.parent} belongs to another user. Remove it and start again.")
        lock = self._lock("samedeal.lock")
        if lock is None:
            raise CannotStart(
                f"Another samedeal is using {self._folder}. Stop it, or pass another --data-dir."
            )
        return lock

    def ensure_running(self) -> None:
        """Starts Redis, or adopts the one that a crashed server left behind, and waits for it to load."""
        if problem := data_folder.lack_of_space(self._folder):
            raise CannotStart(problem)
        program = redis_program()
        said = self._start(program)
        if said and "RDB format version" in said:  # the one that was fetched before wrote it
            said = self._start(program := fetched_redis())
        if said is not None:
            if problem := data_folder.lack_of_space(self._folder):
                raise CannotStart(problem)
            raise RedisDidNotStart(data_folder.why_redis_stopped(self._folder, program, said))
        if data_folder.has_binary_base(self._folder):
            self._ask(b"BGREWRITEAOF")

    def keep_running(self, stopping: threading.Event) -> None:
        problem = ""
        while not stopping.wait(_AFTER_FAILURE_S if problem else _WATCH_S):
            try:
                if self._has_exited():
                    self.ensure_running()
                    logger.warning("Redis had stopped, and was started again")
                problem = ""
            except (CannotStart, OSError) as error:
                if str(error) != problem:
                    logger.error(problem := str(error))

    def answers(self) -> bool:
        return self._ask(b"PING").startswith(b"+PONG")

    def has_server(self) -> bool:
        with suppress(OSError):
            return self._is_held("samedeal.lock")
        return False

    def stop(self) -> None:
        if not self._has_exited():
            self._signal_stop()
        while not self._has_exited():
            time.sleep(_POLL_S)

    def _start(self, program: Path) -> str | None:
        """If Redis exits before it answers, returns what it logged."""
        self._process, log = None, self._folder / "redis.log"
        logged_before = log.stat().st_size if log.exists() else 0
        while not self.answers():
            if self._process and self._process.poll() is not None:
                return log.read_bytes()[logged_before:].decode(errors="replace")
            # Redis inherits this lock, so it is held exactly as long as a Redis lives in the folder.
            if not self._process and (lock := self._lock("redis.lock")):
                with lock:
                    data_folder.trim_zero_tail(self._folder)
                    self._process = self._spawn(program, lock)
            elif not self._process and not self._socket.exists():
                self._signal_stop()  # left behind, and out of reach
            time.sleep(_POLL_S)
        return None

    def _ask(self, command: bytes) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(1)
            probe.connect(str(self._socket))
            probe.sendall(command + b"\r\n")
            return probe.recv(64)
        return b""

    def _spawn(self, program: Path, lock: IO[str]) -> subprocess.Popen[bytes]:
        private = ("--port", "0", "--unixsocket", self._socket, "--unixsocketperm", "700")
        (self._folder / "redis.log").touch(0o600)
        with (self._folder / "redis.log").open("ab") as log:
            process = subprocess.Popen(
                [program, *private, *DURABILITY, *_PORTABLE, "--save", "", "--maxmemory", self._max_memory],
                env=os.environ | {"LC_ALL": "C"},  # it exits if the locale is not installed
                cwd=self._folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                umask=0o077,
                pass_fds=[lock.fileno()],
                start_new_session=True,  # Ctrl-C reaches the server first, and Redis stops last
            )
        (self._folder / "redis.pid").write_text(str(process.pid))
        return process

    def _signal_stop(self) -> None:
        with suppress(OSError, ValueError):
            os.kill(int((self._folder / "redis.pid").read_text()), signal.SIGTERM)

    def _has_exited(self) -> bool:
        if self._process:
            return self._process.poll() is not None
        return not self._is_held("redis.lock")

    def _is_held(self, name: str) -> bool:
        if lock := self._lock(name):
            lock.close()
        return lock is None

    def _lock(self, name: str) -> IO[str] | None:
        file = (self._folder / name).open("a")
        if lock_descriptor(file.fileno(), blocking=False):
            return file
        file.close()
        return None
