import asyncio

import pytest

from tests.support import databases
from tools.crowd import Crowd


@pytest.fixture
async def two_nodes(servers):
    async def start(redis_url, **variables):
        flags = ("--redis-url", redis_url, "--no-rate-limits")
        nodes = await asyncio.gather(*(servers.start(*flags, **variables) for _ in range(2)))
        return *nodes, Crowd(redis_url, databases.url(), [node.ws_url for node in nodes])

    yield start
    for server in servers.started:
        log = server.log.read_text()
        assert "Traceback" not in log, log
