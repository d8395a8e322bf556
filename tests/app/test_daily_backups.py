"""The copies that a server makes by itself, and when they go."""

import os
import shutil
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from samedeal.app import backup_file
from samedeal.app.daily_backups import DailyBackups
from samedeal.store.errors import CannotStart
from samedeal.store.site import LAST_BACKUP
from tests.support.client import eventually
from tests.support.markers import on_sqlite
from tests.support.world import World
from tools.redis_servers import single

DATA = Path(__file__).parents[1] / "data"
pytestmark = on_sqlite


@pytest.fixture
def backups(world, tmp_path):
    """Runs the job once, and returns the folder's files. The backup is written in this process."""
    (tmp_path / "backups").mkdir()

    async def run():
        core = world.nodes[0].core
        core.settings = core.settings.model_copy(update={"data_dir": tmp_path})
        job = DailyBackups(core)

        async def write(file):
            problem = await write_here(file)
            if file.exists():
                os.utime(file, (world.clock.ms / 1000,) * 2)
            return problem

        job._write_here, write_here = write, job._write_here
        await world.advance()
        await job.run()
        return sorted(file.name for file in tmp_path.rglob("*.gz"))

    return run


def mentions(file, text):
    return text in str(list(backup_file.read(file)))


async def test_todays_copy_follows_the_day_and_old_ones_go_with_a_line_in_the_log(world, backups, tmp_path):
    assert await backups() == []
    await world.player("Ada")
    assert await backups() == ["daily-2027-01-01.gz"]
    await world.advance(minutes=2)
    await world.player("Bob")
    await backups()
    assert mentions(tmp_path / "backups/daily-2027-01-01.gz", "Bob")
    shutil.copy(tmp_path / "backups/daily-2027-01-01.gz", tmp_path / "backups/mine.gz")

    await world.advance(days=13)
    assert await backups() == ["daily-2027-01-01.gz", "daily-2027-01-14.gz", "mine.gz"]
    await world.advance(days=2)
    with capture_logs() as logs:
        assert await backups() == ["daily-2027-01-14.gz", "daily-2027-01-16.gz", "mine.gz"]
    assert [Path(logs[0][key]).name for key in ("file", "replaced_by")] == [
        "daily-2027-01-01.gz",
        "daily-2027-01-16.gz",
    ]


@pytest.mark.parametrize("fault", ["not written", "damaged afterwards"])
async def test_no_copy_goes_without_a_newer_good_one(world, ada, backups, monkeypatch, fault):
    write = backup_file.write

    async def failing(core, file):
        if fault == "not written":
            raise CannotStart("No space left on device.")
        await write(core, file)
        file.write_bytes(file.read_bytes()[:-20])

    await backups()
    await world.advance(days=16)
    monkeypatch.setattr(backup_file, "write", failing)
    with capture_logs() as logs:
        assert "daily-2027-01-01.gz" in await backups()
    assert [entry["cause"] for entry in logs] == ["No space left on device."] * (fault == "not written")


async def test_another_sites_copy_is_never_deleted_or_written_over(world, backups, own_redis, tmp_path):
    other = World(own_redis(single).url, database_url=f"sqlite:///{tmp_path}/other.db")
    await other.add_node()
    await other.player("Zed")
    await backup_file.write(other.nodes[0].core, todays := tmp_path / "backups/daily-2027-01-01.gz")
    await other.close()
    shutil.copy(DATA / "format-3/backup.jsonl.gz", tmp_path / "backups/daily-2026-12-01.gz")
    shutil.copy(DATA / "format-2-0.1.0/backup.jsonl.gz", tmp_path / "format-2-backup.gz")
    theirs = await backups()

    await world.player("Ada")
    assert set(await backups()) == {*theirs, "daily-2027-01-01_2.gz"}
    await world.advance(days=20)
    assert set(await backups()) == {*theirs, "daily-2027-01-21.gz"}
    assert mentions(todays, "Zed")


@pytest.mark.parametrize(
    ("folder", "name"),
    [("format-3", "backups/daily-2027-01-02.gz"), ("format-2-0.1.0", "format-2-backup.gz")],
)
async def test_the_sites_copies_from_earlier_versions_go_too(world, backups, tmp_path, folder, name):
    await world.restore(shutil.copy(DATA / folder / "backup.jsonl.gz", tmp_path / name))
    (tmp_path / "damaged-2027-01-01-x1y2z3_4").mkdir()
    world.clock.set("2040-01-01T12:00:00Z")
    assert await backups() == ["daily-2040-01-01.gz"]
    assert not list(tmp_path.glob("damaged-*"))


async def test_the_last_player_to_leave_is_in_no_backup_after_the_promised_time(
    world, ada, backups, tmp_path
):
    await backups()
    await ada.ask("delete_account", player=ada.id)
    await world.advance(days=15)
    (only,) = await backups()
    assert not mentions(tmp_path / "backups" / only, ada.id)


async def test_a_restore_of_the_wrong_copy_costs_no_newer_one(world, ada, backups, tmp_path):
    await backups()
    await world.advance(days=1)
    await world.player("Bob")
    await backups()
    await world.restore(tmp_path / "backups/daily-2027-01-01.gz")
    await world.advance(minutes=2)
    await world.player("Eve")
    assert (await backups())[1:] == ["daily-2027-01-02.gz", "daily-2027-01-02_2.gz"]
    assert mentions(tmp_path / "backups/daily-2027-01-02.gz", "Bob")


async def test_files_that_the_host_has_named_stay(world, ada, backups, tmp_path):
    await backups()
    own = [
        tmp_path / name for name in ("backups/daily-KEEP.gz", "format-3-backup.gz.keep", "damaged-notes.txt")
    ]
    for file in own:
        shutil.copy2(tmp_path / "backups/daily-2027-01-01.gz", file)
    await world.advance(days=16)
    assert "daily-2027-01-01.gz" not in await backups()
    assert all(file.exists() for file in own)


async def test_a_copy_is_not_replaced_by_one_of_an_older_database(world, ada, backups):
    await backups()
    await world.nodes[0].core.site.set(LAST_BACKUP, world.clock.ms - 1)  # It has not heard of that copy.
    for _ in range(2):
        assert await backups() == ["daily-2027-01-01.gz", "daily-2027-01-01_2.gz"]


async def test_an_idle_site_is_not_backed_up_again(world, ada, backups, tmp_path):
    await ada.close()
    await eventually(lambda: not list(world.nodes[0].core.sockets))
    for _ in range(3):  # Her visit is written down, and then the time of that write.
        await world.advance(seconds=1)
    await backups()
    taken_at = world.clock.ms
    await world.advance(minutes=2)
    await backups()
    assert backup_file.heading_of(tmp_path / "backups/daily-2027-01-01.gz").taken_at == taken_at
