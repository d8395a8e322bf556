"""Quick match, ratings and the ladder."""

import asyncio

import pytest

from samedeal.features.deals.supply import DealSupply
from samedeal.features.matchmaking.seating import Seating
from samedeal.features.matchmaking.service import Matchmaking
from samedeal.features.races.feed import RaceFeeds
from samedeal.features.races.store import RaceStore
from samedeal.store.errors import Unavailable
from tests.support.client import eventually

DRAW_3 = {"challenge": "klondike-3"}


@pytest.fixture
async def line(world):
    return await world.stock()


async def points(player):
    return (await player.ask("profile"))["ratings"].get("klondike-3")


async def lobby_of(player):
    return await player.ask("quick_match", **DRAW_3)


async def test_rivals_on_two_nodes_meet_race_and_are_rated(world, ada, eve, line):
    bob = await world.player("Bob", await world.add_node())
    for player in (ada, bob):
        await world.rate(player, 1500)
    alone = await lobby_of(ada)
    assert (alone["status"], alone["rated"], alone["winnable"], alone["open_table"]) == (
        "lobby",
        True,
        True,
        False,
    )
    assert (alone["starts_in_ms"], alone["host"], "seed" in alone) == (None, None, False)
    assert (await lobby_of(bob))["starts_in_ms"] == 7000
    code, adas, bobs = await world.match(ada, bob)
    assert code == alone["race"]
    assert (await eve.ask("watch", game=adas["game"]))["piles"] is None

    await world.advance(seconds=30)
    await ada.reach(adas, line, 5)
    await bob.reach(bobs, line, 1)
    won, lost = (await ada.pushed("race", status="finished"))["players"]
    assert won["rating_change"] == -lost["rating_change"] > 10
    assert [await points(ada), await points(bob)] == [won["rating"], lost["rating"]]
    ladder = await eve.ask("ladder", **DRAW_3)
    assert [(rung["rank"], rung["player"]["name"], rung["races"]) for rung in ladder["entries"]] == [
        (1, "Ada", 21),
        (2, "Bob", 20),  # six moves are not a real try
    ]
    profile = await eve.ask("profile", player=ada.id)
    assert profile["charts"][0]["points"] == [1500, won["rating"]]
    assert profile["rivals"] == [{"player": {"id": bob.id, "name": "Bob"}, "wins": 1, "losses": 0, "ties": 0}]


async def test_with_an_empty_pool_the_solver_proves_a_deal(compiled_solver, ada):
    assert (await lobby_of(ada))["winnable"]


async def test_twelve_who_ask_at_once_fill_lobbies_of_at_most_five(world):
    await world.stock(deals=30)
    other = await world.add_node()
    players = [await world.player(node=other if number % 2 else None) for number in range(12)]
    async with world.without_jobs():  # One would move a player who is alone for a moment.
        codes = [lobby["race"] for lobby in await asyncio.gather(*map(lobby_of, players))]
        races = [await players[0].ask("watch", race=code) for code in set(codes)]
    assert sorted((len(race["players"]), race["status"]) for race in races) == [
        (2, "lobby"),
        (5, "countdown"),
        (5, "countdown"),
    ]


async def test_near_ratings_meet_first_and_far_ones_before_the_offer_of_a_bot(world, ada, bob, eve, line):
    dan = await world.player("Dan", await world.add_node())
    for player, rating in ((ada, 1000), (bob, 2000), (eve, 1950), (dan, 3000)):
        await world.rate(player, rating)
    adas, bobs, eves, dans = [(await lobby_of(player))["race"] for player in (ada, bob, eve, dan)]
    assert bobs == eves
    assert len({adas, bobs, dans}) == 3
    for seconds in (4, 4):
        await world.advance(seconds=seconds)
    together = await ada.pushed("race", lambda race: len(race["players"]) == 2)
    assert {racer["name"] for racer in together["players"]} == {"Ada", "Dan"}
    await dan.pushed("race", lambda race: len(race["players"]) == 2)
    for seconds in (4, 3):
        await world.advance(seconds=seconds)
    for player in (ada, dan):
        await player.pushed("game", race=together["race"])


@pytest.mark.parametrize("how", ["cancels", "closes the socket"])
async def test_waiting_ends(world, ada, bob, line, how):
    code = (await lobby_of(ada))["race"]
    await lobby_of(bob)
    await (ada.ask("race_leave", race=code) if how == "cancels" else ada.close())
    alone = await bob.pushed("race", lambda race: len(race["players"]) == 1)
    assert alone["starts_in_ms"] is None
    await world.advance(seconds=7)
    assert (await bob.ask("watch", race=code))["status"] == "lobby"
    assert await points(await world.again(ada)) is None


async def test_a_second_tab_shares_the_seat_and_keeps_it(world, ada, bob, line):
    tab = await world.again(ada, await world.add_node())
    code = (await lobby_of(ada))["race"]
    assert (await lobby_of(tab))["race"] == code
    await ada.close()
    await eventually(lambda: world.nodes[0].gateway.sockets["127.0.0.1"] == 1)
    assert len((await lobby_of(bob))["players"]) == 2
    assert (await tab.ask("home"))["races"] == []


@pytest.mark.parametrize("dead_for", [1, 60])
async def test_nobody_races_a_player_whose_node_has_died(world, ada, line, monkeypatch, dead_for):
    dead = await world.add_node()
    bob = await world.player("Bob", dead)
    await lobby_of(bob)

    async def nothing(*_):
        pass

    monkeypatch.setattr(dead.services[RaceFeeds], "renew_presence", nothing)
    monkeypatch.setattr(dead.services[Matchmaking], "_look_further", nothing)
    await world.advance(seconds=dead_for)
    code = (await lobby_of(ada))["race"]
    await world.advance(seconds=4)
    race = await ada.ask("watch", race=code)
    assert (race["status"], [racer["name"] for racer in race["players"]]) == ("lobby", ["Ada"])


async def test_a_rated_race_has_no_host_and_takes_no_guests(world, ada, bob, eve, line):
    code = (await lobby_of(ada))["race"]
    assert len((await eve.ask("race_join", race=code))["players"]) == 1
    assert await ada.refused("race_start", race=code) == "no_host"
    assert await ada.refused("race_add_bot", race=code, strength="easy") == "no_host"
    _, adas, bobs = await world.match(ada, bob)
    assert await ada.refused("race_end", race=code) == "no_host"
    assert await ada.refused("quick_match", challenge="calculation") == "in_rated_race"
    assert (await lobby_of(ada))["race"] == code
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    assert not (await ada.ask("race_rematch", race=code))["rated"]


@pytest.mark.parametrize("when", ["countdown", "running"])
async def test_leaving_is_losing(world, ada, bob, line, when):
    code = (await lobby_of(ada))["race"]
    await lobby_of(bob)
    await world.advance(seconds=4)
    if when == "running":
        await world.advance(seconds=3)
        await ada.do(await ada.pushed("game", race=code), " ".join(line.split()[:20]))
    await ada.ask("race_leave", race=code)
    await world.advance(seconds=3)
    left, stayed = (await bob.ask("race_leave", race=code))["players"]
    assert (left["place"], stayed["place"]) == (2, 1)
    assert await points(ada) < 1450
    assert 1500 < await points(bob) < 1510, "and a win over a new player earns next to nothing"


async def test_a_cancel_that_crosses_the_countdown_forfeits_nothing(world, ada, bob, line):
    code = (await lobby_of(ada))["race"]
    await lobby_of(bob)
    await world.advance(seconds=4)
    race = await ada.ask("race_leave", race=code, lobby_only=True)
    assert (race["status"], race["players"][0]["left"]) == ("countdown", False)


async def test_leaving_after_ones_game_has_ended_costs_nothing(world, ada, bob, line):
    code, adas, bobs = await world.match(ada, bob)
    await ada.reach(adas, line, 2)
    await ada.ask("race_leave", race=code)
    await bob.do(bobs, "resign")
    assert await points(ada) > 1500 > await points(bob)
    ladder = await ada.ask("ladder", **DRAW_3)
    assert [rung["rank"] for rung in ladder["entries"]] == [None, None], "both are provisional"


async def test_the_same_win_again_and_again_earns_less_and_unrated_races_earn_nothing(world, ada, bob, line):
    for player in (ada, bob):
        await world.rate(player, 1500)
    seen = [1500]
    for _ in range(7):
        _, adas, bobs = await world.match(ada, bob)
        await ada.reach(adas, line, 1)
        await bob.do(bobs, "resign")
        seen.append(await points(ada))
    assert seen[1] - seen[0] > 20
    assert seen[-1] - seen[-2] <= 1
    _, adas, bobs = await world.race(ada, bob, rules={"game": "klondike", "draw": 3}, deal={"winnable": True})
    await ada.do(adas, "resign")
    await bob.reach(bobs, line, 1)
    profile = await ada.ask("profile")
    assert (profile["ratings"]["klondike-3"], profile["rivals"][0]["losses"]) == (seen[-1], 1)


async def test_ratings_change_once_though_counting_is_cut_short_and_done_again(
    world, ada, bob, line, monkeypatch
):
    code, adas, bobs = await world.match(ada, bob)
    await ada.reach(adas, line, 1)
    races = world.nodes[0].services[RaceStore]

    async def failing_last_step(_):
        raise Unavailable("cut")

    monkeypatch.setattr(races, "release", failing_last_step)
    await bob.do(bobs, "resign")
    once = await points(bob)
    await world.stop_node(world.nodes[0])
    await world.add_node()
    await world.advance(seconds=6)
    bob = await world.again(bob)
    await bob.do(bobs, "resign")  # a resend
    assert (await bob.ask("watch", race=code))["players"][1]["rating"] == once < 1500
    profile = await bob.ask("profile")
    assert (profile["charts"][0]["points"], profile["tallies"][0]["played"]) == ([1500, once], 1)


async def test_declared_bots_meet_only_each_other_and_stay_off_the_ladder(world, ada, line):
    bots = [await (await world.connect()).hello(bot=True) for _ in range(2)]
    await lobby_of(ada)
    code, one, other = await world.match(*bots)
    await bots[0].reach(one, line, 1)
    await bots[1].do(other, "resign")
    assert [racer["declared_bot"] for racer in (await ada.ask("watch", race=code))["players"]] == [True, True]
    assert await points(bots[0]) > 1500
    assert (await ada.ask("ladder", **DRAW_3))["total"] == 0


async def test_empty_races_make_nobody_known(world, line):
    main, *stooges = players = [await world.player() for _ in range(5)]
    for home in (0, 0, 0, 0, 0, 1):
        _, mine, *theirs = await world.match(*players)
        await main.reach(mine, line, home)
        for stooge, game in zip(stooges, theirs, strict=True):
            await stooge.do(game, "resign")
    assert 1500 < await points(main) < 1505


async def test_resigning_without_a_move_costs_what_leaving_does(world, ada, bob, line):
    _, adas, bobs = await world.match(ada, bob)
    await ada.reach(adas, line, 1)
    await bob.do(bobs, "resign")
    assert await points(bob) < 1450


async def test_a_cancel_by_the_first_code_follows_a_player_who_was_moved(world, ada, bob, line):
    await world.rate(bob, 2500)
    first = (await lobby_of(ada))["race"]
    await world.advance(seconds=5)
    await lobby_of(bob)
    await world.advance(seconds=3)
    await ada.pushed("race", lambda race: race["race"] != first)
    assert [racer["name"] for racer in (await ada.ask("race_leave", race=first))["players"]] == ["Bob"]


async def test_a_cancel_that_crosses_a_move_stands(world, ada, bob, line, monkeypatch):
    await world.rate(bob, 2500)
    first = (await lobby_of(ada))["race"]
    await world.advance(seconds=5)
    bobs, tab = (await lobby_of(bob))["race"], await world.again(ada)
    matching = world.nodes[0].services[Seating]
    nearest = matching.nearest

    async def cancelled_meanwhile(wait, own):
        found = await nearest(wait, own)
        if found:
            await tab.ask("race_leave", race=first)
        return found

    monkeypatch.setattr(matching, "nearest", cancelled_meanwhile)
    await world.advance(seconds=3)
    assert len((await bob.ask("watch", race=bobs))["players"]) == 1


async def test_a_seat_stays_listed_while_its_deal_is_being_found(world, ada, bob, line, monkeypatch):
    tab, supply = await world.again(ada), world.nodes[0].services[DealSupply]
    deal = supply.winnable_deal

    async def slowly(*arguments):
        await tab.ask("home")
        return await deal(*arguments)

    monkeypatch.setattr(supply, "winnable_deal", slowly)
    code, *_ = await world.match(ada, bob)
    assert [race["race"] for race in (await ada.ask("home"))["races"]] == [code]


@pytest.mark.parametrize("seconds", [0, 3])
async def test_a_rival_who_deletes_their_player_has_left(world, redis_server, ada, bob, line, seconds):
    for player in (ada, bob):
        await world.rate(player, 1500)
        code = (await lobby_of(player))["race"]
    await world.advance(seconds=4)
    await world.advance(seconds=seconds)
    await ada.ask("delete_account", player=ada.id)
    await world.advance(seconds=3)
    await bob.do(await bob.pushed("game", race=code), "resign")
    assert [racer["place"] for racer in (await bob.ask("watch", race=code))["players"]] == [2, 1]
    assert await points(bob) > 1510
    await world.advance(seconds=1)
    assert not redis_server.client.keys("*:game:*:log")
