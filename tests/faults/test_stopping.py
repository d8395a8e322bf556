"""A node that stops lets brief work finish, and cancels the rest, even twice. Nothing may be left over."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock
from sqlalchemy import select

from samedeal.core.players.store import PLAYERS
from samedeal.net import gateway
from samedeal.store import pool
from samedeal.store.database import Database
from tests.support import databases
from tests.support.client import eventually
from tests.support.markers import on_both, on_sqlite
from tests.support.process import get, is_alive


@pytest.fixture
async def opened(caplog, monkeypatch):
    """A database with one idle connection. The test closes it."""
    monkeypatch.setattr(pool, "_LAST_WORK_S", 60)
    others = asyncio.all_tasks()
    database = Database(databases.url())
    database.patience_s = 60
    await database.value(select(1))
    database.left_over = lambda: asyncio.all_tasks() - others - {asyncio.current_task()}
    yield database
    # psycopg warns when it has had no time to cancel a query.
    assert not [record for record in caplog.get_records("call") if record.name != "psycopg"]


async def write(database):
    async with database.transaction():
        await database.value(select(1))


async def cancel_at_every_turn(task, turns):
    for _ in range(turns):
        task.cancel()
        await asyncio.sleep(0)


@on_sqlite
async def test_a_wait_for_the_lock_that_is_cancelled_again_and_again_closes_its_connection(opened):
    with closing(sqlite3.connect(opened.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write(opened))
        await asyncio.wait([writing], timeout=0.2)
        await cancel_at_every_turn(writing, 20)
    await asyncio.wait([writing])
    await opened.close()
    assert writing.cancelled()
    assert not opened.left_over()
    assert not Path(f"{opened.file}-wal").exists()  # The last connection to close removes it.


@on_sqlite
async def test_a_cancellation_does_not_cut_the_closing_of_a_connection_short(opened):
    async def outlast_a_renewal():
        async with opened.transaction():
            opened._pool.renew()
            opened.after_commit(asyncio.Event().wait)

    writing = asyncio.create_task(outlast_a_renewal())
    while opened._pool._open:
        await asyncio.sleep(0)
    await cancel_at_every_turn(writing, 20)
    await opened.close()
    assert not opened.left_over()


@on_both
async def test_a_transaction_that_is_under_way_ends_before_the_database_has_closed(opened):
    begun = asyncio.Event()

    async def write_slowly():
        async with opened.transaction():
            begun.set()
            for _ in range(3):
                await opened.value(select(1))

    writing = asyncio.create_task(write_slowly())
    await begun.wait()
    await opened.close()
    assert not opened.left_over()
    await writing


@on_both
@pytest.mark.parametrize("cancellations", [1, 20])
async def test_a_transaction_that_several_tasks_share_can_be_cancelled(opened, cancellations):
    async def read_together(begun):
        async with opened.transaction():
            begun.set()
            while True:
                await asyncio.gather(*(opened.value(select(1)) for _ in range(3)))

    for turns in range(12):
        reading = asyncio.create_task(read_together(begun := asyncio.Event()))
        await begun.wait()
        for _ in range(turns):
            await asyncio.sleep(0)
        await cancel_at_every_turn(reading, cancellations)
        await asyncio.wait([reading])
        assert reading.cancelled()
    await opened.close()
    assert not opened.left_over()


@on_both
async def test_a_write_that_waits_for_its_turn_is_rolled_back_with_the_rest(world, ada):
    database, writes = world.nodes[0].core.database, []

    async def fail_among_writes():
        async with database.transaction():
            renaming = PLAYERS.update().values(name="Renamed")
            writes.extend(asyncio.create_task(database.execute(renaming)) for _ in range(3))
            await asyncio.sleep(0)
            raise KeyError

    with pytest.raises(KeyError):
        await fail_among_writes()
    await asyncio.wait(writes)
    assert await database.value(select(PLAYERS.c.name)) == "Ada"


@pytest.mark.parametrize(("grace_s", "is_answered"), [(60, True), (0, False)])
async def test_a_download_that_is_under_way_gets_a_while_and_then_ends_quietly(
    world, ada, monkeypatch, caplog, grace_s, is_answered
):
    node, asked, may_answer = world.nodes[0], asyncio.Event(), asyncio.Event()
    app = node.gateway._http.config.loaded_app

    async def slowly(*request):
        asked.set()
        await may_answer.wait()
        await app(*request)

    monkeypatch.setattr(node.gateway._http.config, "loaded_app", slowly)
    monkeypatch.setattr(gateway, "_CLOSING_S", grace_s)
    download = asyncio.create_task(get(f"{node.url}/api/board/klondike-3"))
    await asked.wait()
    stopping = asyncio.create_task(world.stop_node(node))
    await asyncio.wait([stopping], timeout=0.3 if is_answered else None)
    may_answer.set()
    await asyncio.wait([stopping, download])
    assert (not download.exception() and download.result()[0] == 200) == is_answered
    assert not caplog.records


async def test_a_node_that_is_still_starting_can_be_stopped(servers, tmp_path):
    with FileLock(tmp_path / "data/samedeal.db.lock"):  # As when another node is converting the data.
        starting = asyncio.create_task(servers.start())
        # The first server of a run also waits for the fork server's imports.
        await eventually(lambda: servers.started and (tmp_path / "data/samedeal.db").exists(), seconds=120)
        (server,) = servers.started
        (redis,) = server.children()
        server.terminate()
        assert await asyncio.to_thread(server.wait, 60) == 0
    assert (is_alive(redis), server.log.read_text()) == (False, "")
    with pytest.raises(AssertionError):
        await starting


@pytest.mark.own_interpreter
@pytest.mark.parametrize("workers", [1, 2])
async def test_more_signals_do_not_disturb_a_stop(servers, workers):
    server = await servers.start("--workers", workers)
    await servers.player(server)

    def has_stopped():
        server.terminate()
        return server.poll() is not None

    await eventually(has_stopped, seconds=60)
    # A machine that stalls rightly causes the report of a pause.
    complaints = [line for line in server.log.read_text().splitlines() if "clocks stood still" not in line]
    assert (server.returncode, complaints) == (0, [])
    await eventually(lambda: not any(map(is_alive, server.helpers)))
