"""A club's one table, its day, and reactions. The clock begins on Friday, 1 January 2027."""

import httpx
import pytest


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
        for path in ("season/month/table.csv", "klondike-3/week.csv"):
            text = (await http.get(f"/club/{club}/{path}")).text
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
