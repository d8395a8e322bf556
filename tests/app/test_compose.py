import asyncio
import json
import os
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from samedeal.net.limits import client_address
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal.store.embedded import DURABILITY
from samedeal.store.redis_program import conda_program
from tests.support.client import Client, eventually
from tests.support.process import get
from tools.redis_servers import free_port

ROOT = Path(__file__).parents[2]


@pytest.fixture
def caddy():
    return conda_program("caddy")


def test_compose_keeps_redis_private_and_as_durable_as_the_embedded_one():
    command = [conda_program("docker-compose"), "config", "--format", "json"]
    config = json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)
    services = config["services"]
    assert config["networks"]["default"]["enable_ipv6"]
    proxies = Settings(trusted_proxies=services["node1"]["environment"]["SAMEDEAL_TRUSTED_PROXIES"])
    assert client_address("fd12::2", ["2001:db8::1"], proxies) == "2001:db8::/64"
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert tuple(services["redis"]["command"][1:]) == (*DURABILITY, "--maxmemory", "2gb")
    assert services["redis"]["volumes"][0]["target"] == "/data"
    assert (
        Database(services["node1"]["environment"]["SAMEDEAL_DATABASE_URL"]).address
        == "postgres:5432/samedeal"
    )
    assert services["postgres"]["volumes"][0]["target"] == "/var/lib/postgresql"
    assert {service["restart"] for service in services.values()} == {"unless-stopped"}


async def test_the_caddyfile_serves_two_nodes_over_tls_and_outlives_one(
    servers, redis_server, tmp_path, caddy
):
    nodes = [
        await servers.start("--redis-url", redis_server.url, SAMEDEAL_TRUSTED_PROXIES="127.0.0.1")
        for _ in "12"
    ]
    site = f"localhost:{free_port()}"
    # The file is untouched. These options keep a test off ports 80 and 2019, and out of the trust store.
    options = "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (tmp_path / "Caddyfile").write_text(f"{{\n{options}\n}}\nimport {ROOT / 'Caddyfile'}\n")
    variables = {
        "SAMEDEAL_DOMAIN": site,
        "SAMEDEAL_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    proxy = subprocess.Popen([caddy, "run"], cwd=tmp_path, env=os.environ | variables)
    try:
        authority = tmp_path / "caddy/pki/authorities/local/root.crt"

        async def page():
            with suppress(OSError):
                return (await get(f"https://{site}/", context=ssl.create_default_context(cafile=authority)))[
                    2
                ]

        assert f"https://{site}/static/art/share.png".encode() in await eventually(page)

        for _ in range(4):  # a node that hung up on these would be marked as failed
            tls = ssl.create_default_context(cafile=authority)
            assert (await get(f"https://{site}/", "POST", context=tls, body=b"x" * 5000))[0] == 405

        async def player(**hello):
            tls = ssl.create_default_context(cafile=authority)
            servers.clients.append(await Client.open(f"wss://{site}/ws", ssl=tls, origin=f"https://{site}"))
            return await servers.clients[-1].hello(**hello)

        ada, bob = await player(), await player()
        game = await ada.play()
        await bob.ask("watch", game=game["game"])
        game = await ada.do(game, "s-w")
        await bob.pushed("game", seq=1)
        nodes[0].terminate()
        await asyncio.to_thread(nodes[0].wait, 20)
        await eventually(lambda: {ada.socket.close_code, bob.socket.close_code} == {None, 1012})
        assert (await (await player(token=ada.token)).do(game, "s-w"))["seq"] == 2
    finally:
        proxy.kill()
        proxy.wait()
