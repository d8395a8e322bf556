"""Results that come too fast, declared bots, and `samedeal admin`."""

import asyncio

import pytest

from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import ModerationStore
from tests.support.deals import SEEDS
from tests.support.process import run_samedeal

DRAW_3, LINE = {"challenge": "klondike-3"}, SEEDS["klondike-3"]["line"]


@pytest.fixture
async def strict(world):
    return await world.add_node(reports_per_hour=4)


@pytest.fixture
def admin(world):
    async def run(*arguments, status=0):
        ended = await asyncio.to_thread(run_samedeal, "admin", *arguments, "--redis-url", world.redis_url)
        assert ended.returncode == status, ended.stderr
        return ended.stderr if status else ended.stdout

    return run


async def standing(player):
    board, home = await player.ask("leaderboard", **DRAW_3), await player.ask("home")
    assert board["off_board"] == home["dailies"][1]["off_board"]
    return board["off_board"] or board["me"]["rank"]


async def test_a_burst_after_a_bad_connection_and_a_few_quick_moves_are_not_flagged(world, strict):
    burst, quick = await world.player(node=strict), await world.player(node=strict)
    await world.daily(burst, 52, seconds=45)  # every move arrives in the same millisecond
    await world.daily(quick, 3, seconds=1)
    assert (await standing(burst), await standing(quick)) == (1, 2)


async def test_waiting_after_the_result_does_not_excuse_it(world, strict):
    cheat = await world.player(node=strict)
    await world.rig("klondike-3")
    game = await cheat.do(await cheat.ask("daily", **DRAW_3), " ".join(LINE.split()[:80]))
    await world.advance(hours=1)
    await cheat.do(game, "resign")
    assert await standing(cheat) == "too_fast"


async def test_a_flag_is_approved_the_result_hidden_and_both_undone(world, strict, admin, bob):
    await world.daily(bob, 1)
    await bob.ask("watch", **DRAW_3)
    ada = await world.player("Ada", strict)
    won = await world.daily(ada, 52, seconds=5)
    assert await standing(ada) == "too_fast"
    assert await bob.board("klondike-3") == [(1, "Bob", 1)]
    assert (await bob.ask("profile", player=ada.id))["calendar"] == []
    assert (await ada.ask("profile"))["tallies"][0]["best_ms"] is None
    flag = f'{won["game"]}  too fast  klondike-3 of 2027-01-01  52 cards in 5.0 s, 93 moves  {ada.id} "Ada"\n'
    assert await admin("flags") == flag

    assert "`undo 1`" in await admin("approve", f"https://cards.example.org/game/{won['game'].upper()}")
    await bob.pushed("board_changed", total=2)
    bob.pushes.clear()
    await ada.do({"game": won["game"], "seq": 92}, LINE.split()[-1])  # a resend, which settles again
    assert (await standing(ada), await strict.services[Moderation].flags()) == (1, [])

    await admin("hide", won["game"])
    await bob.pushed("board_changed", total=1)
    assert (await standing(ada), (await ada.ask("profile"))["streak"]) == ("hidden", 0)
    assert (await bob.ask("season", period="week"))["total"] == 1
    assert "Undo action 2 first" in await admin("undo", 1, status=1)
    await admin("undo", 2)
    assert await standing(ada) == 1
    await strict.services[Moderation].undo(1)
    assert (await standing(ada), len(await strict.services[Moderation].flags())) == ("too_fast", 1)
    assert (await admin("log")).count("(undone)") == 2


async def test_a_reported_name_is_changed_and_changed_back(world, strict, admin, bob):
    troll, ada = await world.player("=1+1 李雷"), await world.player(node=strict)
    for reporter in (ada, ada, bob):
        await reporter.ask("report", player=troll.id)
    assert await ada.refused("report", player="nobody") == "unknown_player_id"
    assert await ada.refused("report", player=troll.id) == "too_many_reports"
    assert await admin("reports") == f'{troll.id} "=1+1 李雷"  reported by 2 as "=1+1 李雷"\n'
    assert "1 to 24 characters" in await admin("rename", troll.id, "x" * 25, status=1)
    await admin("rename", troll.id, " José ")
    assert await troll.refused("rename", name="Again") == "name_locked"
    assert (await (await world.connect()).hello(token=troll.token, name="Again")).name == "José"
    moderation, store = strict.services[Moderation], strict.services[ModerationStore]
    assert await store.reports() == {}
    await moderation.undo(1)
    assert (await world.again(troll)).name == "=1+1 李雷"
    await admin("dismiss", troll.id)
    assert await store.reports() == {}
    await moderation.undo(2)
    assert len((await store.reports())[troll.id]) == 2
    await troll.ask("rename", name="Again")


async def test_a_ban_takes_a_player_off_every_list_until_it_is_undone(world, admin, ada, bob):
    await world.daily(ada, 2)
    _, adas, bobs = await world.match(ada, bob)
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    await ada.do(await ada.play(), "s-w")

    async def totals():
        lists = [await bob.ask(kind, period="week", **DRAW_3) for kind in ("leaderboard", "season", "ladder")]
        return [page["total"] for page in lists] + [len((await bob.ask("live"))["games"])]

    await admin("ban", ada.id)
    assert (await totals(), await standing(ada)) == ([0, 0, 1, 0], "banned")
    for request, fields in (
        ("quick_match", DRAW_3),
        ("race_join", {"race": await world.lobby(bob)}),
        ("club_create", {"name": "Mine"}),
        ("rename", {"name": "Other"}),
    ):
        assert await ada.refused(request, **fields) == "banned"
    await world.daily(ada, 5, challenge="calculation")
    assert await bob.board("calculation") == []
    await world.nodes[0].services[Moderation].undo(1)
    assert (await totals(), await bob.board("calculation")) == ([1, 1, 2, 1], [(1, "Ada", 5)])


async def test_a_declared_bot_stays_off_the_board_unflagged(world, strict, bob):
    await world.daily(bob, 1)
    bot = await (await world.connect(strict)).hello(bot=True)
    bot = await world.again(bot, strict)  # saying it once is enough
    await world.daily(bot, 52, seconds=1)
    assert (await standing(bot), await strict.services[Moderation].flags()) == ("bot", [])
    assert await bob.board("klondike-3") == [(1, "Bob", 1)]
    await bob.ask("hello", protocol=1, token=bob.token, bot=True)
    assert await bot.board("klondike-3") == [], "earlier results go too"


async def test_a_rated_win_that_is_too_fast_waits_for_the_operator(world, strict, bob):
    ada = await world.player(node=strict)
    for player in (ada, bob):
        await world.rate(player, 1500)
    code, game, bobs = await world.match(ada, bob)
    await world.stop_node(world.nodes[0])  # which judges nobody
    bob = await world.again(bob)
    await bob.do(bobs, "resign")
    await ada.do(game, LINE)
    racers = (await bob.ask("watch", race=code))["players"]
    assert [(racer["too_fast"], racer["rating_change"]) for racer in racers] == [(True, 0), (False, 0)]

    assert (await bob.ask("profile"))["rivals"] == []
    assert (await bob.ask("duel", game=game["game"]))["ghost"]["too_fast"]

    async def state():
        ratings = {
            rung["player"]["id"]: rung["rating"] for rung in (await bob.ask("ladder", **DRAW_3))["entries"]
        }
        return (
            ratings[ada.id],
            ratings[bob.id],
            [flag.event for flag in await strict.services[Moderation].flags()],
        )

    moderation = strict.services[Moderation]
    approval = await moderation.approve(game["game"])
    assert await state() == (1525, 1475, [])
    await moderation.undo(approval)
    assert await state() == (1500, 1500, [f"rated race {code}"])
    await moderation.hide(game["game"])
    assert await state() == (1500, 1500, [])


async def test_a_moderator_acts_by_request_and_the_log_says_who(world, strict, admin, ada, bob):
    cheat = await world.player("Cheat", strict)
    won = await world.daily(cheat, 52, seconds=5)
    await bob.ask("report", player=cheat.id)
    requests = [
        ("admin", {}),
        ("admin_act", {"verb": "ban", "subject": bob.id}),
        ("admin_undo", {"number": 1}),
    ]

    async def refusals():
        return {await ada.refused(kind, **fields) for kind, fields in requests}

    assert await refusals() == {"moderators_only"}
    await admin("grant", ada.id)
    page = await ada.ask("admin")
    assert [flag["game"] for flag in page["flags"]] == [won["game"]]
    assert [(one["player"]["id"], one["reports"]) for one in page["reports"]] == [(cheat.id, 1)]
    assert page["health"]["takes_writes"]

    page = await ada.ask("admin_act", verb="approve", subject=won["game"])
    approval = page["actions"][0]
    assert (page["flags"], approval["by"]["id"], await standing(cheat)) == ([], ada.id, 1)
    page = await ada.ask("admin_undo", number=approval["number"])
    assert (page["actions"][0]["undone_by"]["id"], await standing(cheat)) == (ada.id, "too_fast")
    assert await ada.refused("admin_undo", number=approval["number"]) == "already_undone"
    assert ada.id in (await admin("log")).splitlines()[-1]

    assert await ada.refused("admin_undo", number=1) == "operator_only"
    assert await ada.refused("admin_act", verb="ban", subject=ada.id) == "operator_only"
    await admin("revoke", ada.id)
    assert await refusals() == {"moderators_only"}, "on the socket that was open all along"
    await admin("grant", ada.id)
    await admin("ban", ada.id)
    assert await refusals() == {"moderators_only"}


async def test_the_operator_features_an_event_by_its_link(world, admin, ada, bob):
    code = await world.event(ada)
    await admin("feature", f"https://cards.example.org/event/{code.lower()}")
    assert [one["event"] for one in (await bob.ask("events"))["events"]] == [code]
    assert "no such event" in await admin("feature", "NOSUCH", status=1)
    await admin("unfeature", code)
    assert (await bob.ask("events"))["events"] == []
