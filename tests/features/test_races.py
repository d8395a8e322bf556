import asyncio
import json
import re

import pytest

from samedeal.core.timers import TimerStore
from samedeal.features.races.store import RaceStore
from tests.support.client import eventually
from tests.support.databases import every_row
from tests.support.deals import SEEDS

LINE = SEEDS["klondike-1"]["line"].split()
TO_FIRST_CARD_HOME = " ".join(LINE[: next(n for n, move in enumerate(LINE) if "-f" in move) + 1])


def standings(race):
    return [(player["name"], player["place"], player["status"]) for player in race["players"]]


def names(race):
    return [player["name"] for player in race["players"]]


async def test_a_race_from_lobby_to_standings(world, ada, bob):
    code = await world.lobby(ada)
    lobby = await bob.ask("race_join", race=f" {code.lower()} ")
    assert (lobby["host"], lobby["chosen_deal"], lobby["open_table"]) == (ada.id, True, False)
    assert [(p["game"], p["place"], p["connected"]) for p in lobby["players"]] == [(None, None, True)] * 2
    assert lobby["rules"]["undo"] == "safe"
    assert await bob.refused("race_start", race=code) == "host_only"

    assert (await ada.ask("race_start", race=code))["starts_in_ms"] == 3000
    await bob.pushed("race", status="countdown")
    await world.advance(milliseconds=2999)
    await bob.ask("race_join", race=code)
    assert not re.search("piles|test klondike", json.dumps(ada.received + bob.received))
    await world.advance(milliseconds=1)
    adas, bobs = await ada.pushed("game"), await bob.pushed("game")
    assert adas["piles"] == bobs["piles"]

    await world.advance(seconds=5)
    await ada.do(adas, " ".join(LINE))
    race = await bob.pushed("race", lambda race: race["players"][0]["status"] == "won")
    assert (race["status"], race["ends_in_ms"]) == ("running", 895_000)
    assert "test klondike" not in json.dumps(ada.received + bob.received)
    await bob.do(bobs, "resign")
    race = await ada.pushed("race", status="finished")
    assert standings(race) == [("Ada", 1, "won"), ("Bob", 2, "lost")]
    assert (race["players"][0]["result"], race["seed"]) == (
        {"home": 52, "elapsed_ms": 5000},
        SEEDS["klondike-1"]["seed"],
    )
    versions = [message["version"] for message in bob.received if message["type"] == "race"]
    assert versions == sorted(versions)


async def test_the_time_limit_ends_every_game(world, ada, bob):
    _, adas, _ = await world.race(ada, bob, time_limit_s=10)
    await ada.do(adas, TO_FIRST_CARD_HOME)
    await world.advance(seconds=60)
    assert standings(await bob.pushed("race", status="finished")) == [("Ada", 1, "lost"), ("Bob", 2, "lost")]
    assert (await bob.pushed("game", status="lost"))["elapsed_ms"] == 10_000


async def test_the_host_can_end_a_race_as_it_stands(world, ada, bob):
    code, *_ = await world.race(ada, bob)
    assert await bob.refused("race_end", race=code) == "host_only"
    assert standings(await ada.ask("race_end", race=code)) == [("Ada", 1, "lost"), ("Bob", 1, "lost")]
    await bob.pushed("game", status="lost")


async def test_a_reload_keeps_seat_position_and_clock(world, ada, bob):
    code = await world.lobby(ada, bob)

    async def reload(player):
        await player.close()
        player = await world.again(player)
        race = await player.ask("race_join", race=code)
        assert names(race) == ["Ada", "Bob"]
        return player, race

    bob, _ = await reload(bob)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=1)
    bob, race = await reload(bob)
    assert race["starts_in_ms"] == 2000
    await world.advance(seconds=2)
    game = await bob.do(await bob.pushed("game"), "s-w s-w")
    await world.advance(seconds=20)
    bob, _ = await reload(bob)
    back = await bob.pushed("game")
    assert (back["piles"], back["elapsed_ms"]) == (game["piles"], 20_000)


async def test_a_host_who_leaves_is_replaced(world, ada, bob):
    code = await world.lobby(ada, bob)
    assert names(await ada.ask("race_leave", race=code)) == ["Bob"]
    await bob.pushed("race", host=bob.id)
    await bob.ask("race_leave", race=code)
    assert (await ada.ask("race_join", race=code))["host"] == ada.id


async def test_a_host_who_stays_away_for_30_s_is_replaced_but_keeps_the_seat(world, ada, bob):
    code = await world.lobby(ada, bob)
    await ada.close()
    await bob.pushed("race", lambda race: not race["players"][0]["connected"])
    await world.advance(seconds=29)
    assert await bob.refused("race_start", race=code) == "host_only"
    await world.advance(seconds=1)
    assert names(await bob.pushed("race", host=bob.id)) == ["Ada", "Bob"]


async def test_leaving_a_running_race_resigns(world, ada, bob):
    code, *_ = await world.race(ada, bob)
    race = await ada.ask("race_leave", race=code)
    assert (race["players"][0]["status"], race["status"], race["host"]) == ("lost", "running", bob.id)


async def test_a_kick_is_for_good(world, ada, bob, eve):
    code = await world.lobby(ada, bob, eve)
    assert await eve.refused("race_kick", race=code, player=bob.id) == "host_only"
    assert names(await ada.ask("race_kick", race=code, player=bob.id)) == ["Ada", "Eve"]
    assert await bob.refused("race_join", race=code) == "kicked"


async def test_fifty_seats_however_many_ask_at_once(world, ada):
    code = await world.lobby(ada)
    crowd = [await world.player() for _ in range(52)]
    answers = await asyncio.gather(*(player.send("race_join", race=code) for player in crowd))
    assert [answer["code"] for answer in answers if answer["type"] == "error"] == ["race_full"] * 3
    assert len((await ada.ask("race_join", race=code))["players"]) == 50


async def test_a_latecomer_watches(world, ada, bob):
    code, game = await world.race(ada)
    assert names(await bob.ask("race_join", race=code)) == ["Ada"]
    await ada.do(game, "s-w")
    await bob.pushed("race", lambda race: race["players"][0]["moves"] == 1)
    await ada.pushed("watchers", race=code, count=1)


async def test_a_rematch_is_one_lobby_with_a_fresh_deal_a_tally_and_the_watchers(world, ada, bob, eve):
    code, adas, _ = await world.race(ada, bob, time_limit_s=60, open_table=True)
    await eve.ask("watch", race=code)
    assert await ada.refused("race_rematch", race=code) == "rematch_too_early"
    await ada.do(adas, TO_FIRST_CARD_HOME)
    await ada.ask("race_end", race=code)
    assert await eve.refused("race_rematch", race=code) == "racers_only"

    one, other = await asyncio.gather(ada.ask("race_rematch", race=code), bob.ask("race_rematch", race=code))
    assert one["race"] == other["race"] != code
    lobby = await ada.ask("race_join", race=one["race"])
    assert (lobby["time_limit_s"], lobby["open_table"], lobby["chosen_deal"], lobby["round"]) == (
        60,
        True,
        False,
        2,
    )
    assert {player["name"]: player["wins"] for player in lobby["players"]} == {"Ada": 1, "Bob": 0}

    await (ada if lobby["host"] == ada.id else bob).ask("race_start", race=lobby["race"])
    assert (await eve.pushed("race", race=lobby["race"]))["status"] == "countdown"
    await world.advance(seconds=3)
    assert (await ada.pushed("game", race=lobby["race"]))["piles"] != adas["piles"]


@pytest.mark.any_pace
async def test_a_race_on_the_daily_is_each_racers_attempt_and_its_end_closes_none(world, ada, bob):
    line = await world.rig("klondike-1")
    _, adas, bobs = await world.race(ada, bob, challenge="klondike-1", time_limit_s=10)
    assert (await bob.ask("daily", challenge="klondike-1"))["game"] == bobs["game"]
    await ada.do(adas, TO_FIRST_CARD_HOME + " resign")
    world.clock.ms += 11_000
    await bob.do(bobs, line)
    race = await ada.pushed("race", status="finished")
    assert standings(race) == [("Ada", 1, "lost"), ("Bob", 2, "playing")]
    assert "seed" not in race
    assert await ada.board("klondike-1") == [(1, "Bob", 52), (2, "Ada", 1)]


async def test_only_those_who_have_not_begun_the_daily_get_or_keep_a_seat(world, ada, bob, eve):
    await eve.ask("daily", challenge="calculation")
    assert await eve.refused("race_create", challenge="calculation") == "daily_already_begun"
    code = await world.lobby(ada, bob, challenge="calculation")
    assert names(await eve.ask("race_join", race=code)) == ["Ada", "Bob"]
    await ada.ask("daily", challenge="calculation")
    assert names(await bob.pushed("race", host=bob.id)) == ["Bob"]
    assert await ada.refused("race_start", race=code) == "host_only"


async def test_a_race_finishes_with_nobody_connected(world, ada, bob):
    code = await world.lobby(ada, bob, time_limit_s=10)
    await ada.ask("race_start", race=code)
    await world.stop_node(world.nodes[0])
    node = await world.add_node()
    await world.advance(seconds=3)
    await world.advance(seconds=10)

    async def finished():
        return (await node.services[RaceStore].get(code)).race.status == "finished"

    await eventually(finished)
    await world.advance(seconds=10)
    assert await node.services[TimerStore].sets_with_work(2**50) == []


async def test_reactions_are_a_fixed_few_from_racers(world, ada, bob, eve):
    code = await world.lobby(ada, bob)
    await ada.pushed("race", lambda race: len(race["players"]) == 2)
    assert await eve.refused("race_react", race=code, emoji="👍") == "racers_only"
    assert await ada.refused("race_react", race=code, emoji="hello") == "invalid_value"
    await ada.ask("race_react", race=code, emoji="🔥")
    await bob.pushed("reaction", player=ada.id, emoji="🔥")


async def test_an_absent_hosts_place_goes_to_someone_still_playing(world, ada, bob, eve):
    code, *_ = await world.race(ada, bob, eve)
    await bob.ask("race_leave", race=code)
    await ada.close()
    await eve.pushed("race", lambda race: not race["players"][0]["connected"])
    await world.advance(seconds=30)
    assert (await eve.ask("race_end", race=code))["status"] == "finished"


async def test_a_kick_holds_for_the_rematch(world, ada, bob):
    code = await world.lobby(ada, bob)
    await ada.ask("race_kick", race=code, player=bob.id)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await ada.ask("race_end", race=code)
    assert await bob.refused("race_join", race=(await ada.ask("race_rematch", race=code))["race"]) == "kicked"


async def test_a_seated_player_who_comes_back_by_watching_is_dealt(world, ada, bob):
    code = await world.lobby(ada, bob)
    back = await world.again(bob)
    await back.ask("watch", race=code)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    assert (await back.pushed("game"))["owner"] == bob.id


async def test_only_the_host_lets_a_removed_player_back_in_and_a_rematch_remembers(world, ada, bob, eve):
    code = await world.lobby(ada, bob, eve)
    await ada.ask("race_kick", race=code, player=bob.id)
    assert await eve.refused("race_readmit", race=code, player=bob.id) == "host_only"
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    assert (await ada.ask("race_end", race=code))["cut_short"] == "host"
    rematch = await ada.ask("race_rematch", race=code)
    assert rematch["removed"] == [{"id": bob.id, "name": "Bob"}]
    assert await bob.refused("race_join", race=rematch["race"]) == "kicked"
    await ada.ask("race_readmit", race=rematch["race"], player=bob.id)
    assert len((await bob.ask("race_join", race=rematch["race"]))["players"]) == 2


@pytest.mark.usefixtures("compiled_solver")
async def test_a_bot_plays_its_game_out_at_once_when_no_person_is_left_playing(world, ada):
    code = await world.lobby(ada)
    await ada.ask("race_add_bot", race=code, strength="easy")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await ada.do(await ada.pushed("game", race=code), "resign")
    await world.advance(seconds=1)
    _, bot = (await ada.pushed("race", status="finished"))["players"]
    assert bot["result"]["elapsed_ms"] > 1500 * bot["home"] > 0


async def test_a_race_waits_a_minute_for_a_rival_who_has_gone(world, ada, bob):
    code, adas, _ = await world.race(ada, bob)
    await bob.close()
    await ada.pushed("race", lambda race: race["status"] == "running" and not race["players"][1]["connected"])
    await ada.do(adas, "resign")
    await world.advance(seconds=59)
    assert (await ada.ask("watch", race=code))["status"] == "running"
    await world.advance(seconds=2)
    assert (await ada.pushed("race", status="finished"))["cut_short"] == "absence"


async def test_a_guest_who_reloads_in_the_countdown_keeps_the_seat(world, ada):
    guest = await world.player()
    code = await world.lobby(ada, guest)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=2)
    await guest.close()
    await ada.pushed("race", lambda race: not race["players"][-1]["connected"], status="countdown")
    await world.advance(seconds=1)
    assert len((await ada.pushed("race", status="running"))["players"]) == 2


async def test_a_guest_who_was_taken_for_a_scanner_can_still_sit_down(world, ada):
    guest = await world.player()
    code = await world.lobby(ada, guest)
    await guest.close()
    await ada.pushed("race", lambda race: len(race["players"]) == 2 and not race["players"][1]["connected"])
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await world.advance(seconds=20)
    assert len((await ada.ask("watch", race=code))["players"]) == 1
    guest = await world.again(guest)
    assert len((await guest.ask("race_join", race=code))["players"]) == 2
    assert (await guest.pushed("game", race=code))["elapsed_ms"] == 20_000
    assert (await guest.ask("seats"))["races"] == [code]


@pytest.mark.parametrize(("seconds_late", "racers"), [(2, 2), (60, 1)])
async def test_a_daily_is_begun_late_only_after_a_reload(world, ada, bob, seconds_late, racers):
    code = await world.lobby(ada, bob, challenge="calculation")
    await ada.ask("race_start", race=code)
    await bob.close()
    await ada.pushed("race", lambda race: not race["players"][-1]["connected"], status="countdown")
    await world.advance(seconds=3)
    await world.advance(seconds=seconds_late)
    assert len((await (await world.again(bob)).ask("race_join", race=code))["players"]) == racers


async def test_a_code_in_full_width_letters(world, ada, bob):
    code = await world.lobby(ada)
    typed = "".join(chr(ord(letter) + 0xFEE0) for letter in code.lower())
    assert (await bob.ask("race_join", race=f"\u3000{typed}"))["race"] == code


async def test_a_race_that_everyone_leaves_before_the_deal_expires_like_a_lobby(
    world, redis_server, ada, bob
):
    code = await world.lobby(ada, bob)
    await ada.ask("race_start", race=code)
    for player in (ada, bob):
        await player.ask("race_leave", race=code)
    await world.advance(seconds=10)
    assert (await ada.ask("watch", race=code))["status"] == "finished"
    assert code not in str(await every_row(world.nodes[0]))
    (key,) = redis_server.client.keys(f"*:race:{code}")
    assert 0 < redis_server.client.ttl(key) <= 86_400
