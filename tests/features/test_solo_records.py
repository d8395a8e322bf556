"""What ordinary play adds up to: my records, and the list of my games."""

from tests.support.deals import SEEDS

RULES = {"game": "klondike", "draw": 3}
LINE = SEEDS["klondike-3"]["line"]
DETOUR = "s-w " * 8 + "w-s "


async def solo(world, player, seconds, detour="", home=52):
    """Returns the records that it set."""
    await world.stock(deals=1)
    first = (detour + LINE).split()[0]
    game = await player.do(await player.ask("play", rules=RULES, deal={"winnable": True}), first)
    world.clock.ms += 1000 * seconds
    game = await player.reach(game, detour + LINE, home)
    return (await player.ask("bests", game=game["game"]))["bests"]


async def test_a_win_says_which_records_it_set(world, ada):
    assert await solo(world, ada, 300, DETOUR) == ["first_win"]
    assert await solo(world, ada, 200, DETOUR) == ["time", "run"]
    assert await solo(world, ada, 100, home=3) == []
    assert await solo(world, ada, 400) == ["moves"]
    assert await solo(world, ada, 400) == []
    assert await solo(world, ada, 400) == ["run"]
    (tally,) = (await ada.ask("profile"))["tallies"]
    figures = [tally[name] for name in ("played", "won", "best_ms", "fewest_moves", "longest_run")]
    assert figures == [6, 5, 200_000, len(LINE.split()), 3]


async def test_a_record_is_measured_against_every_way_of_playing(world, ada):
    await world.daily(ada, 52, seconds=100)
    assert await solo(world, ada, 200) == []


async def test_a_win_on_a_known_deal_or_at_a_machines_pace_sets_no_best(world, ada):
    await solo(world, ada, 300, DETOUR)
    known = await ada.reach(await ada.play(SEEDS["klondike-3"]["seed"], draw=3), LINE, 52)
    assert (await ada.ask("bests", game=known["game"]))["bests"] == []
    assert await solo(world, ada, 0) == ["run"]


async def test_all_my_games_come_in_pages_and_only_to_me(world, ada, bob):
    played = [(await world.daily(ada, 2))["game"]]
    for _ in range(12):
        world.clock.ms += 1000
        played.append((await ada.do(await ada.play(), "s-w resign"))["game"])
    await ada.do(await ada.play(), "resign")
    pages = [await ada.ask("my_games", offset=offset, limit=10) for offset in (0, 10)]
    assert [game["game"] for page in pages for game in page["games"]] == played[::-1]
    assert (pages[1]["total"], pages[1]["games"][-1]["date"]) == (13, "2027-01-01")
    assert (await bob.ask("my_games"))["games"] == []


async def test_a_game_says_whether_its_scoring_was_chosen(ada):
    games = [await ada.play(), await ada.play(scoring="standard")]
    assert [(game["score"], "shows_score" in game) for game in games] == [(0, False), (0, True)]
