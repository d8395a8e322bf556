"""The day begins at midnight in the site's zone, and that zone can be changed."""

import datetime
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal.model.calendar import HOUR_MS, ONE_DAY, Calendar

LOS_ANGELES = "America/Los_Angeles"
ZONES = st.sampled_from(["UTC", LOS_ANGELES, "Pacific/Kiritimati", "Pacific/Pago_Pago", "Asia/Kathmandu"])


async def restart(world, zone):
    await world.stop_node(world.nodes[0])
    await world.add_node(time_zone=zone)


async def play_today(player):
    game = await player.ask("daily", challenge="klondike-3")
    return await player.do(game, "s-w resign") if game["status"] == "playing" else game


async def test_a_family_in_los_angeles_keeps_its_deal_until_midnight(world):
    await restart(world, "america/los angeles")
    ada = await world.player()
    for moment, date in [("01T15:59", "01"), ("01T16:01", "01"), ("01T23:59", "01"), ("02T00:00", "02")]:
        world.clock.set(f"2027-01-{moment}-08:00")
        assert (await play_today(ada))["date"] == f"2027-01-{date}"
    first = {"challenge": "klondike-3", "date": "2027-01-01"}
    assert not (await ada.ask("leaderboard", **first)).get("seed")
    await world.advance(hours=1)
    assert (await ada.ask("leaderboard", **first))["seed"]


@pytest.mark.parametrize(("date", "hours"), [("2027-03-14", 23), ("2027-11-07", 25)])
async def test_short_and_long_days(world, date, hours):
    await restart(world, LOS_ANGELES)
    ada, day = await world.player(), datetime.date.fromisoformat(date)
    world.clock.ms = start = Calendar(LOS_ANGELES).end_of(day - ONE_DAY)
    first = await play_today(ada)
    world.clock.ms = start + hours * HOUR_MS - 1
    assert (await play_today(ada))["game"] == first["game"]
    world.clock.ms += 1
    assert (first["date"], (await play_today(ada))["date"]) == (date, str(day + ONE_DAY))
    assert (await ada.ask("profile"))["played_streak"] == 2


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
@pytest.mark.parametrize("hour", ["00:30", "23:30"])
async def test_a_change_of_zone_reopens_no_daily_shows_no_seed_and_breaks_no_streak(world, zone, hour):
    world.clock.set(f"2027-01-01T{hour}Z")
    before = await world.player()
    played = await play_today(before)
    await restart(world, zone)
    ada = await world.again(before)
    assert (await play_today(ada))["game"] == played["game"]
    dates = set()
    for _ in range(12):  # no day is shorter than this step
        game = await play_today(ada)
        dates.add(game["date"])
        assert not (await ada.ask("leaderboard", challenge="klondike-3")).get("seed")
        assert "seed" not in game
        await world.advance(hours=8)
    assert (await ada.ask("profile"))["played_streak"] == len(dates) >= 4


@given(st.lists(st.tuples(ZONES, st.integers(0, 60 * HOUR_MS)), min_size=1, max_size=5))
def test_whatever_the_changes_the_date_goes_on_day_by_day_and_no_close_comes_sooner(changes):
    calendar, now = Calendar(), 1_804_800_000_000  # a few days before the clocks go forward in Los Angeles
    for zone, wait_ms in changes:
        now += wait_ms
        today, moved = calendar.date_at(now), calendar.moved_to(zone, now)
        assert moved.date_at(now) == today
        assert moved.close_of(today) >= calendar.close_of(today)
        assert moved.close_of(today - ONE_DAY) == calendar.close_of(today - ONE_DAY)
        assert moved.close_of(today - 2 * ONE_DAY) <= now
        dates = [moved.date_at(now + hours * HOUR_MS) for hours in range(120)]
        assert {later - earlier for earlier, later in itertools.pairwise(dates)} == {0 * ONE_DAY, ONE_DAY}
        assert moved.end_of(dates[-1]) == Calendar(zone).end_of(dates[-1])
        calendar = moved


async def test_a_node_that_is_given_no_zone_keeps_the_site_s(world):
    await world.add_node(time_zone="Asia/Tokyo")
    player = await world.player(node=await world.add_node())
    assert (await player.ask("ping"))["day"]["time_zone"] == "Asia/Tokyo"
