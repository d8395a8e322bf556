"""A node serves only a Redis and a database that belong together."""

import asyncio
import sqlite3

import pytest

from samedeal.store.buckets import FORMAT_KEY
from samedeal.store.errors import CannotStart
from tests.support import databases
from tests.support.process import run_samedeal
from tests.support.world import World
from tools.redis_servers import single


async def start(redis_url, **settings):
    world = World(redis_url, **settings)
    await world.add_node()
    await world.close()


async def test_another_site_s_redis_is_refused(world, own_redis, tmp_path):
    other, others_database = own_redis(single), f"sqlite:///{tmp_path}/other.db"
    await start(other.url, database_url=others_database)
    with pytest.raises(CannotStart, match="belong to different sites"):
        await start(other.url)


async def test_a_site_s_redis_with_an_empty_database_is_refused(world, tmp_path):
    with pytest.raises(CannotStart, match="Pass that site's --database-url"):
        await start(world.redis_url, database_url=f"sqlite:///{tmp_path}/mistyped.db")


async def test_a_redis_that_has_been_replaced_is_refused(world, own_redis):
    await start(own_redis(single).url)
    with pytest.raises(CannotStart, match="out of date"):
        await start(world.redis_url)


async def test_an_earlier_version_s_redis_is_not_converted_into_a_site(world, own_redis):
    old = own_redis(single)
    old.servers[0].client.set(FORMAT_KEY, 2)
    with pytest.raises(CannotStart, match="Pass an empty database"):
        await start(old.url)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("", "Add --database-url"),
        ("mysql://cards@localhost/cards", "Write the database's URL as"),
        ("sqlite://cards.db", "Write the database's URL as"),
        ("postgresql://cards:hunter2@127.0.0.1:1/cards", "Cannot use the database at 127.0.0.1:1/cards"),
        ("postgresql://cards:x@hunter2@127.0.0.1:1/cards", "write an @ in the password as %40"),
        ("postgresql://cards:%hunter2@127.0.0.1:1/cards", "Write the database's URL as"),
        (
            "postgresql://cards:hunter2@127.0.0.1:1/cards?pgbouncer=true",
            'Unknown query parameter: "pgbouncer"',
        ),
        ("sqlite:////dev/null/cards.db", "Cannot use the database at /dev/null/cards.db"),
    ],
)
def test_a_missing_or_wrong_database_is_named(redis_server, url, words):
    ended = run_samedeal("serve", "--port", 0, "--redis-url", redis_server.url, SAMEDEAL_DATABASE_URL=url)
    assert (ended.returncode, words in ended.stderr) == (1, True), ended.stderr
    assert "hunter2" not in ended.stderr
    assert "Traceback" not in ended.stderr


async def test_a_command_that_forgets_the_redis_does_not_lock_the_real_one_out(world, tmp_path):
    flags = ("--database-url", databases.url(), "--data-dir", tmp_path)
    ended = await asyncio.to_thread(run_samedeal, "backup", tmp_path / "copy.gz", *flags)
    assert (ended.returncode, "Pass the site's --redis-url" in ended.stderr) == (1, True)
    await world.add_node()


async def test_too_old_a_sqlite_is_refused(redis_server, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 9))
    with pytest.raises(CannotStart, match=r"3\.34 or later"):
        await start(redis_server.url, database_url=f"sqlite:///{tmp_path}/site.db")
