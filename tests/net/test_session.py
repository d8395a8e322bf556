import asyncio
from unittest.mock import AsyncMock

import pytest
from structlog.testing import capture_logs
from websockets.exceptions import InvalidStatus

from samedeal.features.accounts.revocations import Revocations
from samedeal.features.spectating.live import LiveList
from tests.support.client import eventually


async def test_the_greeting(world):
    client = await world.connect()
    assert await client.refused("ping") == "hello_first"
    assert await client.refused("hello", protocol=2) == "unsupported_protocol"
    for token in ("", "nobody.secret", "{b1}.é"):
        assert await client.refused("hello", protocol=1, token=token) == "unknown_token"
    await client.hello()
    assert (await client.ask("ping"))["now"] == world.clock.now()
    assert await client.refused("hello", protocol=1) == "socket_has_player"


async def test_another_players_id_is_no_token(world, ada):
    assert (
        await (await world.connect()).refused("hello", protocol=1, token=f"{ada.id}.guess") == "unknown_token"
    )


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
    monkeypatch.setattr(world.nodes[0].services[LiveList], "_games", None)
    with capture_logs() as logs:
        assert await ada.refused("live") == "server_error"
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


async def test_an_error_names_its_reason_and_the_values_in_its_sentence(world, ada, bob):
    game, code = await ada.play(), await world.lobby(ada, bob)
    errors = [
        await bob.send("race_start", race=code),
        await ada.send("move", game=game["game"], seq=0, move="t1-t1"),
        await ada.send("move", game=game["game"], seq=7, move="s-w"),
        await ada.send("rename", name="x" * 25),
        await ada.send("rename", name="a\ud83d"),  # half an emoji: it is answered all the same
    ]
    assert [(error["code"], error["reason"]) for error in errors] == [
        ("not_allowed", "host_only"),
        ("illegal_move", "same_pile"),
        ("stale", "stale_seq"),
        ("bad_message", "name_length"),
        ("bad_message", "not_json"),
    ]
    assert errors[3]["params"] == {"field": "name", "limit": 24}
    assert all(str(value) in error["message"] for error in errors for value in error["params"].values())


async def test_a_hello_checks_its_token_once(world, ada, monkeypatch):
    revocations = world.nodes[0].services[Revocations]
    await eventually(lambda: revocations.announced)  # the subscription has been confirmed
    await world.advance(seconds=1)
    accepts = AsyncMock(wraps=revocations.credentials.holder)
    monkeypatch.setattr(revocations.credentials, "holder", accepts)
    socket = await world.connect(
        additional_headers={"Cookie": f'a b={{"c": 1}}; x,y=1; samedeal={ada.token}'}
    )
    assert (await socket.hello(cookie=True)).id == ada.id
    await world.advance(seconds=1)
    assert accepts.await_count == 1


async def test_an_error_about_half_an_emoji_carries_re(ada):
    assert (await ada.send("rename", name="a\ud83d"))["code"] == "bad_message"
