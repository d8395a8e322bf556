"""A slow query, a lock or a full pool fails only its own request, and transactions never deadlock."""

import asyncio
from contextlib import AsyncExitStack

import psycopg
import pytest
from sqlalchemy import column, select, text

from samedeal.core.players.store import PLAYERS
from samedeal.store import pool
from samedeal.store.errors import DatabaseUnavailable
from samedeal.store.locks import ADMINISTRATION
from tests.support import databases
from tests.support.client import eventually
from tests.support.markers import on_both, on_postgres

ENDLESS = select(column("n")).select_from(
    text(
        "(WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i FROM c) SELECT count(*) AS n FROM c) AS counted"
    )
)


async def impatiently(database, step):
    """Only this step has so little time."""
    database.patience_s = 0.2
    asyncio.get_running_loop().call_soon(setattr, database, "patience_s", 60)
    with pytest.raises(DatabaseUnavailable):
        await step


@on_both
async def test_slow_queries_fail_alone_and_are_stopped(world, ada):
    database = world.nodes[0].core.database
    for _ in range(pool.SIZE + 1):
        await impatiently(database, database.value(ENDLESS))
        assert database.write_fault is None
    await ada.ask("club_create", name="Family")


@on_both
async def test_a_wait_for_a_connection_fails_alone(world, ada):
    database = world.nodes[0].core.database
    async with AsyncExitStack() as stack:
        for _ in range(pool.SIZE):
            await stack.enter_async_context(database._apart())
        await impatiently(database, database.value(select(PLAYERS.c.id)))
        assert database.write_fault is None
        waiting = asyncio.create_task(ada.ask("profile"))
    await waiting


@on_both
async def test_totals_take_turns_and_leave_connections_for_the_rest(world, ada):
    totals = world.nodes[0].core.database.totals
    reads = [asyncio.create_task(totals(ENDLESS, is_long=one)) for one in (True, False) * pool.SIZE]
    await ada.ask("club_create", name="Family")
    for read in reads:
        read.cancel()
    await asyncio.wait(reads)


@on_both
async def test_a_transaction_whose_statement_has_failed_is_not_committed(world, ada):
    core = world.nodes[0].core

    async def overlooking_a_failure():
        async with core.database.transaction():
            await core.players.update(ada.id, name="Renamed")
            with pytest.raises(DatabaseUnavailable):
                await core.database.value(text("SELECT * FROM no_such_table"))

    with pytest.raises(DatabaseUnavailable):
        await overlooking_a_failure()
    assert (await ada.ask("account"))["player"]["name"] == "Ada"


@on_postgres
async def test_a_locked_table_holds_up_only_those_who_need_it(world, ada, bob):
    database = world.nodes[0].core.database
    with psycopg.connect(databases.url()) as other:
        other.execute("LOCK TABLE reactions")
        await impatiently(database, database.value(select(text("count(*) FROM reactions"))))
        await bob.ask("club_create", name="Family")
        await world.daily(bob, 1)
    assert await ada.board("klondike-3") == [(1, "Bob", 1)]


def waiting_locks(postgres):
    return postgres.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")[0][0]


@on_postgres
async def test_two_settlements_that_need_each_others_player_both_go_through(world, ada, postgres):
    bob = await world.player("Bob", await world.add_node())
    ghosts = [await one.do(await one.play(one.name), "s-w resign") for one in (bob, ada)]
    duels = [
        await one.ask("duel_start", game=ghost["game"]) for one, ghost in zip((ada, bob), ghosts, strict=True)
    ]
    with psycopg.connect(databases.url()) as other:
        other.execute("LOCK TABLE games IN SHARE MODE")  # Each now stops with its own player locked.
        endings = asyncio.gather(ada.do(duels[0], "s-w resign"), bob.do(duels[1], "s-w resign"))
        await eventually(lambda: waiting_locks(postgres) == 2)
    await endings
    assert [len((await one.ask("profile"))["duels"]) for one in (ada, bob)] == [2, 2]


@on_postgres
@pytest.mark.parametrize(("first", "later"), ["ab", "ba"])
async def test_a_transaction_holds_nothing_while_it_waits(world, postgres, first, later):
    database, go = world.nodes[0].core.database, asyncio.Event()

    async def needing_both():
        await go.wait()
        async with database.transaction(first, later):
            pass

    other = asyncio.create_task(needing_both())
    async with database.transaction(ADMINISTRATION, first):
        go.set()
        await eventually(lambda: waiting_locks(postgres) == 1)
        await database.lock(later)
    await other
