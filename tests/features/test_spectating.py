import pytest

from tests.support.deals import SEEDS

PROGRESS_ONLY = {"score", "stuck", "can_undo", "can_finish", "seed"}


async def sees_table(viewer, game):
    seen = await viewer.ask("watch", game=game["game"])
    if seen["piles"] is None:
        assert (seen["legal"], PROGRESS_ONLY & seen.keys()) == ([], set())
    return seen["piles"] is not None


@pytest.mark.parametrize("on_another_node", [False, True])
async def test_a_watcher_is_pushed_each_change_and_counted_until_they_stop(world, ada, on_another_node):
    bob = await world.player("Bob", await world.add_node() if on_another_node else None)
    game = await ada.play()
    assert (await bob.ask("watch", game=game["game"]))["name"] == "Ada"
    await ada.pushed("watchers", count=1)
    for _ in range(3):
        game = await ada.do(game, "s-w")
        assert (await bob.pushed("game", seq=game["seq"]))["piles"] == game["piles"]

    assert (await bob.ask("unwatch", game=game["game"]))["type"] == "ok"
    await ada.pushed("watchers", count=0)
    await ada.do(game, "s-w")
    await bob.ask("ping")
    assert not [push for push in ada.pushes + bob.pushes if push["type"] == "game"]


async def test_a_watcher_who_slept_wakes_to_the_present(ada, bob):
    game = await ada.play()
    await bob.ask("watch", game=game["game"])
    bob.socket.transport.pause_reading()
    game = await ada.do(game, "s-w undo " * 200 + "s-w")
    bob.socket.transport.resume_reading()
    assert (await bob.pushed("game", seq=401))["piles"] == game["piles"]


async def test_who_sees_a_daily(world, ada, bob, eve):
    await bob.ask("club_join", club=(await ada.ask("club_create", name="Family"))["club"])
    adas, bobs = (
        await ada.ask("daily", challenge="klondike-1"),
        await bob.ask("daily", challenge="klondike-1"),
    )
    assert [await sees_table(viewer, adas) for viewer in (ada, bob, eve)] == [True, False, False]
    await bob.do(bobs, "resign")
    await world.advance(seconds=2)
    assert (await bob.pushed("game", game=adas["game"]))["piles"] == adas["piles"]
    assert not await sees_table(eve, bobs)
    assert (
        await eve.refused("play", rules={"game": "klondike"}, deal={"game": bobs["game"]}) == "deal_is_secret"
    )

    retry = await bob.ask("play", rules={"game": "klondike"}, deal={"game": bobs["game"]})
    assert [await sees_table(viewer, retry) for viewer in (ada, eve)] == [False, False]
    await world.advance(hours=13)
    assert [await sees_table(eve, game) for game in (adas, bobs, retry)] == [True] * 3


@pytest.mark.parametrize("open_table", [False, True])
async def test_who_sees_a_race(world, ada, bob, eve, open_table):
    code, adas, bobs = await world.race(ada, bob, open_table=open_table)
    assert [await sees_table(viewer, adas) for viewer in (bob, eve)] == [False, open_table]
    await bob.do(bobs, "resign")
    assert [await sees_table(bob, adas), await sees_table(ada, bobs)] == [True, False]
    assert (
        await bob.refused("play", rules={"game": "klondike"}, deal={"game": bobs["game"]}) == "race_not_over"
    )
    assert not [message for message in bob.received + eve.received if "seed" in message]
    await ada.ask("race_end", race=code)
    assert (await eve.ask("watch", game=adas["game"]))["seed"] == SEEDS["klondike-1"]["seed"]


async def test_a_race_on_the_daily_keeps_the_dailys_secrecy(world, ada, eve):
    code, game = await world.race(ada, challenge="calculation", open_table=True)
    assert not await sees_table(eve, game)
    await ada.ask("race_end", race=code)
    assert not await sees_table(eve, game)


async def test_live_lists_what_is_being_played_liveliest_first_and_never_a_lobby(world, ada, bob, eve):
    await world.lobby(eve)
    code, racing = await world.race(eve)
    await ada.play()  # untouched
    await ada.do(await ada.play(), "s-w resign")
    busy = await bob.do(await bob.play(), "s-w s-w")
    await eve.do(racing, "s-w")
    live = await ada.ask("live")
    assert [game["game"] for game in live["games"]] == [busy["game"], racing["game"]]
    assert [(game["player"]["name"], game["table"]) for game in live["games"][:2]] == [
        ("Bob", True),
        ("Eve", False),
    ]
    assert [(race["race"], race["status"]) for race in live["races"]] == [(code, "running")]
    await world.advance(minutes=20)
    live = await ada.ask("live")
    assert (live["games"], live["races"]) == ([], [])


async def test_a_replay_rebuilds_every_position_in_pages(ada, bob):
    game = await ada.do(await ada.play(), "s-w undo " * 260 + "s-w")
    assert await bob.refused("replay", game=game["game"]) == "game_not_ended"
    game = await ada.do(game, "resign")
    first = await bob.ask("replay", game=game["game"])
    rest = await bob.ask("replay", game=game["game"], offset=len(first["frames"]))
    frames, piles = first["frames"] + rest["frames"], {}
    for frame in frames:
        piles |= frame["piles"]
    assert [frame["seq"] for frame in frames] == list(range(first["total"]))
    assert (piles, frames[-1]["move"]) == (game["piles"], "resign")


async def test_the_replay_of_an_open_daily_is_only_progress_to_others(ada, bob):
    game = await ada.do(await ada.ask("daily", challenge="klondike-1"), "s-w resign")
    frames = (await bob.ask("replay", game=game["game"]))["frames"]
    assert [(frame["piles"], frame["move"], frame["score"]) for frame in frames] == [(None, None, None)] * 3
