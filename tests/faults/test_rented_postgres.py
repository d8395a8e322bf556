"""PostgreSQL as people rent it: behind PgBouncer, with few connections, timeouts, TLS and several hosts."""

import asyncio
import itertools
import os
from unittest.mock import patch

import pytest
from sqlalchemy import column, func, select, table
from structlog.testing import capture_logs

from samedeal.app.backup import write_backup
from samedeal.store.database import Database
from samedeal.store.errors import DatabaseUnavailable
from tests.support import databases
from tests.support.client import eventually
from tests.support.markers import on_postgres
from tests.support.world import World
from tools.postgres import Postgres
from tools.redis_servers import free_port

pytestmark = on_postgres
_roles = itertools.count()


def name_in(url):
    return url.rpartition("/")[2]


def disconnect_all(postgres, url):
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name_in(url)}'"
    )


async def busy_day(world, nodes):
    """Starts the nodes together. Players on each then play at once, and none is refused."""
    await asyncio.gather(*(world.add_node() for _ in range(nodes)))
    await world.rig("klondike-3")

    async def visit(node):
        player = await world.player(node=node)
        await player.ask("club_create", name="Family")
        await player.do(await player.ask("daily", challenge="klondike-3"), "s-w resign")
        for request in ("home", "profile"):
            await player.ask(request)
        return player

    player, *_ = await asyncio.gather(*map(visit, world.nodes * 8))
    assert (await player.ask("leaderboard", challenge="klondike-3"))["total"] == 8 * nodes
    return player


async def test_a_site_starts_serves_and_is_restored_through_pgbouncer(redis_server, postgres, tmp_path):
    with postgres.bouncer(connections=2) as port:
        world = World(
            redis_server.url, database_url=postgres.new_database().replace(str(postgres.port), str(port))
        )
        player = await busy_day(world, nodes=3)
        await write_backup(world.nodes[0], tmp_path / "copy.gz")
        await world.restore(tmp_path / "copy.gz")
        assert (await (await world.again(player)).ask("leaderboard", challenge="klondike-3"))["total"] == 24
        await world.close()


@pytest.mark.parametrize("limit", [20, 8])
async def test_three_nodes_queue_on_the_connections_that_they_have(redis_server, postgres, limit):
    url, role = postgres.new_database(), f"tenant{next(_roles)}"
    postgres.execute(f"CREATE ROLE {role} LOGIN CONNECTION LIMIT {limit}")
    postgres.execute(f"ALTER DATABASE {name_in(url)} OWNER TO {role}")
    world = World(redis_server.url, database_url=url.replace("cards:", f"{role}:"))
    await busy_day(world, nodes=3)
    await world.close()


async def test_nobody_notices_that_idle_connections_were_closed(world, ada, postgres):
    for request in ({"type": "profile"}, {"type": "club_create", "name": "Family"}):
        await asyncio.gather(*(world.player() for _ in range(10)))
        disconnect_all(postgres, databases.url())
        await asyncio.gather(ada.ask(**request), world.again(ada), world.player())


async def test_a_start_and_a_backup_outlast_the_servers_timeouts(postgres):
    for timeout in ("idle_session", "idle_in_transaction_session", "statement"):
        postgres.execute(f"ALTER DATABASE {name_in(databases.url())} SET {timeout}_timeout = 400")
    database = Database(databases.url())
    async with database.exclusively(), database.transaction(is_long=True):
        await database.value(select(func.pg_sleep(0.8)))
        held = postgres.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'")
    assert held == [(1,)]
    await database.close()


async def test_a_read_only_database_is_named_and_written_to_again_afterwards(world, ada, postgres):
    setting = f"ALTER DATABASE {name_in(databases.url())} SET default_transaction_read_only"
    game = await ada.ask("daily", challenge="calculation")
    with capture_logs() as logs:
        postgres.execute(f"{setting} = on")
        disconnect_all(postgres, databases.url())
        assert await ada.refused("club_create", name="Family") == "store_unreachable"
        await ada.do(game, "s-w resign")
        await (await world.again(ada)).ask("profile")
    assert any(
        "read-only" in entry["cause"] for entry in logs if entry["event"] == "The database refuses writes"
    )
    postgres.execute(f"{setting} = off")
    await eventually(lambda: not world.nodes[0].core.database.write_fault)
    await world.advance(seconds=6)
    assert await ada.board("calculation") == [(1, "Ada", 4)]


async def test_no_connection_of_a_read_only_spell_is_used_after_it(world, ada, postgres):
    database = world.nodes[0].core.database
    setting = f"ALTER DATABASE {name_in(databases.url())} SET default_transaction_read_only"
    async with world.without_jobs():
        postgres.execute(f"{setting} = on")
        disconnect_all(postgres, databases.url())
        assert await ada.refused("club_create", name="Family") == "store_unreachable"
        async with database._apart():
            postgres.execute(f"{setting} = off")
            while database.write_fault:
                await world.nodes[0].core.health.check_database()
        await ada.ask("club_create", name="Family")


async def test_urls_mean_what_they_do_to_psql(security, monkeypatch, tmp_path):
    server = Postgres()
    certificate = server.own_file("server.pem", security.certificate.read_bytes())
    server.execute("CREATE ROLE tenant LOGIN PASSWORD 'p@ss/word'")
    server.own_file("data/pg_hba.conf", b"hostssl all tenant all scram-sha-256\nhost all cards all trust")
    for setting in ("ssl = on", f"ssl_cert_file = '{certificate}'", f"ssl_key_file = '{certificate}'"):
        server.execute(f"ALTER SYSTEM SET {setting}")
    server.kill()
    server.start()
    here, user = f"127.0.0.1:{server.port}/postgres", "tenant:p%40ss%2Fword"

    async def has_tls(url):
        database = Database(url)
        try:
            mine = (
                select(column("ssl"))
                .select_from(table("pg_stat_ssl"))
                .where(column("pid") == func.pg_backend_pid())
            )
            return await database.value(mine)
        finally:
            await database.close()

    try:
        with pytest.raises(DatabaseUnavailable):
            await has_tls(f"postgresql://{user}@{here}?sslrootcert=system")
        monkeypatch.setenv("SSL_CERT_FILE", str(security.authority))
        for url in (
            f"postgres://{user}@{here}?connect_timeout=10&application_name=cards&options=-c%20work_mem%3D8MB",
            f" PostgreSQL://{user}@{here}?sslmode=require&channel_binding=require ",
            f"postgresql://{user}@{here}?sslrootcert=system",
            f"postgresql://{user}@127.0.0.1:{free_port()},{here}?target_session_attrs=read-write",
            f"postgresql:///postgres?host=127.0.0.1&port={server.port}&user=tenant&password=p%40ss/word",
            f"host=127.0.0.1 port={server.port} dbname=postgres user=tenant password='p@ss/word'",
        ):
            assert await has_tls(url), url
        (tmp_path / "home").symlink_to(tmp_path / "home")  # Even root cannot enter it, as under ProtectHome.
        with patch.dict(os.environ, HOME=str(tmp_path / "home")):
            assert await has_tls(f"postgresql://{user}@{here}?sslmode=require")
    finally:
        server.remove()


async def test_a_database_without_an_encoding_serves(redis_server, postgres):
    postgres.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    world = World(redis_server.url, database_url=databases.url().rpartition("/")[0] + "/plain")
    await world.add_node()
    assert (await (await world.player("さくら")).ask("profile"))["player"]["name"] == "さくら"
    await world.close()
