"""Real Redis servers on loopback, for tests and benchmarks: alone, under Sentinel, or as a Cluster."""

import os
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import redis

from samedeal.store.redis_program import redis_program

_program = cache(redis_program)
SLOTS = 16384
# Below the range that the kernel hands out, so that no client takes a port while its server is down.
_ports = count(10_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw9")[2:]) % 10 * 2_000)


def free_port() -> int:
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", port := next(_ports))):
            return port


def wait_until(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never came true")
        time.sleep(0.02)


class Security(NamedTuple):
    password: str
    authority: Path
    certificate: Path
    """With its key."""


class RedisServer:
    def __init__(
        self, folder: Path, *options: str, security: Security | None = None, config: str = ""
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "redis.conf").write_text(config)
        self.folder, self.port, self._security = folder, free_port(), security
        self._options = [*options, "--bind", "127.0.0.1"]
        if security:
            self._options += ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self._options += ["--tls-cert-file", str(security.certificate), "--tls-replication", "yes"]
            self._options += ["--tls-key-file", str(security.certificate)]
            self._options += [
                "--tls-ca-cert-file",
                str(security.authority),
                "--requirepass",
                security.password,
            ]
            self._options += [] if "--sentinel" in options else ["--masterauth", security.password]
        else:
            self._options += ["--port", str(self.port)]
        self.url = url_for("", [self], security)
        self.client: Any = redis.Redis.from_url(self.url, protocol=2, decode_responses=True)
        self.start()

    def start(self) -> None:
        with (self.folder / "redis.log").open("a") as log:
            self.process = subprocess.Popen(
                [_program(), "redis.conf", *self._options],
                cwd=self.folder,
                stdout=log,
                env=os.environ | {"LC_ALL": "C"},
            )
        wait_until(self._answers)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError((self.folder / "redis.log").read_text())
        try:
            return bool(self.client.ping())
        except redis.ConnectionError:
            return False


def url_for(kind: str, servers: list[RedisServer], security: Security | None, path: str = "") -> str:
    hosts = ",".join(f"127.0.0.1:{server.port}" for server in servers)
    if not security:
        return f"redis{kind}://{hosts}{path}"
    password = quote(security.password, safe="")
    for_sentinel = f"&sentinel_password={password}" if kind == "+sentinel" else ""
    return f"rediss{kind}://:{password}@{hosts}{path}?ssl_ca_certs={security.authority}{for_sentinel}"


class Group(NamedTuple):
    url: str
    servers: list[RedisServer]

    def kill(self) -> None:
        for server in self.servers:
            server.kill()


def wait_for_replicas(primary: RedisServer, count: int) -> None:
    """Until that many have confirmed a write."""
    wait_until(lambda: primary.client.set("written", 1) and primary.client.wait(count, 100) >= count)


def single(folder: Path, *options: str, security: Security | None = None) -> Group:
    server = RedisServer(folder, "--save", "", *options, security=security)
    return Group(server.url, [server])


def under_sentinel(folder: Path, *options: str, security: Security | None = None, replicas: int = 1) -> Group:
    """The servers are the primary, its replicas, and last the sentinel."""
    options = (*options, "--save", "", "--repl-diskless-sync-delay", "0")
    primary = RedisServer(folder / "primary", *options, security=security)
    following = ("--replicaof", "127.0.0.1", str(primary.port))
    copies = [
        RedisServer(folder / f"replica{n}", *options, *following, security=security) for n in range(replicas)
    ]
    wait_for_replicas(primary, replicas)
    lines = [
        f"monitor main 127.0.0.1 {primary.port} 1",
        "down-after-milliseconds main 1500",
        "failover-timeout main 4000",
    ]
    lines += [f"auth-pass main {security.password}"] if security else []
    config = "".join(f"sentinel {line}\n" for line in lines)
    sentinel = RedisServer(folder / "sentinel", "--sentinel", security=security, config=config)
    wait_until(
        lambda: (
            [copy["master-link-status"] for copy in sentinel.client.sentinel_slaves("main")]
            == ["ok"] * replicas
        )
    )
    return Group(url_for("+sentinel", [sentinel], security, "/main"), [primary, *copies, sentinel])


def cluster(folder: Path, *options: str, security: Security | None = None, replicated: bool = False) -> Group:
    """Three primaries, and then, if `replicated`, the replica of each."""
    options = (
        *options,
        "--save",
        "",
        "--cluster-enabled",
        "yes",
        *("--repl-diskless-sync-delay", "0"),
        "--tls-cluster",
        "yes" if security else "no",
    )
    buses = [free_port() for _ in range(6 if replicated else 3)]
    servers = [
        RedisServer(folder / str(bus), *options, "--cluster-port", str(bus), security=security)
        for bus in buses
    ]
    for n, server in enumerate(servers[:3]):
        server.client.execute_command("CLUSTER", "ADDSLOTSRANGE", n * SLOTS // 3, (n + 1) * SLOTS // 3 - 1)
        server.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
    for server in servers:
        for other, bus in zip(servers, buses, strict=True):
            if other.port > server.port:
                server.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
    wait_until(lambda: all(server.client.cluster("INFO")["cluster_state"] == "ok" for server in servers))
    for primary, replica in zip(servers, servers[3:], strict=False):
        _replicate(replica, primary)
    # A replica is promoted only by primaries that know of it.
    wait_until(lambda: all(_replicas_known_to(server) == len(servers) - 3 for server in servers))
    return Group(url_for("+cluster", servers[:1], security), servers)


def _replicate(replica: RedisServer, primary: RedisServer) -> None:
    replica.client.execute_command("CLUSTER", "REPLICATE", primary.client.execute_command("CLUSTER", "MYID"))
    wait_until(lambda: replica.client.info().get("master_link_status") == "up")


def _replicas_known_to(server: RedisServer) -> int:
    return sum("slave" in node["flags"] for node in server.client.cluster("NODES").values())
