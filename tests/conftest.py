import asyncio
import gc
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache

import pytest
import trustme
import uvloop
from filelock import FileLock
from hypothesis import settings
from platformdirs import user_cache_path
from structlog.testing import capture_logs

from samedeal.games import GAMES, rules_from
from samedeal.store import schema
from samedeal.store.database import Database
from tests.support import databases
from tests.support.chat import Chat
from tests.support.process import SAMEDEAL, Servers
from tests.support.push import PushService
from tests.support.world import World
from tools.postgres import Postgres
from tools.redis_servers import RedisServer, Security

os.environ["SAMEDEAL_DAYS_AHEAD"] = "0"  # tests of the supply of deals switch it on
os.environ["SAMEDEAL_SPARE_TIME"] = "false"
os.environ["SAMEDEAL_WARM_SOLVER"] = "false"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}  # It is the one that a server runs on.


def pytest_collection_finish():
    """As a server does. Otherwise every full collection walks through all that has been imported."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 20)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"), "--appendonly", "yes", "--appendfsync", "no")
    yield server
    server.kill()


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def empty_sqlite(tmp_path_factory):
    return with_tables(f"sqlite:///{tmp_path_factory.mktemp('empty')}/site.db").removeprefix("sqlite:///")


@pytest.fixture(scope="session")
def empty_postgresql(postgres):
    return with_tables(postgres.new_database()).rpartition("/")[2]


def with_tables(url):
    async def migrate():
        database = Database(url)
        await schema.upgrade(database)
        await database.close()

    with ThreadPoolExecutor(1) as thread:  # This thread has the tests' event loop.
        thread.submit(asyncio.run, migrate()).result()
    return url


@pytest.fixture(autouse=True)
def database(request, tmp_path_factory, monkeypatch):
    """Each test has a database of its own. It is SQLite, unless the test or TEST_DATABASE asks otherwise.

    It is a copy of an empty one, so that the migrations need not run for every test.
    """
    kind = getattr(request, "param", os.environ.get("TEST_DATABASE", "sqlite"))
    empty = request.getfixturevalue(f"empty_{kind}")

    def new_url():
        if kind == "postgresql":
            return request.getfixturevalue("postgres").new_database(like=empty)
        return f"sqlite:///{shutil.copy(empty, tmp_path_factory.mktemp('database'))}"

    monkeypatch.setattr(databases, "url", cache(new_url))


@pytest.fixture
def redis_server(shared_redis):
    shared_redis.client.flushall()
    return shared_redis


@pytest.fixture
async def world(redis_server, request):
    pace = {"least_move_ms": 0} if request.node.get_closest_marker("any_pace") else {}
    marker = request.node.get_closest_marker("settings")
    world = World(redis_server.url, **pace | (marker.kwargs if marker else {}))
    with capture_logs() as logs:
        await world.add_node()
        yield world
        await world.close()
    world.check_messages()
    assert not [entry for entry in logs if entry.get("exc_info")]


@pytest.fixture
async def ada(world):
    return await world.player("Ada")


@pytest.fixture
async def bob(world):
    return await world.player("Bob")


@pytest.fixture
async def eve(world):
    return await world.player("Eve")


@pytest.fixture
async def servers(tmp_path, request):
    servers = Servers(tmp_path, SAMEDEAL if request.node.get_closest_marker("own_interpreter") else None)
    yield servers
    await servers.close()


@pytest.fixture
def security(tmp_path):
    authority = trustme.CA()
    security = Security("p@ss/word", tmp_path / "ca.pem", tmp_path / "redis.pem")
    authority.cert_pem.write_to_path(security.authority)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(security.certificate)
    return security


@asynccontextmanager
async def _as_only_host(kind, setting, world, security, monkeypatch):
    """Starts a mock service, and the world's node anew with only that host in `setting`."""
    monkeypatch.setenv("SSL_CERT_FILE", str(security.authority))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with kind(security.certificate) as service:
        await world.stop_node(world.nodes[0])
        world.settings |= {setting: [service.host]}
        await world.add_node()
        yield service
        service.shutdown()


@pytest.fixture
async def chat(world, security, monkeypatch):
    async with _as_only_host(Chat, "webhook_hosts", world, security, monkeypatch) as chat:
        yield chat


@pytest.fixture
async def push(world, security, monkeypatch):
    async with _as_only_host(PushService, "push_hosts", world, security, monkeypatch) as service:
        yield service
    assert not service.faults


@pytest.fixture
def own_redis(tmp_path):
    """Starts a kind of Redis from tools.redis_servers, for this test alone."""
    groups = []

    def start(kind, *options, **more):
        groups.append(kind(tmp_path / f"redis{len(groups)}", "--appendonly", "yes", *options, **more))
        return groups[-1]

    yield start
    for group in groups:
        group.kill()


@pytest.fixture(scope="session")
def compiled_solver():
    """Fills numba's cache, so that no request has to wait for the compiler."""
    from samedeal.solver import jobs

    with FileLock(user_cache_path("samedeal", ensure_exists=True) / "tests.lock"):  # One worker compiles.
        for game in GAMES:
            jobs.warm_all(rules_from({"game": game}))
