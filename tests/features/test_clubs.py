import asyncio

import pytest

from samedeal.model import club as clubs


@pytest.fixture
async def club(ada, bob):
    code = (await ada.ask("club_create", name=" José’s =1+1 "))["club"]
    await bob.ask("club_join", club=f" https://cards.example.org/club/{code.upper()}/\r\n")
    return code


def names(club):
    return [member["name"] for member in club["members"]]


async def test_a_club_has_its_own_board_and_week(world, club, ada, bob, eve):
    seen = await bob.ask("club_join", club=club)
    assert (seen["name"], seen["owner"], names(seen)) == ("José’s =1+1", ada.id, ["Ada", "Bob"])
    assert (await bob.ask("home"))["clubs"] == [{"club": club, "name": "José’s =1+1", "size": 2}]
    for player, home in ((eve, 3), (bob, 2), (ada, 1)):
        await world.daily(player, home)
    assert await ada.board("klondike-3", club=club) == [(1, "Bob", 2), (2, "Ada", 1)]
    page = await ada.ask("leaderboard", challenge="klondike-3", club=club, limit=1, around_me=True)
    assert (page["total"], page["entries"], page["histogram"][-1]["count"]) == (2, [page["me"]], 2)
    assert await eve.refused("leaderboard", challenge="klondike-3", club=club) == "members_only"


async def test_only_the_owner_renames_removes_and_replaces_the_link(club, ada, bob, eve):
    for request, fields in (
        ("club_rename", {"name": "Mine"}),
        ("club_remove", {"player": ada.id}),
        ("club_relink", {}),
    ):
        assert await bob.refused(request, club=club, **fields) == "owner_only"
    assert (await ada.ask("club_rename", club=club, name="Office"))["name"] == "Office"
    assert names(await ada.ask("club_remove", club=club, player=bob.id)) == ["Ada"]
    assert await bob.refused("club_join", club=club) == "removed_from_club"
    assert (await bob.ask("home"))["clubs"] == []

    fresh = (await ada.ask("club_relink", club=club))["club"]
    for stranger in (bob, eve):
        assert await stranger.refused("club_join", club=club) == "no_such_club"
        assert await stranger.refused("club", club=club[:8]) == "no_such_club"
    assert (await ada.ask("club", club=club))["club"] == fresh, "a member's old link still works"
    assert names(await bob.ask("club_join", club=fresh)) == ["Ada", "Bob"]


async def test_an_owner_who_leaves_hands_over_and_an_empty_club_goes(redis_server, club, ada, bob):
    await ada.ask("club_leave", club=club)
    assert (await bob.ask("club", club=club))["owner"] == bob.id
    for _ in range(2):
        await bob.ask("club_leave", club=club)
    assert await ada.refused("club_join", club=club) == "no_such_club"
    assert redis_server.client.keys("*club*") == []


async def test_members_see_each_others_open_races(world, club, ada, bob, eve):
    running, _ = await world.race(ada)
    hosted = await world.lobby(bob)
    await world.lobby(eve, bob)
    listed = (await ada.ask("club", club=club))["races"]
    assert [(race["race"], race["member"]["name"]) for race in listed] == [(hosted, "Bob"), (running, "Ada")]
    assert (await eve.ask("club", club=club))["races"] == []
    await ada.ask("race_end", race=running)
    assert len((await bob.ask("club", club=club))["races"]) == 1


async def test_joins_at_once_on_two_nodes_stop_at_the_limits(world, club, monkeypatch):
    monkeypatch.setattr(clubs, "MAX_MEMBERS", 8)
    strict = await world.add_node(clubs_per_player=1)
    players = [await world.player(node=strict if number % 2 else None) for number in range(10)]
    answers = await asyncio.gather(*(player.send("club_join", club=club) for player in players))
    assert sorted(answer["type"] for answer in answers) == ["club"] * 6 + ["error"] * 4
    founder = await world.player(node=strict)
    await founder.ask("club_create", name="One")
    assert await founder.refused("club_create", name="Two") == "club_limit"


async def test_a_large_clubs_page_is_at_most_three_seconds_old(world, club, ada, eve, monkeypatch):
    monkeypatch.setattr("samedeal.features.clubs.views._WORTH_CACHING", 2)
    await ada.ask("club", club=club)
    await world.lobby(ada)
    await world.advance(seconds=3)
    assert [len((await viewer.ask("club", club=club))["races"]) for viewer in (eve, ada, eve)] == [0, 1, 0]
    assert names(await eve.ask("club_join", club=club)) == ["Ada", "Bob", "Eve"]
