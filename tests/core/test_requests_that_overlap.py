"""A second tab acts while a request of the first is waiting for its deal, or for Redis."""

import asyncio
import json

import pytest

from samedeal.features.deals.supply import DealSupply
from samedeal.features.races.lifecycle import RaceLifecycle
from samedeal.features.races.store import RaceStore
from samedeal.store.errors import Unavailable

WINNABLE = {"rules": {"game": "klondike", "draw": 3}, "deal": {"winnable": True}}


@pytest.fixture
def hold(monkeypatch):
    """Starts a request, and stops it inside a method. What it returns lets it go on, and gives its answer."""

    async def holding(owner, method, request):
        real, inside, released = getattr(owner, method), asyncio.Event(), asyncio.Event()

        async def slowly(*arguments):
            if not inside.is_set():
                inside.set()
                await released.wait()
            return await real(*arguments)

        def release():
            released.set()
            return answer

        monkeypatch.setattr(owner, method, slowly)
        answer = asyncio.create_task(request)
        await inside.wait()
        return release

    return holding


@pytest.mark.parametrize(
    ("request_type", "reason"), [("play", "open_game_limit"), ("race_create", "seat_limit")]
)
async def test_what_is_being_dealt_counts_against_the_limit(world, hold, request_type, reason):
    node = await world.add_node(open_games_per_player=1, lobbies_per_player=1)
    ada = await world.player("Ada", node)
    tab = await world.again(ada, node)
    await world.stock()
    release = await hold(node.services[DealSupply], "winnable_deal", ada.ask(request_type, **WINNABLE))
    assert await tab.refused(request_type, rules=WINNABLE["rules"]) == reason
    made = await release()
    if request_type == "play":
        await ada.do(made, "s-w")
    assert (made.get("race") or made["game"]) in json.dumps(await ada.ask("home"))


async def test_a_bot_that_is_being_seated_counts_against_the_limit(world, hold):
    node = await world.add_node(bots_per_player=1)
    ada = await world.player("Ada", node)
    tab = await world.again(ada, node)
    one, other = await world.lobby(ada), await world.lobby(tab)
    release = await hold(
        node.services[RaceLifecycle], "change", ada.ask("race_add_bot", race=one, strength="easy")
    )
    assert await tab.refused("race_add_bot", race=other, strength="easy") == "player_bot_limit"
    await ada.ask("race_kick", race=one, player=(await release())["players"][1]["id"])
    await tab.ask("race_add_bot", race=other, strength="easy")


@pytest.mark.parametrize(
    "request_fields",
    [{"type": "race_create", **WINNABLE}, {"type": "quick_match", "challenge": "klondike-3"}],
)
async def test_a_player_who_is_deleted_meanwhile_gets_no_seat(world, redis_server, hold, ada, request_fields):
    tab = await world.again(ada)
    await world.stock()
    release = await hold(world.nodes[0].services[DealSupply], "winnable_deal", ada.send(**request_fields))
    await tab.ask("delete_account", player=ada.id)
    assert (await release())["reason"] == "signed_out"
    (race,) = redis_server.client.keys("*:race:*")
    assert ada.id not in json.loads(redis_server.client.hget(race, "race")).get("seats", ())


async def test_a_result_reaches_its_board_while_a_rivals_shard_is_down(world, ada, bob, monkeypatch):
    line = await world.rig("klondike-3")
    _, adas, bobs = await world.race(ada, bob, challenge="klondike-3")
    await bob.do(bobs, "resign")

    async def failing(_):
        raise Unavailable("a shard is down")

    monkeypatch.setattr(world.nodes[0].services[RaceStore], "release", failing)
    world.clock.ms += 60_000
    await ada.reach(adas, line, 2)
    assert (await ada.board("klondike-3"))[0] == (1, "Ada", 2)
