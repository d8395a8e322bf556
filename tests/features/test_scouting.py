"""The site reports a daily's best wins that a newcomer on the same network has seen first."""

import pytest

from samedeal.features.moderation.networks import KEPT_MS
from samedeal.features.moderation.service import Moderation
from tests.support.databases import every_row
from tests.support.keys import everything

pytestmark = pytest.mark.settings(trusted_proxies=["127.0.0.1"])
DAILY = {"challenge": "klondike-3"}


@pytest.fixture
async def mod(world, ada):
    """A moderator, on a day when Ada has played before."""
    await world.daily(ada, 1)
    await world.advance(days=1)
    await world.rig("klondike-3")
    mod = await world.player("Mod")
    await world.nodes[0].services[Moderation].set_moderator(mod.id, True)
    return mod


async def look(world, scout, events="s-w"):
    game = await scout.do(await scout.ask("daily", **DAILY), events)
    await world.advance(minutes=5)
    return game


async def flags_after_a_win(world, player, mod, seconds=60):
    await world.daily(player, 52, seconds)
    await world.advance(seconds=5)
    return (await mod.ask("admin"))["flags"]


@pytest.mark.parametrize("events", ["", "s-w s-w", "s-w resign"])
async def test_a_scouted_win_is_reported_stands_and_is_shown_beside_the_scouts_game(world, ada, mod, events):
    await look(world, scout := await world.player(), events)
    (flag,) = await flags_after_a_win(world, ada, mod)
    assert (flag["held"], flag["reports"], flag["reported_by_site"]) == (None, 0, True)
    assert (await ada.board("klondike-3"))[0] == (1, "Ada", 52)
    assert (await ada.ask("leaderboard", **DAILY))["off_board"] is None

    subject = {"game": flag["game"]}
    assert await ada.refused("admin_case", **subject) == "moderators_only"
    case = await mod.ask("admin_case", **subject)
    assert (case["source"]["kind"], case["source"]["player"]["id"]) == ("scout", scout.id)
    assert (case["frames"], case["source"]["frames"], case["game"]["piles"]) == ([], [], None)
    assert (case["waits_ms"][:2], [past["result"]["home"] for past in case["past"]]) == ([60_000, 0], [1])
    assert [(one["player"]["id"], one["earlier_ms"]) for one in case["neighbours"]] == [(scout.id, 300_000)]

    await mod.do(await mod.ask("daily", **DAILY), "resign")
    case = await mod.ask("admin_case", **subject)
    assert case["frames"][0] == case["source"]["frames"][0]
    assert len(case["source"]["frames"]) == 1 + events.count("s-w")


@pytest.mark.parametrize("who", ["named", "in a club", "made yesterday", "elsewhere", "later", "idle"])
async def test_a_relative_or_a_stranger_is_no_scout(world, ada, mod, who):
    address = {"X-Forwarded-For": "203.0.113.77"} if who == "elsewhere" else {}
    other = await (await world.connect(additional_headers=address)).hello(
        name="Gran" if who == "named" else None
    )
    if who == "in a club":
        await other.ask("club_create", name="Family")
    elif who == "made yesterday":
        await world.advance(days=1)
        await world.rig("klondike-3")
    elif who == "later":
        await look(world, ada, "")
    if who != "idle":
        await look(world, other)
    assert await flags_after_a_win(world, ada, mod) == []


async def test_only_a_win_in_the_first_three_places_by_an_earlier_player_is_reported(world, ada, mod):
    await look(world, await world.player())
    for name in ("Ben", "Cy", "Di"):
        assert await flags_after_a_win(world, await world.player(name), mod, seconds=50) == []
    assert await flags_after_a_win(world, ada, mod) == []


async def test_a_report_outlasts_its_scout_and_is_dismissed_once_until_that_is_undone(world, ada, mod):
    await look(world, scout := await world.player())
    (flag,) = await flags_after_a_win(world, ada, mod)
    await scout.ask("delete_account", player=scout.id)
    case = await mod.ask("admin_case", game=flag["game"])
    assert (case["flag"], case["source"], case["neighbours"]) == (flag, None, [])
    assert scout.id not in str(await every_row(world.nodes[0]))

    admin = await mod.ask("admin_act", verb="dismiss", subject=flag["game"])
    await world.advance(seconds=10)
    assert admin["flags"] == (await mod.ask("admin"))["flags"] == []
    assert (await mod.ask("admin_undo", number=admin["actions"][0]["number"]))["flags"] == [flag]


async def test_players_who_win_by_one_line_are_not_held(world, ada, bob, mod):
    assert (
        await flags_after_a_win(world, bob, mod, seconds=300)
        == await flags_after_a_win(world, ada, mod)
        == []
    )
    assert [name for _, name, _ in await ada.board("klondike-3")] == ["Ada", "Bob"]


async def test_an_address_is_kept_only_as_a_hash_and_only_for_days(world, redis_server):
    node = world.nodes[0]
    visitor = await world.connect(node, additional_headers={"X-Forwarded-For": "203.0.113.77"})
    await visitor.do(await (await visitor.hello()).play(), "s-w")
    await world.advance(seconds=2)

    async def networks():
        return [row for row in await every_row(node) if row.startswith("networks")]

    assert len(await networks()) == 1
    assert "203.0.113" not in str(await every_row(node))
    assert "203.0.113" not in str(
        {k: v for k, v in everything(redis_server.client).items() if ":count:" not in k}
    )
    await visitor.close()
    await world.advance(milliseconds=KEPT_MS)
    assert await networks() == []
