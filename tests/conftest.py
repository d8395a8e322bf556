import pytest
from hypothesis import settings
from structlog.testing import capture_logs

from tests.support.process import Servers
from tests.support.redis import RedisServer
from tests.support.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"), "--appendonly", "yes", "--appendfsync", "no")
    yield server
    server.kill()


@pytest.fixture
def redis_server(shared_redis):
    shared_redis.client.flushall()
    return shared_redis


@pytest.fixture
async def world(redis_server):
    world = World(redis_server.url)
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
async def servers(tmp_path):
    servers = Servers(tmp_path)
    yield servers
    await servers.close()
