"""The hosting guide's steps after a disaster, by real commands. Each ends with the same results."""

import asyncio
import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from samedeal.app import backup_file
from samedeal.store import data_folder, schema
from samedeal.store.embedded import embedded_redis, running_url
from samedeal.store.errors import CannotStart
from samedeal.store.redis_client import Redis
from tests.support.client import Client, eventually
from tests.support.old_sites import holds, lay_out
from tests.support.process import run_samedeal

DATA = Path(__file__).parents[1] / "data/format-3"
RECORDED = json.loads((DATA / "expected.json").read_text())


async def command(*arguments):
    return await asyncio.to_thread(run_samedeal, *arguments)


async def refusal(*arguments):
    ended = await command(*arguments)
    assert (ended.returncode, "Traceback" in ended.stderr) == (1, False), ended.stderr
    return ended.stderr


class Site:
    """A data folder with the players, dailies, races and clubs of the stored data set."""

    def __init__(self, servers, folder):
        self.servers, self.folder, self.where = servers, folder, ("--data-dir", folder)
        self.database = folder / "samedeal.db"

    async def start(self):
        self.server = await self.servers.start()
        self.ada = await self.servers.player(self.server, token=RECORDED["token"])

    async def stop(self):
        await self.servers.stop(self.server)

    async def results(self):
        profile = await self.ada.ask("profile")
        return [profile[part] for part in ("player", "tallies", "recent", "ratings", "rivals")]

    async def play(self):
        game = await self.ada.do(await self.ada.play(), "s-w resign")
        self.last_game = game["game"]

        async def is_settled():
            return game["game"] in str(results := await self.results()) and results

        return await eventually(is_settled)

    def newest_backup(self):
        return max((self.folder / "backups").glob("daily-*.gz"))

    async def restore(self, file, *flags):
        ended = await command("restore", file, *flags, *self.where)
        assert ended.returncode == 0, ended.stderr
        return ended.stdout


@pytest.fixture
async def old_site(servers, tmp_path):
    """As version 0.2.0 left it."""
    site = Site(servers, tmp_path / "data")
    with embedded_redis(site.folder) as url:
        await lay_out(DATA / "backup.jsonl.gz", url, f"sqlite:///{site.database}")
    return site


@pytest.fixture
async def site(old_site):
    await old_site.start()
    return old_site


async def test_after_a_dead_disk_the_automatic_backup_outlasts_a_start_and_restores(site, tmp_path):
    await eventually(lambda: list(site.folder.glob("backups/daily-*.gz")), 60)
    results = await site.play()
    await eventually(lambda: site.last_game in str(contents(site.newest_backup())), 60)
    for process in (site.server, *site.server.helpers):
        process.kill()
    assert site.newest_backup().stat().st_mode & 0o077 == 0
    elsewhere = shutil.copy(site.newest_backup(), tmp_path)
    shutil.rmtree(site.folder)

    (site.folder / "backups").mkdir(parents=True)
    file = shutil.copy(elsewhere, site.folder / "backups")
    site.server = await site.servers.start()
    assert f"restore {file} --replace" in site.server.stdout.readline()
    await site.servers.player(site.server, name="Too early")
    assert "Another samedeal is using" in await refusal("restore", file, "--replace", *site.where)
    await site.stop()
    await site.restore(file, "--replace")
    await site.start()
    assert await site.results() == results


def cut_in_half(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def scramble(file):
    file.write_bytes(random.Random(1).randbytes(file.stat().st_size))


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [("samedeal.db", cut_in_half), ("samedeal.db", scramble), ("appendonlydir/*", scramble)],
)
async def test_a_damaged_file_is_moved_aside_and_named_and_the_site_is_restored(
    site, tmp_path, pattern, damage
):
    results = await site.play()
    await site.stop()
    for file in site.folder.glob(pattern):
        damage(file)
    damaged = {file.name: file.read_bytes() for file in site.folder.glob(pattern)}
    assert "--replace" in await refusal("restore", site.newest_backup(), *site.where)
    (tmp_path / "bad.gz").write_bytes(site.newest_backup().read_bytes()[:-30])
    assert "not a whole" in await refusal("restore", tmp_path / "bad.gz", "--replace", *site.where)
    assert not list(site.folder.glob("damaged-*"))

    said = await site.restore(site.newest_backup(), "--replace")
    (aside,) = site.folder.glob("damaged-*")
    assert str(aside) in said
    assert {file.name: file.read_bytes() for file in aside.glob(pattern)} == damaged
    await site.start()
    assert await site.results() == results


def unreadable_schema(file):
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE clubs", b"CREATE \xffABLE clubs"))


def later_file_format(file):
    with file.open("r+b") as opened:
        opened.seek(18)
        opened.write(b"\x07")


@pytest.mark.parametrize(
    "damage", [unreadable_schema, later_file_format, "deletions", "alembic_version", "players"]
)
async def test_any_damage_to_the_database_is_restored_over(old_site, damage):
    if callable(damage):
        damage(old_site.database)
        assert "Cannot use the database" in await refusal("serve", "--port", 0, *old_site.where)
    else:
        with closing(sqlite3.connect(old_site.database)) as database:
            database.execute(f"DROP TABLE {damage}")
    await old_site.restore(DATA / "backup.jsonl.gz", "--replace")
    await old_site.start()
    assert holds((await old_site.results())[1], RECORDED["exchanges"][0][1]["tallies"])


async def test_a_restore_is_refused_while_a_node_with_another_redis_serves_the_database(world, ada, tmp_path):
    where = ("--data-dir", tmp_path, "--database-url", world.nodes[0].core.settings.database_url)
    assert "Stop every node" in await refusal("restore", DATA / "backup.jsonl.gz", "--replace", *where)
    await ada.ask("profile")


async def test_after_a_later_versions_upgrade_the_last_backup_leads_back_and_brings_nobody_back(
    site, tmp_path
):
    results, bob = await site.play(), await site.servers.player(site.server, name="Bob")
    assert (await command("backup", tmp_path / "before.gz", *site.where)).returncode == 0
    await bob.ask("delete_account", player=bob.id)
    redis = Redis(running_url(site.folder))
    await redis.call("SET", "{samedeal}:format", 99)
    await redis.close()
    await site.stop()
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript("UPDATE alembic_version SET version_num = '9999'; DROP TABLE careers")
    assert "Upgrade samedeal" in await refusal("serve", "--port", 0, *site.where)

    assert "later version" in await site.restore(tmp_path / "before.gz", "--replace")
    await site.start()
    assert await site.results() == results
    site.servers.clients.append(await Client.open(site.server.ws_url))
    assert await site.servers.clients[-1].refused("hello", protocol=1, token=bob.token) == "unknown_token"


def contents(file):
    rows = [part for part in backup_file.read(file) if isinstance(part, backup_file.Rows)]
    return backup_file.heading_of(file)[:2], {
        (part.table, str(sorted(zip(part.columns, row, strict=True)))) for part in rows for row in part.rows
    }


async def test_an_upgrade_that_fails_changes_nothing_and_keeps_a_copy_for_the_earlier_version(
    old_site, tmp_path
):
    site, original = old_site, contents(DATA / "backup.jsonl.gz")
    with closing(sqlite3.connect(site.database)) as database:
        database.execute("CREATE INDEX site_reports_by_scout ON site (value)")  # The migration fails there.
    assert "site_reports_by_scout" in await refusal("serve", "--port", 0, *site.where)
    assert (await command("backup", tmp_path / "after.gz", *site.where)).returncode == 0
    assert contents(site.folder / "format-3-backup.gz") == contents(tmp_path / "after.gz") == original
    assert original[0] == (3, "0004") != (4, schema.REVISION)

    copy = shutil.copy(site.folder / "format-3-backup.gz", tmp_path)
    shutil.rmtree(site.folder)
    await site.restore(copy)
    await site.start()
    profile = RECORDED["exchanges"][0][1]
    assert holds(
        await site.results(), [profile[part] for part in ("player", "tallies", "recent", "ratings", "rivals")]
    )


async def test_an_older_database_is_noticed_and_can_be_used_without_the_open_games(site, tmp_path):
    results = await site.play()
    with (
        closing(sqlite3.connect(site.database)) as live,
        closing(sqlite3.connect(tmp_path / "old.db")) as old,
    ):
        live.backup(old)
    await site.play()
    await site.stop()
    shutil.copy(tmp_path / "old.db", site.database)
    said = await refusal("serve", "--port", 0, *site.where)
    assert "is older than" in said
    assert "move appendonlydir" in said
    shutil.move(site.folder / "appendonlydir", tmp_path)
    await site.start()
    assert await site.results() == results


def test_a_command_beside_a_server_on_a_full_disk_names_the_disk(tmp_path, monkeypatch):
    with embedded_redis(tmp_path):
        monkeypatch.setattr(data_folder, "_LEAST_FREE_BYTES", 2**60)
        (tmp_path / "redis.sock").unlink()  # Redis stops on a full disk.
        with pytest.raises(CannotStart, match=r"The disk that holds .* is full"):
            running_url(tmp_path)


async def test_a_damaged_database_that_is_given_by_its_url_is_restored_in_its_place(old_site):
    with closing(sqlite3.connect(old_site.database)) as database:
        ((page,),) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'players'")
    with old_site.database.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    url = f"sqlite:///{old_site.database}"
    assert "Moved" in await old_site.restore(DATA / "backup.jsonl.gz", "--replace", "--database-url", url)
    await old_site.start()


@pytest.mark.parametrize(
    ("table", "more"),
    [
        ("events", ""),
        ("Events", ""),
        ("events", "CREATE TABLE alembic_version AS SELECT 'ae1027a6acf' AS version_num"),
    ],
)
async def test_a_restore_leaves_another_programs_tables_alone(tmp_path, table, more):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(f"CREATE TABLE {table} (name); INSERT INTO events VALUES ('sale'); {more}")
        where = ("--data-dir", tmp_path / "data", "--database-url", f"sqlite:///{tmp_path}/shop.db")
        said = await refusal("restore", DATA / "backup.jsonl.gz", "--replace", *where)
        assert f"not samedeal's: {'alembic_version, ' if more else ''}{table}" in said
        assert not list(tmp_path.glob("damaged-*"))
        assert database.execute("SELECT * FROM events").fetchall() == [("sale",)]
