import asyncio

import pytest

from samedeal import Client, Refusal
from tests.support.client import eventually
from tests.support.proxy import Proxy

KLONDIKE = {"game": "klondike"}
ANY_FRAME = b"\x81"  # The first byte of a text frame; the rest is masked.


async def first(client, **fields):
    async with asyncio.timeout(20):
        async for push in client.pushes():
            if fields.items() <= push.items():
                return push
    raise AssertionError("the pushes ended")


async def test_an_error_is_raised_and_the_client_goes_on(world):
    async with Client(world.nodes[0].url, name="Ada") as client:
        game = await client.play(rules=KLONDIKE)
        with pytest.raises(Refusal) as refused:
            await client.move(game=game["game"], seq=0, move="t1-t1")
        assert (refused.value.code, refused.value.reason) == ("illegal_move", "same_pile")
        with pytest.raises(Refusal, match="longer than 8192"):
            await client.rename(name="a" * 9000)
        assert (await client.move(game=game["game"], seq=0, move="s-w"))["seq"] == 1


async def test_only_a_new_player_is_declared_a_program(world, ada):
    async with Client(world.nodes[0].url) as new, Client(world.nodes[0].ws_url, token=ada.token) as known:
        assert [(await client.account())["bot"] for client in (new, known)] == [True, False]
        assert known.player == {"id": ada.id, "name": "Ada"}


async def test_a_wrong_address_or_token_fails_at_once(world):
    with pytest.raises(ConnectionError, match="Cannot reach"):
        await Client(f"{world.nodes[0].url}/elsewhere").__aenter__()
    with pytest.raises(Refusal, match="does not know that token"):
        await Client(world.nodes[0].url, token="nobody.nothing").__aenter__()


async def test_a_lost_answer_is_asked_for_again_and_nothing_happens_twice(world):
    async with Proxy(world.nodes[0].port) as line, Client(f"127.0.0.1:{line.port}") as client:
        line.cut_reply_to = ANY_FRAME
        await client.club_create(name="Family")
        assert len((await client.home())["clubs"]) == client.retries["lost"] == 1


async def test_a_lost_answer_that_cannot_be_asked_for_again_is_raised(world):
    async with Proxy(world.nodes[0].port) as line, Client(f"127.0.0.1:{line.port}") as client:
        code = (await client.race_create(rules=KLONDIKE))["race"]
        line.cut_reply_to = ANY_FRAME
        with pytest.raises(Refusal) as refused:
            await client.race_react(race=code, emoji="🔥")
        assert refused.value.reason == "answer_lost"


async def test_after_a_restart_it_follows_the_same_things_and_misses_no_end(world, ada):
    watched = await ada.do(await ada.play(), "s-w")
    other = await world.add_node()
    async with Client([world.nodes[0].url, other.url]) as client:
        await client.watch(game=watched["game"])
        code = (await client.race_create(rules=KLONDIKE))["race"]
        await client.race_start(race=code)
        await world.stop_node(world.nodes[0])
        await (await world.again(ada)).do(watched, "resign")
        await first(client, game=watched["game"], status="lost")
        await world.advance(seconds=3)
        assert (await first(client, type="game", race=code))["owner"] == client.player["id"]


async def test_it_gives_up_when_its_patience_ends(world):
    async with Client(world.nodes[0].url, patience_s=0.1) as client:
        await world.stop_node(world.nodes[0])
        with pytest.raises(ConnectionError, match="Gave up"):
            await client.ping()
        with pytest.raises(ConnectionError, match="Gave up"):
            await first(client)


async def test_being_signed_out_ends_the_pushes_with_the_cause_and_closing_ends_them_quietly(world, ada):
    async with (
        Client(world.nodes[0].url, token=ada.token) as signed_out,
        Client(world.nodes[0].url) as closed,
    ):
        await ada.ask("delete_account", player=ada.id)
        with pytest.raises(Refusal, match="signed out"):
            await first(signed_out)
    assert [push async for push in closed.pushes()] == []
    await eventually(lambda: world.nodes[0].core.health.sockets == 1)
