import asyncio
import socket

import pytest
from websockets.exceptions import InvalidStatus

from samedeal.net.limits import client_address
from samedeal.settings import Settings
from tests.support.client import eventually, request_for


async def limited(world, **settings):
    """A node with the limits that a server has by default."""
    world.settings = {}
    return await world.add_node(**settings)


async def test_a_class_of_40_behind_one_address_at_15_moves_a_second_meets_no_limit(world):
    node = await limited(world)
    pupils = [await world.player(node=node) for _ in range(40)]
    code = await world.lobby(*pupils)
    for pupil in pupils:
        assert await pupil.refused("race_join", race="MISTYPED") == "no_such_race"
    assert len((await pupils[0].ask("race_start", race=code))["players"]) == 40
    game = await pupils[0].play()
    for _ in range(900):
        world.clock.ms += 1000 // 15
        game = await pupils[0].do(game, "undo" if game["can_undo"] else "s-w")


async def test_messages_per_socket(world):
    ada = await world.player(node=await limited(world, message_burst=20, messages_per_second=10))
    answers = [await ada.send("ping") for _ in range(20)]
    assert [answer.get("retry_after_ms") for answer in answers] == [None] * 19 + [100]
    world.clock.ms += 100
    await ada.ask("ping")


async def test_new_players_per_address_across_nodes(world):
    one, other = await limited(world, new_players_per_hour=2), await limited(world, new_players_per_hour=2)
    ada, _ = await world.player(node=one), await world.player(node=other)
    third = await world.connect(one)
    assert (await third.send("hello", protocol=1))["retry_after_ms"] == 3_600_000
    await world.again(ada, one)
    await world.advance(hours=1)
    await third.hello()


async def test_sockets_per_address_behind_a_trusted_proxy(world):
    node = await limited(world, sockets_per_address=1, trusted_proxies="127.0.0.0/8")

    async def connect(address):
        return await (await world.connect(node, additional_headers={"X-Forwarded-For": address})).hello()

    first, _ = await connect("2001:db8::1"), await connect("2001:db8:1::1")
    with pytest.raises(InvalidStatus, match="429"):
        await connect("2001:db8::2")
    await first.close()
    await eventually(lambda: len(node.gateway.sockets) == 1)
    await connect("2001:db8::2")


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("203.0.113.9", ["198.51.100.1"], "203.0.113.9"),
        ("10.0.0.1", ["192.0.2.7, 198.51.100.1, 10.0.0.2"], "198.51.100.1"),
        ("::ffff:10.0.0.1", ["192.0.2.7", "198.51.100.1:4711"], "198.51.100.1"),
        ("10.0.0.1", ["[2001:db8::5]:80"], "2001:db8::/64"),
        ("10.0.0.1", ["nonsense"], "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_is_believed(peer, forwarded, address):
    assert client_address(peer, forwarded, Settings(trusted_proxies="10.0.0.0/8")) == address


async def test_guessing_race_codes_stops_but_locks_nobody_out_of_their_own(world):
    node = await limited(world, race_guesses_per_hour=3)
    ada, eve = await world.player(node=node), await world.player(node=node)
    code = await world.lobby(ada)
    guesses = [
        await eve.refused(kind, race="AAAAAAAA") for kind in ("race_join", "watch", "race_start", "race_join")
    ]
    assert guesses == ["no_such_race"] * 3 + ["too_many_guesses"]
    assert await eve.refused("race_join", race=code) == "too_many_guesses"
    await (await world.again(ada, node)).ask("race_join", race=code)


async def test_open_games_lobbies_events_and_watches(world, bob):
    node = await limited(
        world, open_games_per_player=2, lobbies_per_player=1, events_per_game=2, watches_per_socket=1
    )
    ada = await world.player(node=node)
    game, _ = await ada.play(), await ada.play()
    assert await ada.refused("play", rules={"game": "klondike"}) == "open_game_limit"
    game = await ada.do(game, "s-w s-w")
    assert await ada.refused(**request_for(game, "s-w")) == "move_limit"
    await ada.do(game, "resign")
    await ada.play()

    code = await world.lobby(ada)
    assert await ada.refused("race_create", rules={"game": "klondike"}) == "seat_limit"
    await ada.ask("race_leave", race=code)
    await world.lobby(ada)

    one, other = await bob.play(), await bob.play()
    await ada.ask("watch", game=one["game"])
    assert await ada.refused("watch", game=other["game"]) == "watch_limit"
    await ada.ask("unwatch", game=one["game"])
    await ada.ask("watch", game=other["game"])


async def test_a_socket_that_never_says_hello_is_closed(world):
    silent = await world.connect(await limited(world, hello_deadline_s=0.05))
    await asyncio.wait_for(silent.socket.wait_closed(), 20)
    assert silent.socket.close_code == 1008


async def test_a_watcher_that_stops_reading_holds_one_snapshot_and_slows_nobody(world, ada, bob, eve):
    game = await ada.play()
    for watcher in (bob, eve):
        await watcher.ask("watch", game=game["game"])
    (feed,) = world.nodes[0].core.hub._feeds.values()
    sleeper = next(follower for follower in feed.followers if follower.player == bob.id)
    sleeper.connection.transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_SNDBUF, 4096
    )
    bob.socket.transport.pause_reading()
    while feed.channel not in sleeper.pending or game["seq"] < 600:
        game = await ada.do(game, "s-w undo")
    await eve.pushed("game", seq=game["seq"])
    assert len(sleeper.pending) <= 2  # the snapshot, and the count of watchers
    assert sleeper.connection.transport.get_write_buffer_size() < 20_000
    bob.socket.transport.resume_reading()
    await bob.pushed("game", seq=game["seq"])
    assert len(bob.received) < game["seq"]
