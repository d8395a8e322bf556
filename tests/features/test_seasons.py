"""The site's table and a club's, a club's day, and reactions. The clock begins on Friday, 1 January 2027."""

from functools import partial

import httpx
import pytest
from sqlalchemy import select, update

from bench.rig import add_attempts
from samedeal.core.games.past import GAMES
from samedeal.features.clubs.store import CLUBS
from samedeal.features.moderation.service import Moderation
from samedeal.features.seasons.days import DAY_POINTS
from samedeal.model.result import Result
from tests.support.client import eventually


@pytest.fixture
async def club(ada, bob):
    code = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=code)
    return code


async def table(player, club, period="week", **fields):
    season = await player.ask("season", club=club, period=period, **fields)
    return [(entry["rank"], entry["player"]["name"], entry["points"]) for entry in season["entries"]]


async def joined(world, club, name):
    player = await world.player(name)
    await player.ask("club_join", club=club)
    return player


async def test_any_one_daily_is_enough_and_the_result_comes_first(world, ada, bob, club):
    cy, di = await joined(world, club, "Cy"), await joined(world, club, "Di")
    await world.daily(ada, 52, seconds=200)
    await world.daily(ada, 52, seconds=200, challenge="klondike-1")
    await world.daily(bob, 52, seconds=300)
    await world.daily(cy, 26, challenge="klondike-1")
    await di.do(await di.ask("daily", challenge="calculation"), "s-w resign")
    expected = [(1, "Ada", 100), (2, "Bob", 96), (3, "Cy", 30), (4, "Di", 1)]
    for period in ("week", "Month", "all"):
        assert await table(di, club, period) == expected
    day = await di.ask("club_day", club=club)
    assert [result["points"] for result in day["results"]] == [100, 100, 96, 30, 1]
    season = await di.ask("season", club=club, period="week", offset=1, limit=1)
    assert (season["total"], season["me"]["rank"]) == (4, 4)
    assert season["entries"][0]["days"] == [0, 0, 0, 0, 96, 0, 0]
    played = (await di.ask("home"))["played_today"][club]
    assert [player["name"] for player in played["first"]] == ["Ada", "Bob", "Cy"]


async def test_a_slow_player_wins_on_moves_and_a_finished_week_stands(world, ada, bob, club):
    async def ada_is_quick_and_bob_is_short():
        line = await world.rig("klondike-3")
        game = await ada.ask("daily", challenge="klondike-3")
        world.clock.ms += 200_000
        await ada.do(game, "s-w " * 8 + "w-s " + line)
        await world.daily(bob, 52, seconds=900)

    await ada_is_quick_and_bob_is_short()
    await world.advance(days=4)
    await ada_is_quick_and_bob_is_short()
    assert await bob.refused("club_scoring", club=club, time_counts=False) == "owner_only"
    assert (await ada.ask("club_scoring", club=club, time_counts=False))["time_counts"] is False
    assert await table(ada, club) == [(1, "Bob", 100), (2, "Ada", 96)]
    assert (
        await table(ada, club, "month") == [(1, "Ada", 196), (1, "Bob", 196)][:: 1 if ada.id < bob.id else -1]
    )

    await ada.ask("club_leave", club=club)
    await joined(world, club, "Cy")
    last_week = await bob.ask("season", club=club, period="week", date="2027-01-01")
    assert await table(bob, club, date="2027-01-01") == [(1, "Ada", 100), (2, "Bob", 96)]
    assert (last_week["finished"], last_week["champions"][0]["name"]) == (True, "Ada")
    assert (await bob.ask("season", club=club, period="week"))["champions"] == last_week["champions"]
    await bob.ask("club_scoring", club=club, time_counts=True)
    assert await table(bob, club, date="2027-01-01") == [(1, "Ada", 100), (2, "Bob", 96)]


async def test_a_held_banned_or_deleted_players_result_scores_nothing(world, ada, bob, club):
    cy, di = await joined(world, club, "Cy"), await joined(world, club, "Di")
    await world.daily(bob, 52, seconds=1)
    for player in (cy, di, ada):
        await world.daily(player, 52, seconds=100 if player is not ada else 200)
    await world.nodes[0].core.player_changes.update(cy.id, banned=True)
    await di.ask("delete_account", player=di.id)
    assert await table(ada, club) == [(1, "Ada", 100)]


async def test_the_site_has_the_same_table_as_a_club_of_everyone(world, ada, bob, club):
    for _ in range(4):
        await world.daily(ada, 52, seconds=200)
        await world.daily(bob, 52, seconds=300)
        await world.daily(bob, 26, challenge="klondike-1")
        await world.advance(days=1)
    for period, expected in (("week", [100, 96]), ("month", [400, 384])):
        site = await table(ada, None, period)
        assert (site, [points for *_, points in site]) == (await table(ada, club, period), expected)
    assert (await bob.ask("season", period="week"))["champions"][0]["name"] == "Ada"
    assert await ada.refused("season", period="all") == "unknown_choice"


@pytest.mark.parametrize(
    "points", [[100, 96, 92, 88, 84, 80], [100, 97, 93, 90, 87, 83, 80], list(range(100, 79, -1))]
)
async def test_the_twenty_points_are_spread_where_more_than_six_have_won(world, ada, points):
    daily = world.nodes[0].clock.daily("freecell")
    wins = [Result(52, 100_000 + number) for number in range(len(points))]
    await add_attempts(world.nodes[0], {daily: [*wins, Result(26, 1)]})
    for _ in range(2):  # First as it goes, and then as it is stored.
        assert [found for *_, found in await table(ada, None)] == [*points, 30]
        await world.advance(days=1)


async def test_a_large_table_is_paged_and_renewed(world, ada):
    daily = world.nodes[0].clock.daily("freecell")
    await add_attempts(world.nodes[0], {daily: [Result(52, 100_000 + number) for number in range(201)]})
    await world.daily(ada, 26)
    page = await ada.ask("season", period="week", offset=4, limit=3)
    assert [(entry["rank"], entry["points"]) for entry in page["entries"]] == [(1, 100), (6, 99), (6, 99)]
    assert (page["total"], page["me"]["rank"]) == (202, 202)
    await world.daily(ada, 52, challenge="klondike-1")

    async def has_caught_up():
        return (await ada.ask("season", period="week"))["me"]["points"] == 100

    await eventually(has_caught_up)


async def test_a_finished_day_stands_when_someone_joins_or_the_founder_goes(world, ada, bob, eve, club):
    await world.daily(bob, 52, seconds=200)
    await world.daily(eve, 52, seconds=100)
    await world.advance(days=40)
    await eve.ask("club_join", club=club)
    await world.daily(bob, 26)
    await ada.ask("delete_account", player=ada.id)
    assert await table(bob, club, "all") == [(1, "Bob", 130)]
    assert await table(bob, club, "month", date="2027-01-01") == [(1, "Bob", 100)]
    assert (await bob.ask("club_day", club=club, date="2027-01-01"))["results"][0]["points"] == 100


async def test_each_week_says_which_rule_it_had(world, ada, club):
    await world.advance(days=4)
    await ada.ask("club_scoring", club=club, time_counts=False)
    weeks = [await ada.ask("season", club=club, period="week", date=date) for date in ("2027-01-01", None)]
    assert [(week["time_counts"], week["switched_on"]) for week in weeks] == [
        (True, None),
        (False, "2027-01-05"),
    ]


async def test_only_a_ruling_a_ban_or_a_deletion_works_a_stored_day_out_again(world, ada, bob, club):
    node = world.nodes[0]
    moderation, best = node.services[Moderation], await world.daily(bob, 52, seconds=200)
    await world.daily(ada, 52, seconds=300)
    await world.advance(days=1)

    async def adas_points():
        return [(await ada.ask("season", club=one, period="week"))["me"]["points"] for one in (club, None)]

    assert await adas_points() == [96, 96]
    await node.core.database.execute(update(GAMES).filter_by(owner=ada.id).values(elapsed_ms=250_000, home=1))
    await bob.ask("rename", name="Robert")
    assert await adas_points() == [96, 96]
    await node.core.database.execute(update(GAMES).filter_by(owner=ada.id).values(home=52))
    for act in (partial(moderation.hide, best["game"]), partial(moderation.ban, bob.id)):
        number = await act()
        assert await adas_points() == [100, 100]
        await moderation.undo(number)
        assert await adas_points() == [96, 96]
    await bob.ask("delete_account", player=bob.id)
    assert bob.id not in str(await node.core.database.rows(select(DAY_POINTS)))
    assert await adas_points() == [100, 100]


async def test_a_result_that_is_settled_after_its_day_was_stored_still_counts(world, ada, bob):
    await world.daily(bob, 1)
    await ada.do(await ada.ask("daily", challenge="calculation"), "s-w")
    world.clock.ms += 86_400_000
    assert await table(bob, None) == [(1, "Bob", 2)]
    await world.advance()
    assert await table(bob, None) == [(1, "Bob", 2), (2, "Ada", 1)]


async def test_weeks_and_months_of_format_3_keep_their_points(world, ada, bob, club):
    node, early = world.nodes[0], [await joined(world, club, f"Player {number}") for number in range(5)]
    next_day, next_week, afterwards = [await world.player() for _ in range(3)]
    for number, player in enumerate((afterwards, next_week, next_day, ada, bob, *early)):
        await world.daily(player, 52, seconds=100 + number)
    for player, days in ((next_day, 1), (next_week, 4)):
        await world.advance(days=days)
        await player.ask("club_join", club=club)
    await world.advance(seconds=1)
    await node.core.database.execute(update(CLUBS).values(old_rule_until=world.clock.ms))
    await afterwards.ask("club_join", club=club)
    await world.advance(days=40)
    for period, count in (("week", 8), ("month", 9), ("all", 8)):
        points = [found for *_, found in await table(ada, club, period, date="2027-01-01")]
        assert points == [100, 96, 92, 88, 84, 80, 80, 80, 80][:count]


async def test_only_members_and_readers_see_the_table(world, ada, club):
    stranger, reader = await world.player(), (await ada.ask("club_share", club=club))["read_only_link"]
    assert await stranger.refused("season", club=club, period="all") == "members_only"
    assert await stranger.refused("club_day", club=club) == "members_only"
    assert await table(stranger, reader) == []
    assert await ada.refused("season", club=club, period="week", date="2027-01-02") == "future_date"


async def test_namesakes_are_told_apart_in_a_file(world, club):
    sams = [await joined(world, club, name) for name in ("Sam", "sam")]
    for sam in sams:
        await world.daily(sam, 5)
    async with httpx.AsyncClient(base_url=world.nodes[0].url) as http:
        text = (await http.get(f"/club/{club}/season/month/table.csv")).text
    assert all(f"{sam.name} #{sam.id[-3:]}" in text for sam in sams)


async def test_a_club_mate_reacts_once_to_a_result(world, ada, bob, club):
    game = (await world.daily(ada, 5))["game"]
    for emoji in ("👍", "🔥", "🔥"):
        await bob.ask("react", game=game, emoji=emoji)
    expected = [{"game": game, "player": {"id": bob.id, "name": "Bob"}, "emoji": "🔥"}]
    assert (await ada.ask("club_day", club=club))["reactions"] == expected
    assert (await ada.ask("home"))["reactions"] == (await bob.ask("my_data"))["reactions"] == expected
    assert await (await world.player()).refused("react", game=game, emoji="👍") == "not_a_club_mate"
    await bob.ask("react", game=game, emoji=None)
    assert (await ada.ask("home"))["reactions"] == []
    await bob.ask("react", game=game, emoji="🐢")
    await bob.ask("delete_account", player=bob.id)
    assert (await ada.ask("home"))["reactions"] == []
