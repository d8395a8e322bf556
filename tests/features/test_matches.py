"""Rated matches, whose two players play at different times."""

import asyncio
import json

import pytest

from samedeal.features.moderation.service import Moderation
from tests.support.deals import layout_of_seed

DRAW_3 = {"challenge": "klondike-3"}


@pytest.fixture
async def line(world):
    return await world.stock()


async def play(world, player, line, home, seconds=60):
    game = await player.ask("match_play", **DRAW_3)
    world.clock.ms += 1000 * seconds
    return await player.reach(game, line, home)


async def latest(player):
    return (await player.ask("matches"))["matches"][0]


async def rating(player):
    return (await player.ask("home"))["ratings"].get("klondike-3")


async def settled(world, *players):
    for player in players:
        await world.rate(player, 1500)


async def test_a_later_player_gets_the_deal_and_both_are_rated_once(world, ada, bob, line):
    await settled(world, ada, bob)
    adas = await play(world, ada, line, 10)
    waiting = await latest(ada)
    assert (adas["kind"], waiting["status"], waiting["rival"]) == ("match", "waiting", None)
    await world.advance(days=2)
    bobs = await play(world, bob, line, 5)
    await world.advance(minutes=30)

    won, lost = await latest(ada), await latest(bob)
    assert (won["status"], won["rival"]["name"], won["rival_game"]) == ("won", "Bob", bobs["game"])
    assert (lost["status"], lost["rival_result"]["home"]) == ("lost", 10)
    assert won["rating_change"] == -lost["rating_change"] > 0
    assert await rating(ada) == 1500 + won["rating_change"]
    assert [rung["races"] for rung in (await ada.ask("ladder", **DRAW_3))["entries"]] == [21, 21]
    profile = await bob.ask("profile", player=ada.id)
    assert (profile["rivals"][0]["wins"], profile["recent"][0]["game"]) == (1, adas["game"])
    seeds = {(await ada.ask("export", game=game["game"]))["record"]["seed"] for game in (adas, bobs)}
    assert len(seeds) == 1


async def test_home_tells_the_one_who_was_away_until_they_have_played_again(world, ada, bob, line):
    await play(world, ada, line, 10)
    await world.advance(hours=1)
    await play(world, bob, line, 5)
    assert (await bob.ask("home"))["matches"] == []
    await world.advance(days=20)
    assert [match["status"] for match in (await ada.ask("home"))["matches"]] == ["won"]
    await ada.do(await ada.play(), "s-w resign")
    assert (await ada.ask("home"))["matches"] == []


async def test_asking_again_or_from_two_tabs_gives_the_one_game(world, ada, line):
    tab = await world.again(ada, await world.add_node())
    first, second = await asyncio.gather(*(one.ask("match_play", **DRAW_3) for one in (ada, tab)))
    assert first["game"] == second["game"]
    assert [game["game"] for game in (await ada.ask("home"))["games"]] == [first["game"]]
    await ada.do(first, "resign")
    keyed = await ada.do(await ada.ask("match_play", key="k", **DRAW_3), "resign")
    assert (await ada.ask("match_play", key="k", **DRAW_3))["game"] == keyed["game"] != first["game"]
    assert [match["status"] for match in (await ada.ask("matches"))["matches"]] == ["waiting"] * 2


async def test_of_many_who_come_at_once_one_answers(world, ada, line):
    await play(world, ada, line, 3)
    other_node = await world.add_node()
    crowd = [await world.player(node=other_node if number % 2 else None) for number in range(6)]
    games = await asyncio.gather(*(player.ask("match_play", **DRAW_3) for player in crowd))
    for player, game in zip(crowd, games, strict=True):
        await player.do(game, "resign")
    assert sorted([(await latest(player))["status"] for player in crowd]) == ["lost", *["waiting"] * 5]


async def test_the_nearest_rating_is_answered_and_a_far_one_only_after_a_wait(world, ada, bob, eve, line):
    for player, points in ((ada, 1000), (bob, 1900), (eve, 1800)):
        await world.rate(player, points)
    await play(world, ada, line, 3)
    await play(world, bob, line, 3)
    await play(world, eve, line, 3)
    assert (await latest(eve))["rival"]["name"] == "Bob"
    await world.advance(hours=9)
    await play(world, eve, line, 3)
    assert (await latest(eve))["rival"]["name"] == "Ada"


async def test_nothing_of_a_waiting_game_reaches_the_next_player(world, ada, bob, line):
    game = await ada.do(await ada.ask("match_play", **DRAW_3), "s-w")
    await world.advance(seconds=60)
    assert (await bob.ask("live"))["games"] == []
    await ada.reach(game, line, 0)
    bobs = await bob.ask("match_play", **DRAW_3)
    told = [bobs, *[await bob.ask(kind) for kind in ("matches", "home", "my_data", "live")]]
    told.append(await bob.ask("ghosts", game=bobs["game"]))
    assert ada.id not in json.dumps(told)
    profile = await bob.ask("profile", player=ada.id)
    assert (profile["recent"], profile["tallies"]) == ([], [])
    assert (await bob.ask("watch", game=game["game"]))["piles"] is None


@pytest.mark.usefixtures("compiled_solver")
async def test_a_waiting_deal_gets_no_help_and_cannot_be_passed_on(world, ada, bob, line):
    game = {"game": (await play(world, ada, line, 3))["game"]}
    rules = {"game": "klondike", "draw": 3}
    assert await ada.refused("play", rules=rules, deal=game) == "deal_still_ranked"
    assert await bob.refused("duel", **game) == "deal_still_ranked"
    assert await ada.refused("export", **game) == "seed_is_secret"
    review = await ada.ask("review", **game)
    assert (review["lost_at"], review["frames"]) == (None, [])
    assert (await ada.ask("par", line=True, **game))["line"] is None

    pasted = {"layout": layout_of_seed("klondike-3", suits="SHDC")}
    twin = await ada.ask("play", rules=rules, deal=pasted)
    assert await ada.refused("hint", game=twin["game"], seq=0) == "no_hints_on_ranked_deal"
    assert await ada.refused("race_create", rules=rules, deal=pasted) == "deal_still_ranked"
    assert (await bob.ask("watch", game=twin["game"]))["piles"] is None

    await play(world, bob, line, 5)
    assert (await ada.ask("hint", game=twin["game"], seq=0))["move"]
    assert (await ada.ask("play", rules=rules, deal=game))["kind"] == "practice"


async def test_a_game_that_is_left_counts_as_it_stands_after_ten_minutes(world, ada, bob, line):
    await play(world, ada, line, 1)
    left = await bob.ask("match_play", **DRAW_3)
    for move in line.split():
        left = left if left["home"] == 2 else await bob.do(left, move)
    await bob.close()
    await world.advance(seconds=599)
    assert (await latest(ada))["status"] == "waiting"
    await world.advance(seconds=1)
    assert (await latest(ada))["status"] == "lost"


async def test_declared_bots_meet_only_each_other(world, ada, line):
    first, second = [await (await world.connect()).hello(bot=True) for _ in range(2)]
    await play(world, first, line, 52, seconds=1)
    await play(world, ada, line, 3)
    await play(world, second, line, 3)
    assert (await latest(ada))["status"] == "waiting"
    decided = await latest(first)
    assert (decided["status"], decided["held"]) == ("won", False)


async def test_a_match_that_nobody_answers_in_seven_days_is_unrated(world, ada, bob, line):
    game = await play(world, ada, line, 3)
    await world.advance(days=7, seconds=-1)
    assert (await latest(ada))["status"] == "waiting"
    await world.advance(seconds=1)
    await play(world, bob, line, 3)
    (news,) = (await ada.ask("home"))["matches"]
    assert (news["status"], news["rating_change"], await rating(ada)) == ("expired", None, None)
    assert (await latest(bob))["status"] == "waiting"
    assert (await ada.ask("profile"))["recent"][0]["game"] == game["game"]


@pytest.mark.parametrize("how", ["deleted", "banned"])
@pytest.mark.parametrize("who", ["first", "second"])
async def test_if_either_player_goes_the_other_waits_for_a_new_rival(world, ada, bob, eve, line, how, who):
    await play(world, ada, line, 3)
    bobs = await bob.ask("match_play", **DRAW_3)
    gone, stayer = (ada, bob) if who == "first" else (bob, ada)
    if how == "deleted":
        await gone.ask("delete_account", player=gone.id)
    else:
        await world.nodes[0].services[Moderation].ban(gone.id)
    await world.advance(seconds=60)
    if stayer is bob:
        await bob.reach(bobs, line, 3)
    assert [match["status"] for match in (await stayer.ask("home"))["waiting_matches"]] == ["waiting"]
    await play(world, eve, line, 5)
    await world.advance(minutes=11)
    match = await latest(stayer)
    assert (match["status"], match["rival"]["name"], match["rating_change"] < 0) == ("lost", "Eve", True)


async def test_one_key_with_two_challenges_gives_one_game_that_is_rated_in_its_own(world, ada, bob, line):
    await play(world, bob, line, 3)
    await world.stock("calculation")
    tabs = {"calculation": ada, "klondike-3": await world.again(ada, await world.add_node())}
    games = await asyncio.gather(
        *(tab.ask("match_play", key="k", challenge=one) for one, tab in tabs.items())
    )
    (match,) = (await ada.ask("matches"))["matches"]
    assert {(game["game"], game["rules"]["game"]) for game in games} == {
        (match["game"], match["challenge"].removesuffix("-3"))
    }


@pytest.mark.parametrize("has_rival", [False, True])
async def test_a_player_whom_an_outage_cut_off_is_not_rated(world, ada, bob, line, has_rival):
    if has_rival:
        await play(world, ada, line, 3)
    await bob.ask("match_play", **DRAW_3)
    await world.advance(minutes=2)  # He is thinking.
    await world.outage(hours=12)
    await world.advance(minutes=11)
    ada, bob = await world.again(ada), await world.again(bob)
    assert ((await latest(bob))["status"], await rating(bob)) == ("expired", None)
    await play(world, bob, line, 5)  # He has seen her deal, so he gets another.
    assert len((await ada.ask("home"))["waiting_matches"]) == has_rival


@pytest.mark.parametrize(
    ("how", "status"), [("left before it", "lost"), ("came back", "lost"), ("was ahead", "won")]
)
async def test_an_outage_cancels_no_match_that_it_did_not_spoil(world, ada, bob, line, how, status):
    await play(world, ada, line, 1)
    game = await bob.ask("match_play", **DRAW_3)
    if how == "was ahead":
        game = await bob.do(game, " ".join(line.split()[:40]))
    if how == "left before it":
        await bob.ask("unwatch", game=game["game"])
        await world.advance(seconds=20)
    await world.outage(seconds=5)
    bob = await world.again(bob)
    if how == "came back":
        await bob.ask("resume", game=game["game"])
        await world.advance(seconds=2)
    await world.advance(minutes=11)
    assert (await latest(bob))["status"] == status


async def test_a_banned_players_waiting_match_goes_to_nobody(world, ada, bob, line):
    await play(world, ada, line, 3)
    await world.nodes[0].services[Moderation].ban(ada.id)
    assert (await latest(ada))["status"] == "expired"
    assert await ada.refused("match_play", **DRAW_3) == "banned"


async def test_a_decided_match_outlasts_its_rival(world, ada, bob, line):
    await play(world, ada, line, 5)
    await play(world, bob, line, 3)
    await bob.ask("delete_account", player=bob.id)
    match = await latest(ada)
    assert (match["status"], match["rival"]["name"], match["rival_game"]) == ("won", "Former player", None)


async def test_a_win_that_came_too_fast_is_rated_only_while_it_is_approved(world, ada, bob, line):
    await settled(world, ada, bob)
    game = await play(world, ada, line, 52, seconds=1)
    await play(world, bob, line, 3)
    moderation = world.nodes[0].services[Moderation]

    async def standing():
        match, rivals = await latest(ada), (await ada.ask("profile"))["rivals"]
        return match["held"], match["rating_change"], await rating(ada) - 1500, len(rivals)

    assert await standing() == (True, 0, 0, 0)
    number = await moderation.approve(game["game"])
    held, change, gained, rivals = await standing()
    assert (held, change, rivals) == (False, gained, 1)
    assert gained > 0
    await moderation.undo(number)
    assert await standing() == (True, 0, 0, 0)


async def test_a_match_whose_game_was_lost_with_redis_is_unrated(world, redis_server, ada, bob, line):
    await play(world, ada, line, 3)
    bobs = await bob.ask("match_play", **DRAW_3)
    redis_server.client.delete(*redis_server.client.keys(f"*:game:{bobs['game']}*"))
    await world.advance(minutes=11)
    assert [(await latest(player))["status"] for player in (ada, bob)] == ["waiting", "expired"]


async def test_one_player_cannot_fill_the_pool(world, line):
    ada = await world.player(node=await world.add_node(matches_per_player=2))
    for _ in range(2):
        await ada.do(await ada.ask("match_play", **DRAW_3), "resign")
    assert await ada.refused("match_play", **DRAW_3) == "match_limit"
