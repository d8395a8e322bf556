import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from structlog.testing import capture_logs
from websockets.exceptions import WebSocketException

import samedeal.solver
from samedeal.core.clock import Clock
from samedeal.settings import Settings
from samedeal.store.redis_client import Redis
from tests.support.client import eventually
from tests.support.process import SAMEDEAL, get, is_alive, metric, run_samedeal
from tools.redis_servers import free_port, single


@pytest.mark.own_interpreter
async def test_workers_share_a_port_are_replaced_and_stop_with_their_parent(servers):
    ports = [free_port(), free_port()]
    server = await servers.start("--workers", 2, "--metrics-port", ports[0])
    players = [await servers.player(server) for _ in range(30)]
    sockets = [await metric(port, "samedeal_sockets") for port in ports]
    assert (sum(sockets), min(sockets) > 0) == (30, True)
    game = await players[0].play()
    for watcher in players[1:]:
        await watcher.ask("watch", game=game["game"])
    await players[0].pushed("watchers", count=29)
    assert "is taken" in run_samedeal("serve", "--port", server.port, "--workers", 2).stderr

    workers = [process for process in server.helpers if "spawn_main" in " ".join(process.cmdline())]
    workers[0].kill()

    async def replaced():
        return {await metric(port, "samedeal_sockets") for port in ports} in (
            {0, sockets[0]},
            {0, sockets[1]},
        )

    await eventually(replaced)
    server.helpers += server.children()
    server.kill()
    await eventually(lambda: not is_alive(workers[1]))


async def test_metrics_are_off_the_public_port_and_logs_hold_no_secret(servers, own_redis):
    group, port = own_redis(single), free_port()
    server = await servers.start("--redis-url", group.url, "--metrics-port", port)
    ada = await servers.player(server)
    game = await ada.do(await ada.ask("daily", challenge="calculation"), "s-w resign")
    await ada.refused("move", game=game["game"], seq=2, move="s-w")
    assert await metric(port, 'samedeal_request_seconds_count{outcome="game_over",type="move"}') == 1
    assert await metric(port, "samedeal_ranked_results_total") == 1
    assert b"samedeal_" not in (await get(f"{server.url}/metrics"))[2]

    redis = group.servers[0].client
    game = await ada.ask("play", rules={"game": "freecell"})
    header = redis.keys(f"*:game:{game['game']}")[0]
    seed = json.loads(redis.get(header))["deal"]["seed"]
    redis.set(header, redis.get(header).replace("dealt_at", "broken"))
    other = await servers.start("--redis-url", group.url)
    assert (
        await (await servers.player(other, token=ada.token)).refused("resume", game=game["game"])
        == "server_error"
    )
    await asyncio.to_thread(group.kill)
    await eventually(lambda: "Redis does not answer" in server.log.read_text())
    assert await metric(port, "samedeal_redis_up") == 0

    logs = server.log.read_text() + other.log.read_text()
    assert "a request failed" in [json.loads(line)["event"] for line in logs.splitlines()]
    assert seed not in logs
    assert ada.token not in logs


async def test_a_low_limit_on_open_files_is_named_at_start_and_when_it_bites(servers, redis_server):
    program = ("sh", "-c", 'ulimit -n 80; exec "$@"', "sh", *SAMEDEAL)
    server = await servers.start("--redis-url", redis_server.url, program=program)
    assert "The limit on open files is 80" in server.log.read_text()
    ada = await servers.player(server)
    with pytest.raises((OSError, WebSocketException)):  # noqa: PT012
        for _ in range(80):
            await servers.player(server)
    assert "the limit of 80 open files is reached" in server.log.read_text()
    await ada.do(await ada.play(), "s-w")


def test_a_kubernetes_service_link_is_not_taken_for_a_port(monkeypatch):
    for name in ("SAMEDEAL_PORT", "SAMEDEAL_METRICS_PORT"):
        monkeypatch.setenv(name, "tcp://10.0.0.1:80")
    assert (Settings().port, Settings().metrics_port) == (8000, None)


def test_a_fixed_cache_folder_never_serves_another_release_s_solver(tmp_path):
    solver = shutil.copytree(Path(samedeal.solver.__file__).parent, tmp_path / "solver")

    def cache_folder():
        script = f"import numba, runpy; runpy.run_path('{solver}/compiled.py')"
        script += "; print(numba.config.CACHE_DIR)"
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "numba")}
        return Path(subprocess.check_output([sys.executable, "-c", script], env=variables, text=True).strip())

    before = cache_folder()
    (solver / "verdict.py").write_text("# the next release")
    assert before != cache_folder()
    assert before.parent == tmp_path / "numba"


def test_the_solver_compiles_with_nowhere_to_cache(tmp_path):
    (tmp_path / "deal.jsonl").write_text('{"game": "calculation", "seed": "any"}')
    # Numba then looks only in the folder that is named, which cannot be made.
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": "/dev/null/cache",
    }
    ended = run_samedeal("solve", tmp_path / "deal.jsonl", **nowhere)
    assert (ended.returncode, json.loads(ended.stdout)["winnable"]) == (0, True), ended.stderr


async def test_a_step_of_the_clock_is_logged_and_leaves_allowances_alone(redis_server):
    class Stepping(Redis):
        step_ms = 0

        async def time_ms(self, key):
            return await super().time_ms(key) + self.step_ms

    database = Stepping(redis_server.url)
    clock = Clock(database, None, None)
    await clock.synchronise()
    now, steady, database.step_ms = clock.now(), clock.steady(), -600_000
    with capture_logs() as logs:
        await clock.synchronise()
    assert [(entry["event"], entry["seconds"]) for entry in logs] == [("Redis's clock has stepped", -600)]
    assert (clock.now() < now, clock.steady() >= steady) == (True, True)
    await database.close()
