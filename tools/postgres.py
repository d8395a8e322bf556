"""A real PostgreSQL and PgBouncer on loopback, for tests and benchmarks."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import psutil
import psycopg

from samedeal.store.redis_program import conda_program
from tools import debian
from tools.redis_servers import free_port, wait_until


@cache
def _programs() -> Path:
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].parent if found else conda_program("postgresql").parent


class Postgres:
    def __init__(self, *, fsync: bool = False) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="samedeal-postgres-"))
        self._programs, self._fsync, self._numbers = _programs(), fsync, count()
        self.port = free_port()
        self.process: subprocess.Popen[bytes] | None = None
        self._user: dict[str, Any] = {"cwd": self._folder}
        if os.getuid() == 0:  # PostgreSQL refuses to run as root, and nobody else can read root's cache.
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._user |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
            if self._programs.is_relative_to(Path.home()):
                subprocess.check_call(["cp", "-a", self._programs.parent, self._folder / "programs"])
                self._programs = self._folder / "programs/bin"
        self._run("initdb", "--no-sync", "--auth=trust", "-U", "cards", "--no-locale", "-E", "UTF8", "data")
        self.start()

    def start(self) -> None:
        options = (
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-c",
            f"fsync={self._fsync}",
        )

        def is_ready() -> bool:
            if self.process is None or self.process.poll() is not None:  # The last one's helpers may linger.
                with (self._folder / "log").open("a") as log:
                    self.process = subprocess.Popen(
                        [self._programs / "postgres", *options], stderr=log, **self._user
                    )
            return self._run("pg_isready", *self._address, check=False) == 0

        wait_until(is_ready)

    def new_database(self, like: str = "template0") -> str:
        """Returns its URL."""
        name = f"site{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return f"postgresql://cards:unused@127.0.0.1:{self.port}/{name}"

    def execute(self, statement: str) -> list[Any]:
        """As the superuser."""
        with psycopg.connect(f"postgresql://cards@127.0.0.1:{self.port}/postgres", autocommit=True) as admin:
            cursor = admin.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def own_file(self, name: str, content: bytes) -> Path:
        """Writes a file that the server may read."""
        (file := self._folder / name).write_bytes(content)
        file.chmod(0o600)
        os.chown(file, self._user.get("user", -1), -1)
        return file

    @contextmanager
    def bouncer(self, connections: int) -> Iterator[int]:
        """Yields the port of a PgBouncer in transaction mode, which has that many connections to share."""
        port, users = free_port(), self.own_file("users", b'"cards" ""')
        config = (
            f"[databases]\n* = host=127.0.0.1 port={self.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = trust\n"
            f"auth_file = {users}\npool_mode = transaction\ndefault_pool_size = {connections}\n"
            "server_round_robin = 1\n"
        )
        command = [debian.program("pgbouncer"), "-q", str(self.own_file("pgbouncer.ini", config.encode()))]
        with subprocess.Popen(command, **self._user) as process:
            try:
                wait_until(lambda: not self._run("pg_isready", *self._address, "-p", str(port), check=False))
                yield port
            finally:
                process.kill()

    def kill(self) -> None:
        """As a crash would, so that the next start has to recover."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)
            server = psutil.Process(self.process.pid)
            for process in (*server.children(), server):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def remove(self) -> None:
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def _address(self) -> tuple[str, ...]:
        return ("-h", "127.0.0.1", "-p", str(self.port), "-U", "cards")

    def _run(self, program: str, *arguments: str, check: bool = True) -> int:
        command = [str(self._programs / program), *arguments]
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=check, **self._user).returncode
