import asyncio

import pytest
from structlog.testing import capture_logs
from websockets.exceptions import InvalidStatus


async def test_the_greeting(world):
    client = await world.connect()
    assert await client.refused("ping") == "hello_first"
    assert await client.refused("hello", protocol=2) == "unsupported_protocol"
    for token in ("", "nobody.secret", "{b1}.é"):
        assert await client.refused("hello", protocol=1, token=token) == "bad_token"
    await client.hello()
    assert (await client.ask("ping"))["now"] == world.clock.now()
    assert await client.refused("hello", protocol=1) == "not_allowed"


async def test_another_players_id_is_no_token(world, ada):
    assert await (await world.connect()).refused("hello", protocol=1, token=f"{ada.id}.guess") == "bad_token"


@pytest.mark.parametrize("frame", ["", "nonsense", b"{}", '{"type": 5}', "null"])
async def test_a_bad_frame_is_answered_and_leaves_the_socket_open(ada, frame):
    await ada.socket.send(frame)
    await ada.pushed("error", code="bad_message")
    assert (await ada.ask("ping"))["type"] == "pong"


async def test_a_frame_over_8_kib_closes_the_socket(ada):
    await ada.socket.send('{"type": "ping"}'.ljust(8192))
    await ada.pushed("pong")
    await ada.socket.send(" " * 8193)
    await ada.socket.wait_closed()
    assert ada.socket.close_code == 1009


async def test_a_bug_in_a_handler_is_logged_and_hurts_nobody(world, ada, monkeypatch):
    monkeypatch.setattr(world.nodes[0].services.live, "listing", None)
    with capture_logs() as logs:
        assert await ada.refused("live") == "unavailable"
    assert [entry["event"] for entry in logs] == ["a request failed"]
    await ada.ask("ping")


async def test_a_flood_does_not_hold_up_another_player(world, ada, bob):
    for _ in range(3000):
        await ada.socket.send('{"type": "ping"}')
    await bob.ask("ping")
    assert len(ada.pushes) < 3000
    await asyncio.wait_for(ada.ask("ping"), 20)


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("http://127.0.0.1:{port}", True),
        ("https://cards.example", True),
        ("https://friend.example", True),
        ("https://evil.example", False),
        ("http://127.0.0.1:1", False),
        ("null", False),
    ],
)
async def test_only_our_own_pages_may_open_a_socket(world, origin, allowed):
    node = await world.add_node(
        public_url="https://Cards.example:443/", allowed_origins="https://friend.example"
    )
    if allowed:
        assert (await (await world.connect(node, origin=origin.format(port=node.port))).hello()).id
    else:
        with pytest.raises(InvalidStatus, match="403"):
            await world.connect(node, origin=origin)
