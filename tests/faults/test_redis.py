"""Redis fails in each way that it can. No node is restarted, and the crowd's audit finds every move."""

import asyncio

import pytest
from redis.crc import key_slot
from structlog.testing import capture_logs

from samedeal.app.backup import write_backup
from samedeal.core.games.store import game_key, log_key
from samedeal.features.races.store import race_key
from samedeal.store import replicas, snapshot
from samedeal.store.errors import CannotStart, ReplicasBehind
from samedeal.store.redis_client import Redis
from tests.support.client import eventually, request_for
from tests.support.process import get
from tests.support.proxy import Proxy
from tests.support.world import World
from tools.redis_servers import cluster, single, under_sentinel, wait_for_replicas, wait_until


async def watching_across(servers, one, other):
    """Returns a check that a move on one node still reaches a watcher on the other."""
    player, watcher = await servers.player(one), await servers.player(other)
    game = await player.do(await player.play(), "s-w")
    await watcher.ask("watch", game=game["game"])

    async def check():
        async def moved():
            return (await player.send(**request_for(game, "s-w")))["type"] == "game"

        await eventually(moved)
        await watcher.pushed("game", seq=2)

    return game, check


async def test_redis_is_killed_and_restarted(two_nodes, servers, own_redis):
    group = own_redis(single, "--appendfsync", "always")
    *nodes, crowd = await two_nodes(group.url)
    _, pushes_arrive = await watching_across(servers, *nodes)
    async with crowd:
        await crowd.racers_are_playing()
        group.servers[0].kill()
        await crowd.until(lambda: crowd.errors["unavailable"] > 10)
        await asyncio.to_thread(group.servers[0].start)
        await crowd.plays_on()
        await pushes_arrive()


async def test_replies_are_lost_after_redis_has_committed_and_scripts_are_flushed(two_nodes, redis_server):
    async with Proxy(redis_server.port) as proxy:
        *_, crowd = await two_nodes(f"redis://127.0.0.1:{proxy.port}")
        async with crowd:
            await crowd.racers_are_playing()
            for request in [b"changed ", b":attempt:", b":board", b":open", b":race:", b"changed "] * 2:
                proxy.cut_reply_to = request
                await crowd.until(lambda: proxy.cut_reply_to is None)
                redis_server.client.script_flush()
            await crowd.plays_on()
    assert crowd.errors["unavailable"] >= 4


async def test_redis_runs_out_of_memory(two_nodes, servers, own_redis):
    group = own_redis(single)
    redis = group.servers[0].client
    one, _, crowd = await two_nodes(group.url)
    ada = await servers.player(one)
    async with crowd:
        redis.config_set("maxmemory", 1)
        await crowd.until(lambda: crowd.errors["unavailable"] > 10)
        redis.config_set("maxmemory", 0)
        await crowd.plays_on()

    redis.set("ballast", bytes(50_000_000))
    await eventually(lambda: redis.info()["used_memory"] < 70_000_000)
    redis.config_set("maxmemory", int(redis.info()["used_memory"] * 1.07))

    async def practice_is_refused():
        answer = await ada.send("play", rules={"game": "klondike"})
        await asyncio.sleep(0.1)
        return "nearly full" in answer.get("message", "")

    await eventually(practice_is_refused)
    assert (await ada.do(await ada.ask("daily", challenge="calculation"), "s-w"))["seq"] == 1


async def test_a_sentinel_primary_fails_over_and_waiting_for_replicas_loses_nothing(
    two_nodes, servers, own_redis, security
):
    group = own_redis(under_sentinel, security=security, replicas=2)
    *nodes, crowd = await two_nodes(group.url, SAMEDEAL_WAIT_FOR_REPLICAS="1")
    _, pushes_arrive = await watching_across(servers, *nodes)
    async with crowd:
        group.servers[0].kill()
        await crowd.until(lambda: crowd.errors["unavailable"])
        await crowd.plays_on()
        await pushes_arrive()


async def test_no_move_is_acknowledged_until_a_replica_has_it(servers, own_redis):
    group = own_redis(under_sentinel)
    primary, replica, _ = group.servers
    ada = await servers.player(await servers.start("--redis-url", group.url, SAMEDEAL_WAIT_FOR_REPLICAS="1"))
    game = await ada.play()
    replica.kill()
    for _ in range(2):  # the second finds the move on the primary, which is not enough
        assert await ada.refused(**request_for(game, "s-w")) == "store_unreachable"
    await asyncio.to_thread(replica.start)

    async def acknowledged():
        return (await ada.send(**request_for(game, "s-w"))).get("seq") == 1

    await eventually(acknowledged)
    assert replica.client.strlen(log_key(game["game"])) == primary.client.strlen(log_key(game["game"])) > 1


async def test_a_failover_just_after_the_replica_was_cut_off_loses_nothing(two_nodes, own_redis):
    old = own_redis(single, "--repl-diskless-sync-delay", "0").servers[0]
    async with Proxy(old.port) as link, Proxy(old.port) as address:
        new = own_redis(single, "--replicaof", "127.0.0.1", str(link.port)).servers[0]
        await asyncio.to_thread(wait_for_replicas, old, 1)
        *_, crowd = await two_nodes(f"redis://127.0.0.1:{address.port}")
        async with crowd:
            link.flowing.clear()
            await crowd.until(lambda: crowd.errors["unavailable"] > 10)
            old.kill()
            new.client.replicaof("NO", "ONE")
            address.target_port = new.port
            await crowd.plays_on()


async def test_writes_go_on_without_a_replica_that_stays_dead_and_say_so(own_redis, monkeypatch):
    primary = own_redis(single, "--repl-diskless-sync-delay", "0").servers[0]
    replica = own_redis(single, "--replicaof", "127.0.0.1", str(primary.port)).servers[0]
    await asyncio.to_thread(wait_for_replicas, primary, 1)
    first, started_later, unsafe = Redis(primary.url), Redis(primary.url), Redis(primary.url, 0)
    await first.call("SET", "{b0}:a", 1)
    assert replica.client.get("{b0}:a") == "1"
    replica.kill()
    for database in (first, started_later):
        with pytest.raises(ReplicasBehind):
            await database.call("SET", "{b0}:a", 2)
    with pytest.raises(ReplicasBehind):
        await first.call("GET", "{b0}:a")
    await unsafe.call("SET", "{b0}:a", 3)

    monkeypatch.setattr(replicas, "REMEMBERED_MS", 1000)
    with capture_logs() as logs:
        await first.call("SET", "{b0}:a", 4)
    assert "go on without it" in logs[0]["event"]
    assert (first.replicas[""].waited_for, first.replicas[""].missing) == (0, 1)
    for database in (first, started_later, unsafe):
        await database.close()


def epochs(client):
    return frozenset((node["node_id"], node["epoch"]) for node in client.cluster("NODES").values())


def move_slot(group, key):
    """Moves a slot one key at a time, as resharding does."""
    slot, clients = key_slot(key.encode()), [server.client for server in group.servers]
    owner = next(
        row[2][1] for row in clients[0].execute_command("CLUSTER", "SLOTS") if row[0] <= slot <= row[1]
    )
    source = next(server for server in group.servers if server.port == owner)
    target = next(server for server in group.servers if server is not source)
    source_id, target_id = (server.client.execute_command("CLUSTER", "MYID") for server in (source, target))
    target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    while found := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1):
        source.client.execute_command(
            "MIGRATE", "127.0.0.1", target.port, found[0], 0, 5000, "AUTH", "p@ss/word"
        )
    for client in (target.client, source.client, *clients):
        client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target_id)
    # Until the servers agree on the new epochs, their gossip can undo the next move.
    wait_until(lambda: len({epochs(client) for client in clients}) == 1)


async def test_cluster_slots_move_under_games_and_their_watchers(two_nodes, servers, own_redis, security):
    group = own_redis(cluster, security=security)
    *nodes, crowd = await two_nodes(group.url)
    game, pushes_arrive = await watching_across(servers, *nodes)
    async with crowd:
        await crowd.racers_are_playing()
        await asyncio.to_thread(move_slot, group, race_key(crowd.races[-1]))
        await asyncio.to_thread(move_slot, group, game_key(game["game"]))
        for _ in range(5):
            await asyncio.to_thread(move_slot, group, game_key(list(crowd.acknowledged)[-1]))
        for server in group.servers:
            server.client.script_flush()
        await crowd.plays_on()
        await pushes_arrive()


async def test_a_backup_is_refused_if_a_slot_moves_meanwhile(own_redis, security, tmp_path, monkeypatch):
    group, pieces = own_redis(cluster, security=security), snapshot.pieces
    world = World(group.url)
    node = await world.add_node()
    await write_backup(node, tmp_path / "whole.gz")

    def while_resharding(database):
        move_slot(group, "{b0}:any")
        return pieces(database)

    monkeypatch.setattr(snapshot, "pieces", while_resharding)
    with pytest.raises(CannotStart, match="slots were moving"):
        await write_backup(node, tmp_path / "torn.gz")
    await world.close()
    assert [file.name for file in tmp_path.glob("*.gz*")] == ["whole.gz"]


async def test_a_cluster_primary_dies_and_its_replica_takes_over(two_nodes, servers, own_redis):
    group = own_redis(cluster, "--cluster-node-timeout", "2000", replicated=True)
    *nodes, crowd = await two_nodes(group.url)
    _, pushes_arrive = await watching_across(servers, *nodes)
    primary, replica = group.servers[0], group.servers[3]
    async with crowd:
        await crowd.racers_are_playing()
        primary.kill()
        await crowd.until(lambda: replica.client.info()["role"] == "master")
        await crowd.plays_on()
        await pushes_arrive()
    assert crowd.errors["unavailable"]


async def test_a_planned_sentinel_failover_is_followed_at_once(two_nodes, servers, own_redis):
    group = own_redis(under_sentinel)
    old, new, sentinel = group.servers
    *nodes, crowd = await two_nodes(group.url)
    _, pushes_arrive = await watching_across(servers, *nodes)
    async with crowd:
        await crowd.racers_are_playing()
        sentinel.client.execute_command("SENTINEL", "FAILOVER", "main")
        await crowd.until(lambda: all("Redis has failed over" in node.log.read_text() for node in nodes))
        await crowd.plays_on()
        # The old primary still takes writes, and has had none of these games.
        latest = log_key(list(crowd.acknowledged)[-1])
        assert new.client.exists(latest)
        assert old.client.info()["role"] == "slave" or not old.client.exists(latest)
        await crowd.until(lambda: sentinel.client.sentinel_master("main")["port"] == new.port)
        await pushes_arrive()


async def test_a_failover_behind_one_address(servers, own_redis):
    old = own_redis(single, "--repl-diskless-sync-delay", "0").servers[0]
    new = own_redis(single, "--replicaof", "127.0.0.1", str(old.port)).servers[0]
    async with Proxy(old.port) as address:
        ada = await servers.player(await servers.start("--redis-url", f"redis://127.0.0.1:{address.port}"))
        game = await ada.play()
        await eventually(lambda: new.client.exists(log_key(game["game"])))
        new.client.replicaof("NO", "ONE")
        old.client.replicaof("127.0.0.1", new.port)
        address.target_port = new.port

        async def moved():
            return (await ada.send(**request_for(game, "s-w"))).get("seq") == 1

        await eventually(moved)


async def test_a_cluster_whose_servers_all_move_is_found_again_by_its_name(servers, own_redis):
    before, after = own_redis(cluster), own_redis(cluster)
    async with Proxy(before.servers[0].port) as name:
        node = await servers.start("--redis-url", f"redis+cluster://127.0.0.1:{name.port}")
        await servers.player(node)
        name.target_port = after.servers[0].port
        before.kill()

        async def is_ready():
            return (await get(f"{node.url}/readyz"))[0] == 200

        await eventually(is_ready)
        await (await servers.player(node)).play()
    assert sum(server.client.dbsize() for server in after.servers)


async def test_a_replica_that_is_slow_to_load_is_waited_for_only_once_it_has_caught_up(own_redis):
    primary = own_redis(single, "--repl-diskless-sync-delay", "0").servers[0]
    primary.client.mset({f"ballast:{number}": number for number in range(2000)})
    slowly = ("--key-load-delay", "20000", "--loading-process-events-interval-bytes", "1024")
    replica = own_redis(single, *slowly).servers[0]
    replica.client.replicaof("127.0.0.1", primary.port)
    await eventually(lambda: primary.client.info().get("slave0", {}).get("state") == "online")
    redis = Redis(primary.url)
    await redis.call("SET", "{b0}:a", 1)
    assert (redis.replicas[""].waited_for, primary.client.info()["slave0"]["offset"]) == (0, 0)

    replica.client.config_set("key-load-delay", 0)

    async def is_waited_for():
        await redis.call("SET", "{b0}:a", 2)
        return redis.replicas[""].waited_for

    await eventually(is_waited_for)
    assert replica.client.get("{b0}:a") == "2"
    await redis.close()
