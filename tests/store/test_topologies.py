"""The whole product, over two nodes, on each kind of Redis with a password and TLS."""

import pytest

from samedeal.app.backup import restore_backup, write_backup
from samedeal.app.node import Node
from samedeal.core.games.store import log_key
from samedeal.features.moderation.service import Moderation
from samedeal.settings import Settings
from samedeal.store import checks
from samedeal.store.errors import CannotStart
from tests.support.client import eventually
from tests.support.world import World
from tools.redis_servers import cluster, single, under_sentinel


async def compete(world, ada, bob, eve):
    """Runs every script and every command with several keys, which a Cluster takes only within one slot."""
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    assert (await bob.ask("leaderboard", challenge="calculation", club=club))["me"]["rank"] == 2

    line = await world.stock()
    _, adas, bobs = await world.match(ada, bob)
    await ada.reach(adas, line, 13)
    await bob.do(bobs, "resign")
    assert (await eve.ask("ladder", challenge="klondike-3"))["total"] == 2
    ghost = (await eve.ask("duel_find", challenge="klondike-3"))["ghost"]["game"]
    await eve.do(await eve.ask("duel_start", game=ghost), "resign")
    assert (await ada.ask("profile"))["duels"][0]["outcome"] == "win"

    moderation = world.nodes[1].services[Moderation]
    ban = await moderation.ban(bob.id)
    assert await eve.board("calculation") == [(1, "Ada", 52)]
    await moderation.undo(ban)
    token = (await eve.ask("sign_in", code=(await ada.ask("device_link"))["code"]))["token"]
    phone = await (await world.connect(world.nodes[1])).hello(token=token)
    assert len((await phone.ask("my_data"))["games"]) == 2
    await ada.ask("delete_account", player=ada.id)
    await phone.pushed("error", reason="signed_out")
    assert await eve.board("calculation") == [(1, "Bob", 4)]


@pytest.mark.parametrize("kind", [single, under_sentinel, cluster])
async def test_racers_and_a_watcher_on_different_nodes(own_redis, security, tmp_path, kind):
    group = own_redis(kind, security=security)
    world = World(group.url, least_move_ms=0)
    one, other = await world.add_node(), await world.add_node()
    try:
        ada, bob, eve = (
            await world.player("Ada", one),
            await world.player("Bob", other),
            await world.player("Eve", other),
        )
        line = await world.rig("calculation")
        code, adas, bobs = await world.race(ada, bob, challenge="calculation")
        await eve.ask("watch", game=adas["game"])
        await eve.ask("watch", challenge="calculation")
        assert [race["race"] for race in (await eve.ask("live"))["races"]] == [code]
        await ada.do(adas, line)
        await eve.pushed("game", status="won")
        await bob.do(bobs, "s-w resign")
        await ada.pushed("race", status="finished")
        await eve.pushed("board_changed", total=2)
        await write_backup(one, tmp_path / "backup")
        await restore_backup(one, tmp_path / "backup", replace=True)
        assert await eve.board("calculation") == [(1, "Ada", 52), (2, "Bob", 4)]
        assert (await ada.ask("home"))["dailies"][2]["rank"] == 1
        await compete(world, ada, bob, eve)
    finally:
        await world.close()

    for wrong in (group.url.replace("p%40ss", "guess"), group.url.partition("?")[0]):
        core = Node(Settings(), wrong).core
        with pytest.raises(CannotStart, match="Cannot reach Redis") as refusal:
            await checks.check_at_start(core.redis)
        await core.close()
        assert "guess" not in str(refusal.value)
        assert "p@ss" not in str(refusal.value)


async def test_a_node_subscribes_only_to_what_its_sockets_follow(world, redis_server, ada):
    await world.add_node()
    game = await ada.play()
    await eventually(lambda: redis_server.client.pubsub_shardnumsub(log_key(game["game"]))[0][1] == 1)
    await ada.close()
    await eventually(lambda: redis_server.client.pubsub_shardchannels() == [])


async def test_a_node_catches_up_after_a_lost_subscription(world, redis_server, ada):
    other_tab = await world.again(ada, await world.add_node())
    game = await ada.play()
    await other_tab.ask("resume", game=game["game"])
    await eventually(lambda: redis_server.client.pubsub_shardnumsub(log_key(game["game"]))[0][1] == 2)
    redis_server.client.client_kill_filter(_type="pubsub")
    await ada.do(game, "s-w")
    await other_tab.pushed("game", seq=1)


async def test_a_log_that_a_failover_replaced_is_not_extended_from_the_cache(world, redis_server, ada):
    game = await ada.do(await ada.play(), "s-w s-w")
    key = log_key(game["game"])
    redis_server.client.setrange(
        key, 3, b"\x00"
    )  # the second event is now an undo, and the length is the same
    assert (await ada.do(game, "s-w"))["piles"]["w"] == ["KS"]
