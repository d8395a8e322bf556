"""The featured daily, a month's trophy, and days that are made up."""

import datetime

import pytest

from samedeal.model.calendar import Calendar
from samedeal.model.history import Days
from samedeal.model.month import month_view, trophies

DRAW_3 = {"challenge": "klondike-3"}


def days_of(year, month, numbers):
    days = Days()
    for number in numbers:
        days = days.adding(datetime.date(year, month, number))
    return days


@pytest.mark.parametrize(
    ("won", "trophy", "to_go"),
    [(0, None, 10), (9, None, 1), (10, "bronze", 10), (27, "silver", 1), (28, "gold", 0)],
)
def test_a_trophy_has_three_levels(won, trophy, to_go):
    early, later = days_of(2027, 2, range(1, won + 1, 2)), days_of(2027, 2, range(2, won + 1, 2))
    month = month_view(datetime.date(2027, 2, 14), early, later, 0, Calendar())
    assert (len(month["won"]), month["trophy"], month["to_go"]) == (won, trophy, to_go)
    assert trophies(early, later) == [{"first": "2027-02-01", "trophy": trophy}] * bool(trophy)


async def test_a_missed_day_is_made_up_unranked_and_without_hints(world, ada):
    line = await world.rig("klondike-3")
    assert await ada.refused("make_up", date="2027-01-01", **DRAW_3) == "day_not_missed"
    await world.advance(days=2)
    assert await ada.refused("make_up", date="2026-12-31", **DRAW_3) == "day_not_missed"
    game = await ada.ask("make_up", date="2027-01-01", key="once", **DRAW_3)
    assert (await ada.ask("make_up", date="2027-01-01", key="once", **DRAW_3))["game"] == game["game"]
    assert await ada.refused("hint", game=game["game"], seq=0) == "no_hints_in_make_up"
    await world.outage(seconds=1)
    ada = await world.again(ada)
    assert (await ada.do(game, line))["makes_up"] == "2027-01-01"
    home = await ada.ask("home")
    assert (home["month"]["won"], home["month"]["made_up"], home["played_streak"]) == ([1], [1], 0)
    assert await ada.board("klondike-3", date="2027-01-01") == []


async def test_a_hinted_or_late_win_makes_nothing_up(world, ada, bob):
    line = await world.rig("klondike-3")
    await world.advance(days=2)
    seed = (await ada.ask("leaderboard", date="2027-01-01", **DRAW_3))["seed"]
    game = await ada.play(seed, draw=3)
    await ada.ask("hint", game=game["game"], seq=0)
    await ada.do(game, line)
    await bob.do(await bob.play(), "s-w resign")
    await world.advance(days=30)
    await bob.do(await bob.play(seed, draw=3), line)
    for player in (ada, bob):
        assert (await player.ask("profile", date="2027-01-01"))["month"]["won"] == []


async def test_a_trophy_stays_on_the_profile_unless_that_is_private(world, ada, bob):
    await bob.do(await bob.play(), "s-w resign")
    for _ in range(10):
        await world.daily(ada, 52, seconds=200)
        await world.advance(days=1)
    await world.advance(days=40)
    assert (await bob.ask("profile", player=ada.id))["trophies"] == [
        {"first": "2027-01-01", "trophy": "bronze"}
    ]
    await ada.ask("account", unlisted=True)
    assert (await bob.ask("profile", player=ada.id))["trophies"] == []


async def test_home_features_the_gentlest_daily_that_is_left(world, ada):
    for daily in (await ada.ask("home"))["dailies"]:
        await ada.ask("daily_prepare", challenge=daily["challenge"])
    grades = []
    while featured := (home := await ada.ask("home"))["featured"]:
        grades += [daily["difficulty"] for daily in home["dailies"] if daily["challenge"] == featured]
        game = await ada.ask("daily", challenge=featured)
        assert (await ada.ask("home"))["featured"] == featured
        await ada.do(game, "resign")
    assert grades == sorted(daily["difficulty"] for daily in home["dailies"])


async def test_a_daily_says_that_its_day_closed(world, ada):
    world.clock.set("2027-01-01T23:55:00Z")
    game = await ada.do(await ada.ask("daily", **DRAW_3), "s-w")
    assert game["closes_at"] == world.clock.ms + 65 * 60_000
    await world.advance(minutes=66)
    assert (await ada.ask("resume", game=game["game"]))["timed_out"]


async def test_a_day_is_not_made_up_during_ones_own_attempt_at_it_or_a_duel_on_it(world, ada, bob):
    day = {"challenge": "klondike-3", "date": "2027-01-01"}
    world.clock.set("2027-01-01T23:50:00Z")
    attempt = await ada.ask("daily", challenge="klondike-3")
    await world.advance(minutes=13)
    assert await ada.refused("make_up", **day) == "deal_is_secret"
    await ada.do(attempt, "s-w resign")
    await ada.ask("make_up", **day)

    await world.advance(hours=2)
    duel = await bob.ask("duel_start", game=attempt["game"])
    assert await bob.refused("make_up", **day) == "deal_is_secret"
    await bob.do(duel, "resign")
    await bob.ask("make_up", **day)
