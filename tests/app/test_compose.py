import asyncio
import json
import shutil
import ssl
import subprocess
from pathlib import Path

from samedeal.net.limits import client_address
from samedeal.settings import Settings
from samedeal.store.database import Database
from samedeal.store.embedded import DURABILITY
from samedeal.store.redis_program import conda_program
from tests.support import databases
from tests.support.caddy import caddy
from tests.support.client import Client
from tests.support.process import get
from tools.redis_servers import free_port, single

ROOT = Path(__file__).parents[2]


def compose_config(folder, dot_env=""):
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text(dot_env)
    command = [conda_program("docker-compose"), "-p", "samedeal", "config", "--format", "json"]
    return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


def test_compose_keeps_redis_private_and_as_durable_as_the_embedded_one(tmp_path):
    config = compose_config(tmp_path, "POSTGRES_PASSWORD=p@ss/w:rd%\n")
    services = config["services"]
    assert services["node1"]["pull_policy"] == "build"
    assert services["node1"]["environment"]["PGPASSWORD"] == "p@ss/w:rd%"
    assert services["postgres"]["environment"]["POSTGRES_PASSWORD"] == "p@ss/w:rd%"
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


async def test_the_services_run_as_processes_with_the_variables_of_one_file(servers, own_redis, tmp_path):
    site = f"localhost:{free_port()}"
    dot_env = f"SAMEDEAL_DOMAIN={site}\nSAMEDEAL_LANGUAGE=de\nSAMEDEAL_KEEP_BACKUP_DAYS=3\n"
    services = compose_config(tmp_path, dot_env)["services"]
    assert ("udp", 443) in [(port["protocol"], port["target"]) for port in services["caddy"]["ports"]]
    variables = services["node1"]["environment"]
    assert variables["SAMEDEAL_KEEP_BACKUP_DAYS"] == "3"

    # Only what names a container or its network is replaced.
    redis = own_redis(single, *services["redis"]["command"][1:])
    variables |= {
        "SAMEDEAL_REDIS_URL": redis.url,
        "SAMEDEAL_DATABASE_URL": databases.url(),
        "SAMEDEAL_TRUSTED_PROXIES": "127.0.0.1",
        "SAMEDEAL_METRICS_HOST": "127.0.0.1",
    }
    nodes = [await servers.start(**variables | {"SAMEDEAL_METRICS_PORT": str(free_port())}) for _ in "12"]
    upstreams = " ".join(f"127.0.0.1:{node.port}" for node in nodes)
    block, proxy_variables = f"import {ROOT / 'Caddyfile'}", services["caddy"]["environment"]
    async with caddy(tmp_path, site, block, SAMEDEAL_NODES=upstreams, **proxy_variables) as authority:
        tls = ssl.create_default_context(cafile=authority)
        page = (await get(f"https://{site}/", context=tls))[2].decode()
        assert f"https://{site}/static/art/share.png" in page
        assert 'lang="de"' in page

        for _ in range(4):  # No request may get a node marked as failed.
            assert (await get(f"https://{site}/", "POST", context=tls, body=b"x" * 5000))[0] == 405
            upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nContent-Length: 1"
            reader, writer = await asyncio.open_connection(*site.split(":"), ssl=tls)
            writer.write(f"GET /ws HTTP/1.1\r\nHost: {site}\r\n{upgrade}\r\n\r\nx".encode())
            await reader.readline()
            writer.close()
        assert (await get(f"https://{site}/", context=tls))[0] == 200

        async def player(**hello):
            servers.clients.append(await Client.open(f"wss://{site}/ws", ssl=tls, origin=f"https://{site}"))
            return await servers.clients[-1].hello(**hello)

        ada, bob = await player(), await player()
        game = await ada.play()
        await bob.ask("watch", game=game["game"])
        game = await ada.do(game, "s-w")
        await bob.pushed("game", seq=1)
        nodes[0].terminate()
        await asyncio.to_thread(nodes[0].wait, 20)
        assert (await (await player(token=ada.token)).do(game, "s-w"))["seq"] == 2

        redis.kill()
        assert (await get(f"https://{site}/healthz", context=tls))[0] == 503
        assert [(await get(f"https://{site}{path}", context=tls))[0] for path in ("/livez", "/")] == [200] * 2
