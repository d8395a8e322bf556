import asyncio

from samedeal.core.games.store import game_key, log_key
from samedeal.core.players.store import player_key
from samedeal.features.races.store import race_key
from samedeal.model.calendar import DAY_MS
from tests.support.client import eventually

SECOND = 1 / 86_400


async def test_what_is_kept_for_how_long(world, redis_server, ada, bob):
    def days(key):
        left = redis_server.client.pttl(key)
        return round(left / DAY_MS) if left > 0 else {-1: "for good"}[left]

    idle, ended = await ada.do(await ada.play(), "s-w"), await ada.do(await ada.play(), "s-w resign")
    await bob.do(await bob.play(), "resign")
    lobby, ranked = await world.lobby(ada), await ada.ask("daily", challenge="calculation")
    assert (days(player_key(ada.id)), days(player_key(bob.id)), days(race_key(lobby))) == (
        "for good",
        30,
        1,
    )
    for key in (game_key, log_key):
        assert [days(key(game["game"])) for game in (idle, ended, ranked)] == [30, 90, "for good"]

    redis_server.client.pexpire(game_key(idle["game"]), DAY_MS)
    await world.advance(hours=2)
    await ada.do(idle, "s-w")
    assert days(game_key(idle["game"])) == 30


async def test_retention_frees_the_memory_and_a_ranked_link_still_shows_its_result(world, redis_server):
    await world.stop_node(world.nodes[0])
    await world.add_node(
        keep_lobby_days=5 * SECOND, keep_idle_days=5 * SECOND, keep_replay_days=SECOND, no_rate_limits=True
    )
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
            kinds_left() == {"player", "daily", "archive", "pulse"}
            and of_players() == {"", ":history", ":career"}
            and all(ada.id in key for key in redis_server.client.keys("*:player:*"))
        )
    )
    seen = await (await world.again(ada)).ask("watch", game=ranked["game"])
    assert (seen["archived"], seen["name"], seen["result"]) == (True, "Ada", ranked["result"])
