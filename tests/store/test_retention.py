import asyncio

from samedeal.model.daily import DAY_MS
from samedeal.store import keys
from tests.support.client import eventually

SECOND = 1 / 86_400


async def test_what_is_kept_for_how_long(world, redis_server, ada, bob):
    def days(key):
        left = redis_server.client.pttl(key)
        return round(left / DAY_MS) if left > 0 else {-1: "for good"}[left]

    idle, ended = await ada.do(await ada.play(), "s-w"), await ada.do(await ada.play(), "s-w resign")
    await bob.do(await bob.play(), "resign")
    lobby, ranked = await world.lobby(ada), await ada.ask("daily", challenge="calculation")
    assert (days(keys.player(ada.id)), days(keys.player(bob.id)), days(keys.race(lobby))) == (
        "for good",
        30,
        1,
    )
    for key in (keys.game, keys.log):
        assert [days(key(game["game"])) for game in (idle, ended, ranked)] == [30, 90, "for good"]

    redis_server.client.pexpire(keys.game(idle["game"]), DAY_MS)
    await world.advance(hours=2)
    await ada.do(idle, "s-w")
    assert days(keys.game(idle["game"])) == 30


async def test_retention_frees_the_memory_and_a_ranked_link_still_shows_its_result(world, redis_server):
    await world.stop_node(world.nodes[0])
    await world.add_node(keep_lobby_days=5 * SECOND, keep_idle_days=5 * SECOND, keep_replay_days=SECOND)
    ada = await world.player("Ada")
    ranked = await ada.do(await ada.ask("daily", challenge="calculation"), "s-w resign")
    await ada.do(await ada.play(), "s-w")
    await ada.do(await ada.play(), "s-w resign")
    await world.lobby(ada)
    await (await world.player()).play()
    await asyncio.gather(*(client.close() for client in world.clients))

    def kinds_left():
        return {key.split(":")[1] for key in redis_server.client.keys("{b*") if ":attempt:" not in key}

    def of_players():
        return {
            key.partition(ada.id)[2].split(":attempt")[0] for key in redis_server.client.keys("*:player:*")
        }

    await eventually(
        lambda: (
            kinds_left() == {"player", "daily", "archive"}
            and of_players() == {"", ":history", ":career"}
            and all(ada.id in key for key in redis_server.client.keys("*:player:*"))
        )
    )
    seen = await (await world.again(ada)).ask("watch", game=ranked["game"])
    assert (seen["archived"], seen["name"], seen["result"]) == (True, "Ada", ranked["result"])
