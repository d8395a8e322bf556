"""Duels against an ended game, and the ghosts of a daily."""

import json
import re

from tests.support.deals import SEEDS

SEED, LINE = SEEDS["klondike-3"]["seed"], SEEDS["klondike-3"]["line"]


async def ended(world, player, home=14):
    """On a deal that its player did not know. One card is home after 10 s, and the rest after 30."""
    await world.stock()
    game = await player.ask("play", rules={"game": "klondike", "draw": 3}, deal={"winnable": True})
    for seconds, move in zip((0, 0, 0, 0, 0, 10), LINE.split(), strict=False):
        await world.advance(seconds=seconds)
        game = await player.do(game, move)
    await world.advance(seconds=20)
    return await player.reach(game, LINE, home)


def names_a_card(message):
    return re.search(r'"[A2-9TJQK][CDHS]"|"[swtf]\d?-[swtf]', json.dumps(message)) or SEED in json.dumps(
        message
    )


async def test_a_friend_plays_the_same_deal_later_and_both_see_who_won(world, ada):
    ghost = await ended(world, ada, home=3)
    bob = await world.player("Bob", await world.add_node())
    duel = await bob.ask("duel", game=ghost["game"])
    assert [(step["at_ms"], step["home"]) for step in duel["ghost"]["track"]] == [
        (0, 0),
        (10_000, 1),
        (30_000, 2),
        (30_000, 3),
    ]
    assert (duel["mine"], duel["ghost"]["unaided"], bool(names_a_card(duel))) == (None, True, False)

    game = await bob.ask("duel_start", game=ghost["game"])
    assert (game["ghost"], "seed" in game) == (ghost["game"], False)
    assert (await bob.ask("duel_start", game=ghost["game"]))["game"] == game["game"]
    assert (await bob.ask("ghosts", game=game["game"]))["ghosts"] == [duel["ghost"]]
    assert await bob.refused("hint", game=game["game"], seq=0) == "no_hints_in_duel"
    assert not names_a_card([await bob.ask(kind, game=ghost["game"]) for kind in ("watch", "replay")])
    assert await bob.refused("export", game=ghost["game"]) == "seed_is_secret"
    assert (await bob.reach(game, LINE, 4))["seed"] == ghost["seed"]
    assert names_a_card(await bob.ask("replay", game=ghost["game"]))
    assert (await bob.ask("duel_start", game=ghost["game"]))["status"] == "lost", "there is one try"

    (taker,) = (await ada.ask("duel", game=ghost["game"]))["takers"]
    assert (taker["player"]["name"], taker["outcome"], taker["result"]["home"]) == ("Bob", "win", 4)
    for player, told in ((ada, ("Bob", "loss", True)), (bob, ("Ada", "win", False))):
        (seen,) = (await player.ask("home"))["duels"]
        assert (seen["rival"]["name"], seen["outcome"], seen["as_ghost"]) == told
    profile = await bob.ask("profile")
    assert (profile["tallies"], profile["ratings"]) == ([], {})


async def test_a_game_has_no_ghost_until_it_and_its_race_have_ended(world, ada, bob, eve):
    _, adas, bobs = await world.race(ada, bob)
    assert await eve.refused("duel", game=adas["game"]) == "game_not_ended"
    await ada.do(adas, "resign")
    assert await eve.refused("duel_start", game=adas["game"]) == "race_not_over"
    await bob.do(bobs, "resign")
    assert (await eve.ask("duel_start", game=adas["game"]))["piles"] == adas["piles"]
    assert await eve.refused("ghosts", game=adas["game"]) == "not_own_game"
    assert await eve.refused("duel", game="nosuchgame") == "no_such_game"


async def test_the_way_to_an_open_dailys_ghost_is_the_ranked_attempt(world, ada, bob, eve):
    await world.daily(eve, home=1)
    ghost = (await world.daily(ada, home=2))["game"]
    assert (await bob.ask("duel", game=ghost))["daily"] == "klondike-3"
    game = await bob.ask("duel_start", game=ghost)
    assert game["ranked"]
    assert (await bob.ask("daily", challenge="klondike-3"))["game"] == game["game"]
    await bob.reach(game, LINE, 3)
    await eve.ask("duel_start", game=ghost)  # her attempt has ended, so it is decided at once
    takers = (await ada.ask("duel", game=ghost))["takers"]
    assert [(taker["player"]["name"], taker["outcome"]) for taker in takers] == [
        ("Bob", "win"),
        ("Eve", "loss"),
    ]
    assert await ada.refused("duel_start", game=ghost) == "own_daily"

    late = await world.player()
    world.clock.set("2027-01-02T00:30:00Z")
    assert await late.refused("duel_start", game=ghost) == "daily_not_closed"
    world.clock.set("2027-01-02T01:00:00Z")
    assert "ranked" not in await late.ask("duel_start", game=ghost)


async def test_a_daily_is_raced_against_the_leader_the_median_and_the_club(world, ada):
    club = (await ada.ask("club_create", name="Family"))["club"]
    for home in (5, 4, 3, 2, 1):
        player = await world.player(f"Home {home}")
        await world.daily(player, home)
    await player.ask("club_join", club=club)
    game = await ada.ask("daily", challenge="klondike-3")
    answer = await ada.ask("ghosts", game=game["game"])
    assert [(ghost["role"], ghost["player"]["name"], ghost["track"][-1]) for ghost in answer["ghosts"]] == [
        (role, f"Home {home}", {"at_ms": 60_000, "home": home})
        for role, home in (("leader", 5), ("median", 3), ("club", 1))
    ]
    assert not names_a_card(answer)


async def test_a_strangers_ghost_is_one_whose_deal_is_new_to_me(world, ada, bob, eve):
    await world.daily(ada, home=14)
    await bob.reach(await bob.play(SEED, draw=3), LINE, 14)
    assert await eve.refused("duel_find", challenge="klondike-3") == "no_ghost_available"
    ghost = await ended(world, bob)
    assert (await eve.ask("duel_find", challenge="klondike-3"))["ghost"]["game"] == ghost["game"]
    assert await bob.refused("duel_find", challenge="klondike-3") == "no_ghost_available"
    await bob.ask("account", unlisted=True)
    assert await eve.refused("duel_find", challenge="klondike-3") == "no_ghost_available"
    await world.advance(days=1)
    daily = (await eve.ask("duel_find", challenge="klondike-3"))["ghost"]
    assert daily["player"]["name"] == "Ada"
    await eve.ask("duel_start", game=daily["game"])
    assert await eve.refused("duel_find", challenge="klondike-3") == "no_ghost_available"
