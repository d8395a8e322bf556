"""Time in which no node could take a move is not the player's time."""

import asyncio
import json

import pytest

from samedeal.app.verifying import verify_file
from samedeal.model.outages import Outage, outage_between, postponed
from tests.support.client import eventually, request_for
from tests.support.deals import SEEDS
from tools.redis_servers import single

pytestmark = pytest.mark.any_pace
MINUTE = 60_000
LINE = SEEDS["klondike-3"]["line"]


def test_a_limit_stands_still_only_in_the_outages_that_it_meets():
    outages = (Outage(0, 20), Outage(50, 150), Outage(190, 200), Outage(400, 900))
    assert postponed(outages, since=10, deadline=100) == 100 + 10 + 100 + 10
    assert outage_between(outages, since=10, until=195) == 10 + 100 + 5


async def test_a_daily_s_clock_stands_still_and_verify_agrees(world, ada, tmp_path):
    await world.rig("klondike-3")
    first, *rest = LINE.split()
    game = await ada.ask("daily", challenge="klondike-3")
    await world.advance(seconds=4)
    game = await ada.do(game, first)
    await world.advance(seconds=7)
    await world.outage(minutes=10)

    ada = await world.again(ada)
    resumed = await ada.ask("resume", game=game["game"])
    assert (resumed["elapsed_ms"], resumed["outage_ms"], resumed["seq"]) == (11_000, 10 * MINUTE, 1)
    await world.advance(seconds=2)
    game = await ada.do(game, rest[0])
    assert (await ada.ask(**request_for(resumed, rest[0])))["seq"] == 2, "a resend is still recognised"
    await world.outage(minutes=1)
    ada = await world.again(ada)
    won = await ada.do(game, " ".join(rest[1:]))
    assert (won["result"]["elapsed_ms"], won["outage_ms"]) == (13_000, 11 * MINUTE)
    assert (await ada.ask("leaderboard", challenge="klondike-3"))["me"]["elapsed_ms"] == 13_000

    await world.advance(days=1)
    assert (await ada.ask("replay", game=game["game"]))["frames"][-1]["at_ms"] == 13_000
    (tmp_path / "game.json").write_text(json.dumps((await ada.ask("export", game=game["game"]))["record"]))
    is_right, said = verify_file(tmp_path / "game.json")
    assert (is_right, "at 13000 ms" in said, "leaves out 660000 ms" in said) == (True, True, True)


async def test_a_day_closes_by_the_wall_clock(world, ada):
    game = await ada.do(await ada.ask("daily", challenge="calculation"), "s-w")
    await world.outage(hours=13, minutes=1)
    assert (await (await world.again(ada)).ask("resume", game=game["game"]))["status"] == "lost"


async def test_a_paused_or_unmoved_practice_game_has_nothing_to_leave_out(world, ada):
    unmoved, paused = await ada.play(), await ada.do(await ada.play(), "s-w pause")
    await world.outage(minutes=10)
    ada = await world.again(ada)
    for game in (unmoved, paused):
        moved = await ada.do(game, "s-w")
        assert (moved["elapsed_ms"], moved.get("outage_ms")) == (0, None)


async def test_one_node_s_death_among_several_is_no_outage(world, ada):
    game = await ada.ask("daily", challenge="calculation")
    await world.add_node()
    await world.stop_node(world.nodes[0])
    await world.advance(minutes=10)
    await world.add_node()
    resumed = await (await world.again(ada, world.nodes[1])).ask("resume", game=game["game"])
    assert (resumed["elapsed_ms"], resumed.get("outage_ms")) == (10 * MINUTE, None)


async def test_a_rated_race_goes_on_with_the_time_that_it_had(world, ada, bob):
    code, adas, bobs = await world.match(ada, bob)
    await world.advance(seconds=4)
    await world.outage(minutes=20)
    ada, bob = await world.again(ada), await world.again(bob)
    race = await ada.ask("race_join", race=code)
    assert (race["status"], race["ends_in_ms"], race["outage_ms"]) == ("running", 596_000, 20 * MINUTE)
    await ada.reach(adas, LINE, home=2)
    await world.advance(seconds=100)  # Bob still has time to come back.
    await bob.ask("race_join", race=code)
    await world.advance(seconds=495)
    bobs = await bob.do(bobs, LINE.split()[0])
    assert (bobs["status"], bobs["elapsed_ms"]) == ("playing", 599_000)
    await world.advance(seconds=1)
    race = await ada.ask("watch", race=code)
    assert (race["status"], race["void"]) == ("finished", False)
    assert [racer["rating_change"] > 0 for racer in race["players"]] == [True, False]


@pytest.mark.parametrize("ada_returns", [True, False])
async def test_a_race_that_someone_never_came_back_to_is_void(world, ada, bob, ada_returns):
    code, adas, _ = await world.match(ada, bob)
    await world.advance(seconds=4)
    adas = await ada.do(adas, " ".join(LINE.split()[:20]))
    await world.outage(minutes=10)
    ada = await world.again(ada)
    if ada_returns:
        await ada.do(await ada.ask("resume", game=adas["game"]), "resign")
    await world.advance(minutes=10)
    race = await ada.ask("watch", race=code)
    assert (race["status"], race["void"]) == ("finished", True)
    assert [racer.get("rating_change") for racer in race["players"]] == [None, None]
    profile = await ada.ask("profile")
    assert (profile["ratings"], profile["rivals"]) == ({}, [])


async def test_a_countdown_comes_again_and_burns_no_absent_player_s_daily(world, ada, bob):
    code = await world.lobby(ada, bob, challenge="calculation")
    await ada.ask("race_start", race=code)
    await world.outage(minutes=10)
    ada = await world.again(ada)
    race = await ada.ask("race_join", race=code)
    assert (race["status"], race["starts_in_ms"]) == ("countdown", 10_000)
    await world.advance(seconds=10)
    assert (await ada.pushed("game", race=code))["elapsed_ms"] == 0
    assert [today["game"] for today in (await (await world.again(bob)).ask("home"))["dailies"]] == [None] * 7


async def test_a_round_goes_on_with_the_time_that_it_had(world, ada, bob, eve):
    code = await world.event(ada, ada, bob, rounds=2, time_limit_s=60)
    adas, bobs = await world.round(ada, code, ada, bob)
    await world.advance(seconds=9)
    await world.outage(minutes=10)
    ada, eve = await world.again(ada), await world.again(eve)
    assert (await ada.ask("event", event=code))["live"]["ends_at"] == world.clock.ms + 51_000
    await ada.reach(adas, LINE, home=1)
    await world.advance(seconds=40)
    await eve.ask("event_join", event=code)
    assert (await eve.pushed("game", event=code))["elapsed_ms"] == 49_000
    await (await world.again(bob)).reach(bobs, LINE, home=2)
    await world.advance(seconds=11)
    standings = (await ada.ask("event", event=code))["standings"]
    assert [(row["player"]["name"], row["points"]) for row in standings] == [
        ("Bob", 100),
        ("Ada", 79),
        ("Eve", 0),
    ]


async def test_a_round_that_half_never_came_back_to_is_played_again(world, ada, bob):
    code = await world.event(ada, ada, bob, rounds=1, time_limit_s=60)
    adas, _ = await world.round(ada, code, ada, bob)
    await world.advance(seconds=9)
    await world.outage(minutes=10)
    ada = await world.again(ada)
    await ada.reach(adas, LINE, home=1)
    await world.advance(seconds=51)
    event = await ada.ask("event", event=code)
    assert (event["round"], event["after_outage"], event["status"]) == (0, "replayed", "running")
    assert [row["points"] for row in event["standings"]] == [0, 0]

    await world.advance()
    await world.advance(minutes=2)
    again = await ada.pushed("game", lambda game: game["game"] != adas["game"], round=1)
    await ada.reach(again, LINE, home=1)
    await world.advance(seconds=60)
    event = await ada.ask("event", event=code)
    assert (event["status"], event["after_outage"], event["me"]["games"]) == (
        "finished",
        None,
        [again["game"]],
    )


async def test_a_missed_start_comes_two_minutes_after_recovery_and_a_later_one_keeps_its_time(
    world, ada, bob
):
    missed = await world.event(ada, ada, bob, starts_at=world.clock.ms + 5 * MINUTE)
    later_at = world.clock.ms + 11 * MINUTE
    later = await world.event(ada, starts_at=later_at)
    await world.outage(minutes=10)
    ada = await world.again(ada)
    event = await ada.ask("event", event=missed)
    assert (event["round"], event["after_outage"]) == (0, "delayed")
    assert event["next_round_at"] == world.clock.ms + 2 * MINUTE
    assert (await ada.ask("event", event=later))["next_round_at"] == later_at
    await world.advance(minutes=2)
    assert (await ada.pushed("game", event=missed))["elapsed_ms"] == 0


async def test_a_round_just_after_an_outage_waits_for_those_on_their_way_back(world, ada, bob):
    code = await world.event(ada, ada, bob, starts_at=world.clock.ms + 10 * MINUTE + 5000)
    await world.outage(minutes=10)
    ada = await world.again(ada)
    await world.advance(seconds=5)
    await ada.do(await ada.pushed("game", event=code), "resign")
    await world.advance(seconds=60)
    assert (await ada.ask("event", event=code))["live"]


async def test_a_dead_redis_stops_the_real_clock_and_pages_are_told(servers, own_redis):
    group = own_redis(single, "--appendfsync", "always")
    ada = await servers.player(await servers.start("--redis-url", group.url), notices=True)
    game = await ada.do(await ada.play(), "s-w")
    began = (await ada.ask("ping"))["now"]
    group.servers[0].kill()
    await ada.pushed("notice", about="outage")

    async def has_lasted():
        await asyncio.sleep(0.1)
        return (await ada.ask("ping"))["now"] > began + 3000

    await eventually(has_lasted)
    await asyncio.to_thread(group.servers[0].start)
    await ada.pushed("notice", about="outage_over")
    game = await ada.do(game, "s-w")
    assert game["outage_ms"] > 2000
    assert game["elapsed_ms"] + game["outage_ms"] >= 3000


async def test_an_outage_neither_voids_nor_holds_up_a_race_that_the_rival_had_left(world, ada, bob):
    code, adas, _ = await world.match(ada, bob)
    await bob.close()
    await eventually(lambda: is_away(ada, code, bob))
    await world.advance(seconds=20)
    await world.outage(seconds=2)
    ada = await world.again(ada)
    await ada.reach(adas, LINE, home=2)
    await world.advance(seconds=39)
    assert (await ada.ask("race_join", race=code))["status"] == "running"
    await world.advance(seconds=1)
    race = await ada.ask("race_join", race=code)
    assert [racer["rating_change"] > 0 for racer in race["players"]] == [True, False]


async def test_a_round_does_not_wait_for_someone_who_had_left_before_an_outage(world, ada, bob):
    code = await world.event(ada, ada, bob, rounds=1, time_limit_s=600)
    adas, _ = await world.round(ada, code, ada, bob)
    await bob.close()
    await eventually(lambda: len(list(world.nodes[0].core.sockets)) == 1)
    await world.advance(seconds=20)
    await world.outage(seconds=2)
    ada = await world.again(ada)
    await ada.reach(adas, LINE, home=1)
    await world.advance(seconds=16)
    assert (await ada.ask("event", event=code))["status"] == "finished"


@pytest.mark.parametrize("state", ["not begun", "in a round", "in a break"])
@pytest.mark.parametrize(("weeks", "back_before_min"), [(1, 3), (3, -5)])
async def test_an_edition_that_was_missed_gives_way_to_the_next(world, ada, state, weeks, back_before_min):
    starts_at = world.clock.ms + MINUTE
    code = await world.event(ada, ada, repeat="weekly", starts_at=starts_at)
    if state != "not begun":
        await world.advance(minutes=1)
        game = await ada.do(await ada.pushed("game", round=1), "s-w")
    if state == "in a break":
        await ada.do(game, "resign")
        await ada.pushed("event", round=1, live=None)
    next_at = starts_at + weeks * 7 * 24 * 60 * MINUTE
    await world.outage(milliseconds=next_at - back_before_min * MINUTE - world.clock.ms)
    await world.advance(seconds=10)
    await world.stock()
    ada = await world.again(ada)
    assert (await ada.ask("event_join", event=code))["starts_at"] == next_at
    await world.advance(seconds=2)
    await world.advance(seconds=168)
    assert (await ada.pushed("game", event=code))["round"] == 1


async def is_away(asker, code, player):
    racers = (await asker.ask("race_join", race=code))["players"]
    return not next(racer for racer in racers if racer["id"] == player.id)["connected"]


@pytest.mark.any_pace
async def test_a_race_that_was_won_before_the_outage_stands(world, ada, bob):
    code, adas, _ = await world.match(ada, bob)
    await world.advance(seconds=30)
    await ada.do(adas, LINE)
    await world.outage(seconds=3)
    await world.advance(minutes=10)
    race = await (await world.again(ada)).ask("watch", race=code)
    assert (race["status"], race["void"]) == ("finished", False)


async def test_going_back_to_a_game_leaves_its_outage_out_once(world, ada):
    game = await ada.do(await ada.play(timed=True), "s-w")
    await world.advance(seconds=100)
    await world.outage(seconds=20)
    ada = await world.again(ada)
    await world.advance(seconds=1)
    game = await ada.do(game, "resign")
    again = await ada.ask("play", rules=game["rules"], deal={"game": game["game"], "seq": game["seq"]})
    assert (await ada.do(again, "s-w"))["elapsed_ms"] == 101_000


async def test_an_event_that_nobody_has_come_back_to_waits_for_them(world, ada, bob, eve):
    code = await world.event(ada, ada, bob, rounds=2, time_limit_s=60, starts_at=world.clock.ms + MINUTE)
    await world.outage(minutes=10)
    for _ in range(5):
        await world.advance(minutes=2)
    assert (await (await world.again(eve)).ask("event", event=code))["round"] == 0
    ada = await world.again(ada)
    await ada.ask("event", event=code)
    await world.advance(minutes=2)
    assert (await ada.pushed("game", event=code))["round"] == 1


async def test_a_round_that_was_over_before_people_could_return_is_played_again(world, ada, bob):
    starts_at = world.clock.ms + 10 * MINUTE + 1000
    code = await world.event(ada, ada, bob, rounds=1, time_limit_s=60, starts_at=starts_at)
    await world.outage(minutes=10)
    ada = await world.again(ada)
    await world.advance(seconds=1)
    await ada.reach(await ada.pushed("game", event=code), LINE, home=1)
    await world.advance(seconds=60)
    event = await ada.ask("event", event=code)
    assert (event["round"], event["after_outage"]) == (0, "replayed")
