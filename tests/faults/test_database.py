"""The database is locked, frozen or killed. Games under way go on, and each result counts once."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from structlog.testing import capture_logs

from tests.support import databases
from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.markers import on_both, on_postgres
from tests.support.process import get
from tests.support.proxy import Proxy
from tests.support.world import World

LINE = SEEDS["klondike-3"]["line"]


@asynccontextmanager
async def broken(request):
    if databases.url().startswith("sqlite"):
        with closing(
            sqlite3.connect(databases.url().removeprefix("sqlite:///"), check_same_thread=False)
        ) as other:
            await asyncio.to_thread(other.execute, "BEGIN EXCLUSIVE")
            yield
    else:
        postgres = request.getfixturevalue("postgres")
        postgres.kill()
        try:
            yield
        finally:
            await asyncio.to_thread(postgres.start)


async def recovered(world):
    async def is_back():
        for node in world.nodes:
            node.core.database.patience_s = 60
            await node.core.site.recover()
        return not any(node.core.database.write_fault for node in world.nodes)

    await eventually(is_back)
    await world.advance(seconds=6)


@on_both
@pytest.mark.any_pace
async def test_games_go_on_players_come_back_and_results_wait(world, request, ada, bob):
    other = await world.add_node()
    await world.rig("klondike-3")
    daily = await ada.ask("daily", challenge="klondike-3")
    code, adas, bobs = await world.match(ada, bob)
    is_only_locked = databases.url().startswith("sqlite")
    for node in world.nodes:
        node.core.settlement.patience_s, node.core.database.patience_s = 0.1, 0.5 if is_only_locked else 60
    async with broken(request):
        ada = await world.again(ada, other)
        assert (await ada.ask("daily", challenge="klondike-3"))["game"] == daily["game"]
        assert [racer["name"] for racer in (await ada.ask("race_join", race=code))["players"]] == [
            "Ada",
            "Bob",
        ]
        assert (await ada.reach(daily, LINE, 3))["status"] == "lost"
        await ada.reach(adas, LINE, 2)
        await bob.do(bobs, "resign")
        assert [racer["status"] for racer in (await ada.ask("race_join", race=code))["players"]] == [
            "lost"
        ] * 2
        assert await ada.refused("club_create", name="Family") == "store_unreachable"
        practice = await ada.send("play", rules={"game": "klondike"})
        assert practice.get("reason") == (None if is_only_locked else "store_unreachable")
        assert (await (await world.connect(other)).send("hello", protocol=1))["code"] == "unavailable"
        assert (await get(f"{other.url}/readyz"))[0] == 200
    await recovered(world)
    assert await bob.board("klondike-3") == [(1, "Ada", 3)]
    profile = await ada.ask("profile")
    assert [tally["played"] for tally in profile["tallies"]] == [1, 1]
    assert ([rival["wins"] for rival in profile["rivals"]], len(profile["charts"][0]["points"])) == ([1], 2)


@on_postgres
async def test_a_round_goes_on_and_is_scored_afterwards(world, request, ada, bob):
    code = await world.event(ada, ada, bob, rounds=1)
    adas, bobs = await world.round(ada, code, ada, bob)
    async with broken(request):
        ada = await world.again(ada)
        assert (await ada.ask("event", event=code))["me"]["game"] == adas["game"]
        await ada.reach(adas, LINE, 2)
        await bob.reach(bobs, LINE, 1)
    await recovered(world)
    assert [row["points"] for row in (await ada.pushed("event", status="finished"))["standings"]] == [100, 79]


@on_postgres
async def test_a_device_that_was_signed_out_stays_out_while_the_database_is_down(world, request, ada):
    token = (await ada.ask("sign_in", code=(await ada.ask("device_link"))["code"]))["token"]
    await (await (await world.connect()).hello(token=token)).close()
    await ada.ask("sign_out_others")
    async with broken(request):
        assert (await (await world.connect()).send("hello", protocol=1, token=token))["type"] == "error"


@on_postgres
async def test_a_frozen_database_holds_no_move_up_and_is_found_again(redis_server, postgres):
    async with Proxy(postgres.port) as proxy:
        world = World(
            redis_server.url, database_url=databases.url().replace(str(postgres.port), str(proxy.port))
        )
        core = (await world.add_node()).core
        ada = await world.player("Ada")
        game = await ada.ask("daily", challenge="calculation")
        core.settlement.patience_s, core.database.patience_s = 0.1, 3
        await world.advance()  # A job's query from before would keep its connection for a whole minute.
        with capture_logs() as logs:
            proxy.flowing.clear()
            await ada.do(game, "s-w resign")
            assert not logs, "the last move was answered before the database was given up on"
            assert await ada.refused("profile") == "store_unreachable"
            await eventually(lambda: core.database.read_fault)
            proxy.flowing.set()
            await recovered(world)
        assert await ada.board("calculation") == [(1, "Ada", 4)]
        await world.close()


@on_postgres
async def test_postgresql_is_killed_under_a_crowd(two_nodes, redis_server, request):
    *_, crowd = await two_nodes(redis_server.url)
    async with crowd:
        await crowd.racers_are_playing()
        async with broken(request):
            await crowd.until(lambda: crowd.errors["unavailable"] > 5)
        await crowd.plays_on()


@on_postgres
async def test_a_race_on_a_daily_counts_down_again_until_the_database_is_back(world, request, ada, bob):
    code = await world.lobby(ada, bob, challenge="calculation")
    await ada.ask("race_start", race=code)
    async with broken(request):
        await world.advance(seconds=3)
        assert (await bob.ask("race_join", race=code))["status"] == "countdown"
    await recovered(world)
    for player in (ada, bob):
        await player.pushed("game", race=code)
