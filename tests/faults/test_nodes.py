"""Nodes that die, or are asked to stop."""

import asyncio
import sys

import pytest

from tests.support.client import eventually, request_for

DIES_AFTER = """
import os, signal, sys
from samedeal.cli import main
from samedeal.{module} import {owner}

step, spared = {owner}.{step}, [None] * {calls_spared}
async def then_die(*arguments):
    result = await step(*arguments)
    if spared:
        spared.pop()
        return result
    os.kill(os.getpid(), signal.SIGKILL)
{owner}.{step} = then_die
main()
"""


async def test_kill_9_of_a_node_loses_no_move(two_nodes, redis_server):
    one, _, crowd = await two_nodes(redis_server.url)
    async with crowd:
        await crowd.racers_are_playing()
        one.kill()
        await crowd.plays_on()
    assert crowd.errors["lost"]


async def test_a_countdown_outlives_the_node_that_began_it(two_nodes, servers, redis_server):
    one, other, _ = await two_nodes(redis_server.url)
    ada, bob = await servers.player(one), await servers.player(other)
    code = (await ada.ask("race_create", rules={"game": "calculation"}))["race"]
    await bob.ask("race_join", race=code)
    await ada.ask("race_start", race=code)
    one.kill()
    bobs = await bob.pushed("game")
    await bob.pushed("race", lambda race: not race["players"][0]["connected"])
    ada = await servers.player(other, token=ada.token)
    await ada.ask("race_join", race=code)
    assert (await ada.pushed("game"))["piles"] == bobs["piles"]


@pytest.mark.parametrize(
    ("module", "owner", "step", "calls_spared"),
    [("core.games.store", "GameStore", "append", 1), ("core.games.settlement", "Settlement", "_record", 0)],
)
async def test_a_node_killed_between_the_steps_of_settlement_only_delays_them(
    servers, redis_server, module, owner, step, calls_spared
):
    script = DIES_AFTER.format(module=module, owner=owner, step=step, calls_spared=calls_spared)
    doomed = await servers.start("--redis-url", redis_server.url, program=(sys.executable, "-c", script))
    ada = await servers.player(doomed, name="Ada")
    game = await ada.do(await ada.ask("daily", challenge="calculation"), "s-w")
    with pytest.raises(Exception, match="no close frame"):
        await ada.ask(**request_for(game, "resign"))
    assert redis_server.client.keys("*:game:*:log")

    bob = await servers.player(await servers.start("--redis-url", redis_server.url))
    await eventually(lambda: not redis_server.client.keys("*:due"))
    assert await bob.board("calculation", date=game["date"]) == [(1, "Ada", 4)]
    assert (await bob.ask("profile", player=ada.id))["tallies"][0]["played"] == 1


async def test_sigterm_closes_sockets_with_1012_and_play_goes_on_elsewhere(two_nodes, servers, redis_server):
    one, _, crowd = await two_nodes(redis_server.url)
    idle = await servers.player(one)
    async with crowd:
        one.terminate()
        assert await asyncio.to_thread(one.wait, 20) == 0
        await crowd.plays_on()
    assert idle.socket.close_code == 1012


@pytest.mark.usefixtures("compiled_solver")
async def test_an_event_outlives_every_node(two_nodes, servers, redis_server):
    one, other, _ = await two_nodes(redis_server.url)
    ada, bob = await servers.player(one, name="Ada"), await servers.player(other, name="Bob")
    plan = {"name": "Cup", "rules": {"game": "calculation"}, "rounds": 2, "break_s": 3}
    event = {"event": (await ada.ask("event_create", **plan))["event"]}
    for player in (ada, bob):
        await player.ask("event_join", **event)
    await ada.ask("event_start", **event)
    adas = await ada.do(await ada.pushed("game", round=1), "s-w")
    bobs = await bob.pushed("game", round=1)
    one.kill()
    other.kill()

    node = await servers.start("--redis-url", redis_server.url, "--no-rate-limits")
    ada, bob = [await servers.player(node, token=player.token) for player in (ada, bob)]
    assert (await ada.pushed("game", round=1))["piles"] == adas["piles"]
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    for player in (ada, bob):
        await player.do(await player.pushed("game", round=2), "s-w resign")
    final = await ada.pushed("event", status="finished")
    assert [row["places"] for row in final["standings"]] == [[1, 1], [None, 1]]
