import asyncio
import shutil

import pytest

from tests.support.client import eventually
from tests.support.deals import SEEDS
from tests.support.markers import on_sqlite

LINE = SEEDS["klondike-3"]["line"]


async def is_kept(viewer, game):
    return (await viewer.send("watch", game=game["game"]))["type"] == "game"


async def test_what_was_played_is_kept_for_years_and_leaves_redis_at_once(world, redis_server, ada, bob):
    games = [await ada.do(await ada.play(), "s-w resign"), await world.daily(ada, 3)]
    race, adas, bobs = await world.race(ada, bob)
    games += (await ada.do(adas, "s-w resign"), await bob.do(bobs, "resign"))
    assert not redis_server.client.keys("*:game:*")
    assert redis_server.client.pttl(*redis_server.client.keys(f"*:race:{race}")) <= 60_000
    await world.advance(days=3650)
    assert [(await bob.ask("replay", game=game["game"]))["total"] for game in games] == [
        game["seq"] + 1 for game in games
    ]
    assert (await bob.ask("watch", race=race))["status"] == "finished"


async def test_lessons_empty_games_and_idle_guests_expire(world, ada, bob):
    empty = await ada.do(await ada.play(), "resign")
    lesson = await ada.do(await ada.ask("play", rules={"game": "klondike"}, lesson=True), "s-w resign")
    guest = await world.player()
    await asyncio.gather(guest.close(), ada.close())
    await eventually(lambda: len(list(world.nodes[0].core.sockets)) == 1)
    await world.advance(minutes=10)
    assert (await is_kept(bob, empty), await is_kept(bob, lesson)) == (False, True)
    await world.advance(days=30)
    assert not await is_kept(bob, lesson)
    assert await bob.refused("profile", player=guest.id) == "no_such_player"
    for stayer in (ada, bob):  # One has moved, and the other is still connected.
        await bob.ask("profile", player=stayer.id)


async def test_an_idle_practice_game_with_a_move_ends_and_is_kept_but_is_no_loss(world, redis_server, ada):
    game = await ada.do(await ada.ask("play", rules={"game": "klondike"}), "s-w")
    await world.advance(days=20)
    await ada.do(game, "s-w")
    await world.advance(days=20)
    assert (await ada.ask("resume", game=game["game"]))["status"] == "playing"
    await world.advance(days=10)
    assert (await ada.ask("replay", game=game["game"]))["total"] == 4
    assert (redis_server.client.keys("*:game:*"), (await ada.ask("profile"))["tallies"]) == ([], [])


async def test_an_operator_s_limits_take_replays_races_and_events_but_no_daily_s_result(world):
    await world.stop_node(world.nodes[0])
    await world.add_node(keep_replay_days=7, keep_event_days=7)
    ada = await world.player("Ada")
    daily, practice = await world.daily(ada, 3), await ada.do(await ada.play(), "s-w resign")
    race, adas = await world.race(ada)
    await ada.do(adas, "resign")
    event = await world.event(ada, ada)
    await ada.ask("event_cancel", event=event)
    await world.advance(days=8)
    seen = await ada.ask("watch", game=daily["game"])
    assert (seen["archived"], seen["name"], seen["result"]) == (True, "Ada", daily["result"])
    assert not await is_kept(ada, practice)
    assert await ada.refused("watch", race=race) == "no_such_race"
    assert await ada.refused("event", event=event) == "no_such_event"


@on_sqlite
async def test_a_nearly_full_disk_refuses_practice_but_not_dailies(world, ada, monkeypatch):
    real = shutil.disk_usage
    monkeypatch.setattr(shutil, "disk_usage", lambda path: real(path)._replace(free=1000))
    await world.advance()
    assert await ada.refused("play", rules={"game": "klondike"}) == "store_nearly_full"
    await world.daily(ada, 1)


@pytest.mark.any_pace
async def test_losing_redis_whole_takes_only_what_was_open(world, redis_server, ada, bob):
    club = (await ada.ask("club_create", name="Family"))["club"]
    race, adas, bobs = await world.match(ada, bob)
    await ada.reach(adas, LINE, 5)
    await bob.do(bobs, "resign")
    daily, unfinished = await world.daily(ada, 3), await ada.do(await ada.play(), "s-w")
    event = await world.event(ada, ada, starts_at=world.clock.ms + 60_000)
    await world.advance(seconds=1)
    requests = [
        *({"type": kind, "challenge": "klondike-3"} for kind in ("leaderboard", "ladder", "daily")),
        {"type": "season", "period": "month"},
        *({"type": "profile"}, {"type": "club", "club": club}, {"type": "export", "game": adas["game"]}),
    ]

    async def answers():
        return [await ada.ask(**request) | {"re": 0} for request in requests]

    before = await answers()
    await world.stop_node(world.nodes[0])
    redis_server.client.flushall()
    await world.add_node()
    ada = await world.again(ada)
    assert await answers() == before
    assert before[2]["game"] == daily["game"]
    assert (await ada.ask("watch", race=race))["status"] == "finished"
    assert not await is_kept(ada, unfinished)
    await world.advance(minutes=1)
    await ada.pushed("game", event=event)
