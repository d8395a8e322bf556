"""Redis as operators really have it: restricted, managed, older, damaged, or on a full disk."""

import asyncio
import os
import shlex
import shutil
import subprocess
from contextlib import suppress

import pytest
from structlog.testing import capture_logs

from samedeal.store import checks
from samedeal.store.embedded import DURABILITY, embedded_redis, running_url
from samedeal.store.errors import CannotStart
from samedeal.store.redis_client import Redis
from samedeal.store.redis_program import conda_program, fetched_redis
from tests.support.client import eventually
from tests.support.process import get, metric, run_samedeal
from tools.redis_servers import free_port, single

REFUSALS = {
    "OOM": (("CONFIG", "SET", "maxmemory", 1), ("CONFIG", "SET", "maxmemory", 0)),
    "NOREPLICAS": (
        ("CONFIG", "SET", "min-replicas-to-write", 1),
        ("CONFIG", "SET", "min-replicas-to-write", 0),
    ),
    "READONLY": (("REPLICAOF", "127.0.0.1", free_port()), ("REPLICAOF", "NO", "ONE")),
    "NOPERM": (("ACL", "SETUSER", "default", "-@write"), ("ACL", "SETUSER", "default", "+@all")),
}


async def test_a_redis_that_refuses_writes_shows_in_the_log_a_metric_and_readyz(servers, own_redis):
    group, port = own_redis(single), free_port()
    server = await servers.start("--redis-url", group.url, "--metrics-port", port)
    for cause, (refuse, allow) in REFUSALS.items():
        logged = len(server.log.read_text())
        group.servers[0].client.execute_command(*refuse)
        status, _, body = await get(f"{server.url}/readyz")
        assert (status, cause in body.decode()) == (503, True), body
        assert cause in server.log.read_text()[logged:]
        assert await metric(port, "samedeal_redis_writable") == 0
        assert (await get(f"{server.url}/healthz"))[0] == 200
        group.servers[0].client.execute_command(*allow)
        assert (await get(f"{server.url}/readyz"))[0] == 200
        assert await metric(port, "samedeal_redis_writable") == 1


async def test_a_user_without_channels_is_refused_at_start_and_the_documented_one_works(servers, own_redis):
    redis = own_redis(single).servers[0]
    redis.client.execute_command("ACL", "SETUSER", "cards", "on", ">secret", "~*", "+@all", "resetchannels")
    url = f"redis://cards:secret@127.0.0.1:{redis.port}"
    ended = run_samedeal("serve", "--port", 0, "--redis-url", url)
    assert (ended.returncode, "&*" in ended.stderr) == (1, True)
    redis.client.execute_command("ACL", "SETUSER", "cards", "&*", "-@admin")
    ada = await servers.player(await servers.start("--redis-url", url))
    await ada.do(await ada.ask("daily", challenge="calculation"), "s-w resign")
    assert not [entry for entry in redis.client.acl_log() if entry["reason"] != "channel"]


async def test_a_managed_redis_may_say_little_about_itself(redis_server):
    class Managed(Redis):
        async def info(self, *sections):
            servers = await super().info(*sections)
            return [{name: value for name, value in one.items() if "memory" not in name} for one in servers]

    database = Managed(redis_server.url)
    with capture_logs() as warnings:
        await checks.check_at_start(database)
    assert (warnings, await checks.share_used(database)) == ([], 0)
    await database.close()


async def test_the_embedded_redis_starts_in_a_missing_locale_and_with_its_cap(servers, tmp_path):
    await servers.start(LANG="xx_XX.UTF-8", LC_ALL="xx_XX.UTF-8", SAMEDEAL_MAX_MEMORY=" 64 MiB")
    database = Redis(running_url(tmp_path / "data"))
    assert (await database.info("memory"))[0]["maxmemory"] == 64 * 2**20
    await database.close()


async def with_a_game(servers, **variables):
    """Plays a move, stops the server, and returns a check that a new one has the game."""
    server = await servers.start(**variables)
    ada = await servers.player(server)
    game = await ada.do(await ada.play(), "s-w")
    server.terminate()
    await asyncio.to_thread(server.wait, 20)

    async def is_there(server):
        again = await servers.player(server, token=ada.token)
        return (await again.ask("resume", game=game["game"]))["piles"] == game["piles"]

    return is_there


async def test_a_folder_that_redis_8_wrote_opens_once_redis_7_is_installed(servers, tmp_path):
    older = conda_program("redis-server", "7.4.*", folder="redis-server-7")
    is_there = await with_a_game(servers)
    # As releases left it: with a base in Redis 8's own binary format.
    command = [fetched_redis(), "--port", "0", "--unixsocket", "old.sock", *DURABILITY]
    with subprocess.Popen(command, cwd=tmp_path / "data", stdout=subprocess.DEVNULL) as redis:
        database = Redis(f"unix://{tmp_path}/data/old.sock")
        await eventually(lambda: checks.is_reachable(database))
        await database.call("BGREWRITEAOF")
        await eventually(lambda: [*tmp_path.glob("data/appendonlydir/*.base.rdb")])
        await eventually(lambda: not [*tmp_path.glob("data/appendonlydir/*.base.aof")])
        await database.close()
        redis.terminate()

    for version in ("8", "7.4"):  # the first start converts it, with the Redis that wrote it
        server = await servers.start(PATH=f"{older.parent}:{os.environ['PATH']}")
        assert await is_there(server)
        await eventually(lambda: not [*tmp_path.glob("data/appendonlydir/*.rdb")])
        database = Redis(running_url(tmp_path / "data"))
        assert str((await database.info())[0]["redis_version"]).startswith(version)
        await database.close()
        server.terminate()
        await asyncio.to_thread(server.wait, 20)


async def test_zeros_after_a_power_cut_are_mended_and_other_damage_names_its_command(servers, tmp_path):
    is_there = await with_a_game(servers)
    (appended,) = tmp_path.glob("data/appendonlydir/*.incr.aof")
    damaged = appended.read_bytes() + bytes(300)
    appended.write_bytes(damaged)
    server = await servers.start()
    assert await is_there(server)
    assert "was mended" in server.log.read_text()
    assert [copy.read_bytes() for copy in tmp_path.glob("data/damaged-*")] == [damaged]
    server.terminate()
    await asyncio.to_thread(server.wait, 20)

    appended.write_bytes(appended.read_bytes() + b"rubbish\r\n*1\r\n$4\r\nPING\r\n")
    ended = run_samedeal("serve", "--port", 0, "--data-dir", tmp_path / "data")
    command = shlex.split(ended.stderr.partition("with: ")[2])
    subprocess.run(command, input=b"y\n", check=True, capture_output=True)
    assert await is_there(await servers.start())


async def test_a_full_disk_is_named_once_and_redis_comes_back_with_the_space(tmp_path, monkeypatch):
    real, asked = shutil.disk_usage, []

    def full(path):
        asked.append(path)
        return real(path)._replace(free=0)

    def answers():
        with suppress(CannotStart):
            return running_url(tmp_path)

    with capture_logs() as logs, embedded_redis(tmp_path):
        monkeypatch.setattr(shutil, "disk_usage", full)
        os.kill(int((tmp_path / "redis.pid").read_text()), 9)
        await eventually(lambda: len(asked) >= 2)
        assert ["is full" in entry["event"] for entry in logs] == [True]
        monkeypatch.undo()
        await eventually(answers)
    monkeypatch.setattr(shutil, "disk_usage", full)
    with pytest.raises(CannotStart, match="is full"), embedded_redis(tmp_path):
        pass


def test_a_redis_that_would_evict_is_refused(own_redis):
    group = own_redis(single, "--maxmemory", "100mb", "--maxmemory-policy", "volatile-lru")
    ended = run_samedeal("serve", "--port", 0, "--redis-url", group.url)
    assert (ended.returncode, "noeviction" in ended.stderr) == (1, True)


async def test_a_redis_without_a_cap_is_measured_against_its_machine(redis_server):
    database = Redis(redis_server.url)
    assert 0 < await checks.share_used(database) < checks.NEARLY_FULL
    await database.close()


def test_only_the_owner_can_read_a_folder_that_was_made_open_to_all(tmp_path):
    folder = tmp_path / "data"
    (folder / "appendonlydir").mkdir(parents=True)
    for path in (folder, folder / "appendonlydir"):
        path.chmod(0o755)
    with embedded_redis(folder):
        pass
    secret = [folder, *folder.glob("appendonlydir"), *folder.glob("appendonlydir/*"), folder / "redis.log"]
    assert len(secret) > 3
    assert [path.name for path in secret if path.stat().st_mode & 0o077] == []
