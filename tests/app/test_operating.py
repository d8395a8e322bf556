import asyncio
import json
import re

from tests.support.client import eventually
from tests.support.process import get, is_alive, run_samedeal
from tools.redis_servers import free_port, single


async def metric(port, name):
    try:
        page = (await get(f"http://127.0.0.1:{port}/metrics"))[2].decode()
    except OSError:
        return None
    return float(re.search(rf"(?m)^{re.escape(name)} (\S+)", page)[1])


async def test_workers_share_a_port_are_replaced_and_stop_with_their_parent(servers):
    ports = [free_port(), free_port()]
    server = await servers.start("--workers", 2, "--metrics-port", ports[0])
    players = [await servers.player(server) for _ in range(30)]
    sockets = [await metric(port, "samedeal_sockets") for port in ports]
    assert (sum(sockets), min(sockets) > 0) == (30, True)
    game = await players[0].play()
    for watcher in players[1:]:
        await watcher.ask("watch", game=game["game"])
    await players[0].pushed("watchers", count=29)
    assert "is taken" in run_samedeal("serve", "--port", server.port, "--workers", 2).stderr

    workers = [process for process in server.helpers if "spawn_main" in " ".join(process.cmdline())]
    workers[0].kill()

    async def replaced():
        return {await metric(port, "samedeal_sockets") for port in ports} in (
            {0, sockets[0]},
            {0, sockets[1]},
        )

    await eventually(replaced)
    server.helpers += server.children()
    server.kill()
    await eventually(lambda: not is_alive(workers[1]))


async def test_metrics_are_off_the_public_port_and_logs_hold_no_secret(servers, own_redis):
    group, port = own_redis(single), free_port()
    server = await servers.start("--redis-url", group.url, "--metrics-port", port)
    ada = await servers.player(server)
    game = await ada.do(await ada.ask("daily", challenge="calculation"), "s-w resign")
    await ada.refused("move", game=game["game"], seq=2, move="s-w")
    assert await metric(port, 'samedeal_request_seconds_count{outcome="game_over",type="move"}') == 1
    assert await metric(port, "samedeal_ranked_results_total") == 1
    assert b"samedeal_" not in (await get(f"{server.url}/metrics"))[2]

    redis = group.servers[0].client
    seed = redis.get(redis.keys("*calculation*:seed")[0])
    header = redis.keys(f"*:game:{game['game']}")[0]
    redis.set(header, redis.get(header).replace("dealt_at", "broken"))
    other = await servers.start("--redis-url", group.url)
    assert (
        await (await servers.player(other, token=ada.token)).refused("resume", game=game["game"])
        == "server_error"
    )
    await asyncio.to_thread(group.kill)
    await eventually(lambda: "Redis does not answer" in server.log.read_text())
    assert await metric(port, "samedeal_redis_up") == 0

    logs = server.log.read_text() + other.log.read_text()
    assert "a request failed" in [json.loads(line)["event"] for line in logs.splitlines()]
    assert seed not in logs
    assert ada.token not in logs
