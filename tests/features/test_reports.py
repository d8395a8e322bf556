"""Reporting a result."""

import pytest

from samedeal.features.moderation.service import Moderation


@pytest.fixture
async def mod(world):
    mod = await world.player("Mod")
    await world.nodes[0].services[Moderation].set_moderator(mod.id, True)
    return mod


async def flags(mod):
    return [
        (flag["player"]["name"], flag["held"], flag["reports"]) for flag in (await mod.ask("admin"))["flags"]
    ]


async def test_a_reported_result_stays_on_the_board_until_a_moderator_hides_it(world, ada, bob, eve, mod):
    game = (await world.daily(ada, 52))["game"]
    for reporter in (bob, bob, eve):
        await reporter.ask("report", game=game)
    assert await flags(mod) == [("Ada", None, 2)]
    assert await bob.board("klondike-3") == [(1, "Ada", 52)]

    action = (await mod.ask("admin_act", verb="hide", subject=game))["actions"][0]
    assert (await flags(mod), await bob.board("klondike-3")) == ([], [])
    await mod.ask("admin_undo", number=action["number"])
    assert (await flags(mod), await bob.board("klondike-3")) == ([("Ada", None, 2)], [(1, "Ada", 52)])


@pytest.mark.parametrize("verb", ["dismiss", "approve"])
async def test_a_dismissed_result_comes_back_only_by_a_new_reporter(world, ada, bob, eve, mod, verb):
    game = (await world.daily(ada, 52))["game"]
    await bob.ask("report", game=game)
    await mod.ask("admin_act", verb=verb, subject=game)
    await bob.ask("report", game=game)
    assert await flags(mod) == []
    await eve.ask("report", game=game)
    assert await flags(mod) == [("Ada", None, 1)]
    await eve.ask("delete_account", player=eve.id)
    assert await flags(mod) == []


async def test_a_racers_game_can_be_reported_once_the_race_is_over(world, ada, bob, mod):
    _, adas, bobs = await world.match(ada, bob)
    assert await bob.refused("report", game=adas["game"]) == "game_not_ended"
    await ada.do(adas, "s-w resign")
    assert await bob.refused("report", game=adas["game"]) == "race_not_over"
    await bob.do(bobs, "resign")
    await bob.ask("report", game=adas["game"])
    case = await mod.ask("admin_case", game=adas["game"])
    assert (case["flag"]["event"], case["flag"]["can_hide"], len(case["frames"])) == ("race", False, 2)


async def test_what_cannot_be_reported_or_looked_into(world, ada, bob, mod):
    practice = await ada.do(await ada.play(), "s-w resign")
    assert await bob.refused("report", game=practice["game"]) == "nothing_to_report"
    assert await bob.refused("report", game="nothing") == "no_such_game"
    assert (
        await bob.refused("report") == await bob.refused("report", game="g", player="p") == "player_or_game"
    )
    assert await mod.refused("admin_case", game=(await world.daily(ada, 3))["game"]) == "no_such_flag"


async def test_an_attempt_with_no_move_is_on_no_board_and_in_no_percentage(world, ada, bob):
    await world.daily(ada, 3)
    await bob.do(await bob.ask("daily", challenge="klondike-3"), "resign")
    board = await bob.ask("leaderboard", challenge="klondike-3")
    assert (board["total"], board["me"], board["off_board"]) == (1, None, "no_move")
    assert sum(bar["count"] for bar in board["histogram"]) == 1
    assert (await bob.ask("profile"))["tallies"] == []
