"""Streaks, the week, and what a profile adds up."""

from samedeal.core.games.store import GameStore
from tests.support.deals import SEEDS

SEED, LINE = SEEDS["klondike-3"]["seed"], SEEDS["klondike-3"]["line"]


async def streak(player):
    profile = await player.ask("profile")
    assert (await player.ask("home"))["streak"] == profile["streak"]
    return profile["streak"], profile["best_streak"]


async def test_a_streak_stands_all_through_the_day_that_is_skipped(world, ada):
    for day in (1, 2, 3):
        world.clock.set(f"2027-01-0{day}T23:59:50Z")  # each is won after midnight
        await world.daily(ada, 52, seconds=240)
    assert await streak(ada) == (3, 3)
    await world.daily(ada, 9)
    world.clock.set("2027-01-04T23:59:59Z")
    assert await streak(ada) == (3, 3)
    world.clock.set("2027-01-05T00:00:00Z")
    assert await streak(ada) == (0, 3)
    await world.daily(ada, 52)
    assert await streak(ada) == (1, 3)

    profile = await ada.ask("profile")
    assert [(day["date"][-1], day["result"]["home"]) for day in profile["calendar"]] == list(
        zip("12345", (52, 52, 52, 9, 52), strict=True)
    )
    assert profile["tallies"] == [
        {
            "challenge": "klondike-3",
            "mode": "daily",
            "played": 5,
            "won": 4,
            "best_ms": 60_000,
            "fewest_moves": 93,
            "longest_run": 3,
        }
    ]
    assert (await ada.ask("profile", date="2026-12-31"))["calendar"] == []


async def test_a_retry_an_archived_daily_and_a_known_seed_move_no_record(world, ada, bob):
    lost = await world.daily(ada, 1)
    rules = {"game": "klondike", "draw": 3}
    await ada.reach(await ada.ask("play", rules=rules, deal={"game": lost["game"]}), LINE, 52)
    await world.advance(days=1)
    await ada.reach(await ada.play(SEED, draw=3, scoring="vegas"), LINE, 52)
    _, adas, bobs = await world.race(ada, bob, rules=rules, deal={"seed": SEED})
    await ada.reach(adas, LINE, 1)
    await bob.do(bobs, "resign")

    profile = await ada.ask("profile")
    assert [(tally["mode"], tally["won"]) for tally in profile["tallies"]] == [("daily", 0)]
    assert (profile["best_streak"], profile["bankroll"], profile["rivals"]) == (0, 0, [])
    assert [game["mode"] for game in profile["recent"]] == ["race", "practice", "practice", "daily"]
    assert await ada.board("klondike-3", date="2027-01-01") == [(1, "Ada", 1)]


async def test_fresh_practice_games_make_the_records_and_the_bankroll(world, ada, bob):
    await world.stock()
    for home, seconds in ((52, 90), (3, 10), (0, 5)):
        rules = {"game": "klondike", "draw": 3, "scoring": "vegas"}
        game = await ada.ask("play", rules=rules, deal={"winnable": True})
        game = await ada.do(game, LINE.split()[0]) if home else game
        await world.advance(seconds=seconds)
        await ada.reach(game, LINE, home)
    profile = await bob.ask("profile", player=ada.id)
    assert profile["tallies"] == [
        {
            "challenge": "klondike-3",
            "mode": "practice",
            "played": 2,
            "won": 1,
            "best_ms": 90_000,
            "fewest_moves": 93,
            "longest_run": 1,
        }
    ]
    assert (profile["vegas_games"], profile["bankroll"]) == (2, 208 - 37)
    for unknown in ("nobody", f"{ada.id}:career"):
        assert await bob.refused("profile", player=unknown) == "no_such_player"
    assert await bob.refused("watch", game=f"{game['game']}:log") == "no_such_game"


async def test_a_hint_spoils_a_win_and_keeps_a_loss(world, ada):
    await world.stock()
    games = world.nodes[0].services[GameStore]
    for home in (52, 1):
        game = await ada.ask(
            "play", rules={"game": "klondike", "draw": 3, "scoring": "vegas"}, deal={"winnable": True}
        )
        await games.mark_hinted(await games.get(game["game"]))
        await ada.reach(game, LINE, home)
    profile = await ada.ask("profile")
    assert (profile["tallies"][0]["played"], profile["tallies"][0]["won"], profile["bankroll"]) == (2, 0, -47)


async def test_a_day_is_played_once_a_card_has_moved_and_scores_only_then(world, ada):
    async def streaks():
        profile = await ada.ask("profile")
        return profile["played_streak"], profile["streak"]

    await world.daily(ada, 52)
    await world.advance(days=1)
    await ada.do(await ada.ask("daily", challenge="calculation"), "resign")
    assert (await ada.ask("season", period="week"))["me"]["days"] == [0, 0, 0, 0, 100, 0, 0]
    assert await streaks() == (1, 1)
    await ada.do(await ada.ask("daily", challenge="klondike-1"), "s-w")
    assert await streaks() == (2, 1)
    await world.advance(days=1)
    assert await streaks() == (2, 0)
    await world.advance(days=1)
    assert await streaks() == (0, 0)
