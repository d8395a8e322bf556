import asyncio
import os
import signal
import socket
import subprocess
import sys
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from samedeal.app import network
from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.errors import CannotStart
from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.process import get, is_alive, run_samedeal
from tools.redis_servers import RedisServer, free_port

ROOT = Path(__file__).parents[2]


@pytest.mark.own_interpreter
async def test_ctrl_c_stops_everything_and_keeps_the_games(servers):
    server = await servers.start()
    ada = await servers.player(server)
    game = await ada.do(await ada.play(), "s-w")
    os.killpg(server.pid, signal.SIGINT)
    assert await asyncio.to_thread(server.wait, 20) == 0
    assert (len(server.helpers), any(map(is_alive, server.helpers)), server.log.read_text()) == (1, False, "")
    ada = await servers.player(await servers.start(), token=ada.token)
    assert (await ada.ask("resume", game=game["game"]))["seq"] == 1


@pytest.mark.parametrize("redis_too", [False, True])
async def test_after_kill_9_every_acknowledged_move_is_there(servers, tmp_path, redis_too):
    folder = tmp_path / ("a folder with a long name % " * 4)
    server = await servers.start("--data-dir", folder)
    ada = await servers.player(server)
    game = await ada.do(await ada.play(), "s-w " * 20)
    for process in [server, *server.helpers * redis_too]:
        process.kill()
    server.wait()

    again = await servers.start("--data-dir", folder)
    ada = await servers.player(again, token=ada.token)
    assert (await ada.ask("resume", game=game["game"]))["piles"] == game["piles"]
    assert sum(map(is_alive, server.helpers + again.helpers)) == 1
    again.terminate()
    assert await asyncio.to_thread(again.wait, 20) == 0
    await eventually(lambda: not any(map(is_alive, server.helpers + again.helpers)))


async def test_the_embedded_redis_is_started_again_if_it_dies(servers):
    server = await servers.start()
    ada = await servers.player(server)
    game = await ada.do(await ada.play(), "s-w")
    server.helpers[0].kill()

    async def resumed():
        return (await ada.send("resume", game=game["game"])).get("seq") == 1

    await eventually(resumed)


def assert_one_line(ended, words):
    assert (ended.returncode, len(ended.stderr.splitlines())) == (1, 1), ended.stderr
    assert words in ended.stderr


async def test_what_stops_a_start_gets_one_clear_line(servers, tmp_path):
    server = await servers.start()
    (tmp_path / "file").touch()
    nowhere = f"redis://:hunter2@127.0.0.1:{free_port()}"
    for flags, words in [
        (["--port", server.port], f"Port {server.port} is taken"),
        (["--data-dir", tmp_path / "data"], "Another samedeal is using"),
        (["--data-dir", tmp_path / "file/data"], "Cannot write to the data folder"),
        (["--redis-url", nowhere], "Cannot reach Redis at redis://127.0.0.1:"),
        (["--redis-url", "localhost:6379"], "must start with one of"),
        (["--public-url", "cards.example"], "--public-url: write a site's address"),
    ]:
        ended = run_samedeal("serve", *flags, SAMEDEAL_PORT="0")
        assert_one_line(ended, words)
        assert "hunter2" not in ended.stderr
    assert_one_line(run_samedeal("serve", SAMEDEAL_PORT="eighty"), "SAMEDEAL_PORT:")


def test_data_of_a_newer_format_is_refused(redis_server):
    redis_server.client.set(FORMAT_KEY, 99)
    assert_one_line(run_samedeal("serve", "--port", 0, "--redis-url", redis_server.url), "format 99")


async def test_a_redis_that_could_lose_games_gets_a_warning_and_health_follows_it(servers, tmp_path):
    redis = RedisServer(tmp_path / "redis")
    try:
        server = await servers.start("--redis-url", redis.url)
        assert (await get(f"{server.url}/healthz"))[0] == 200
    finally:
        redis.kill()
    assert (await get(f"{server.url}/healthz"))[0] == 503
    assert "appendonly yes" in server.log.read_text()


async def test_lan_invites_carry_the_network_address(servers, redis_server):
    try:
        address = network.lan_address()
    except CannotStart:  # a machine with no network must say so
        assert_one_line(run_samedeal("serve", "--lan", "--port", 0), "no network address")
        return
    server = await servers.start("--lan", "--redis-url", redis_server.url)
    ada = await servers.player(server)
    assert ada.received[0]["public_url"] == f"http://{address}:{server.port}"
    assert not address.startswith("127.")
    assert "0.0.0.0" in [c.laddr.ip for c in server.net_connections() if c.type == socket.SOCK_STREAM]


def link_requirements(needing, packages, extras=()):
    """Gives an environment what is declared and nothing else, from this one, in place of a slow install."""
    for needed in map(Requirement, needing.requires or ()):
        if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            installed = distribution(needed.name)
            assert installed.version in needed.specifier
            for name in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
                if not (packages / name).exists():
                    (packages / name).symlink_to(installed.locate_file(name))
            link_requirements(installed, packages, needed.extras)


async def test_the_wheel_serves_outside_the_checkout_and_the_docs_bot_wins_on_it(servers, tmp_path):
    def call(*command):
        return subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    call(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    call(sys.executable, "-m", "venv", "--without-pip", "env")
    pip = (sys.executable, "-m", "pip", "--python", "env/bin/python")
    call(*pip, "install", "--no-deps", *tmp_path.glob("*.whl"))
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    link_requirements(Distribution.at(next(packages.glob("samedeal-*.dist-info"))), packages)

    server = await servers.start(program=[tmp_path / "env/bin/samedeal"])
    assert [(await get(server.url + path))[0] for path in ("/", "/static/main.js")] == [200, 200]
    bot = (tmp_path / "env/bin/python", ROOT / "docs/bot.py")
    assert call(*bot, server.ws_url, SEEDS["klondike-1"]["seed"]) == "52 cards home\n"
