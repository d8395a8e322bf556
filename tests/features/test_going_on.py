"""A game that goes on from another, or races its ghost, gets the same cards and clock."""

import pytest

from tests.support.deals import SEEDS, easy_klondike

pytestmark = pytest.mark.any_pace
KLONDIKE = {"game": "klondike"}
TIMED = KLONDIKE | {"timed": True}


async def test_from_a_move_that_was_later_undone(ada):
    game = await ada.ask("play", rules=KLONDIKE, deal={"layout": easy_klondike()})
    undone = await ada.do(game, "t1-f1")
    ended = await ada.do(undone, "undo s-w s-w resign")
    again = await ada.ask("play", rules=KLONDIKE, deal={"game": ended["game"], "seq": undone["seq"]})
    assert again["piles"] == undone["piles"]
    past_the_end = {"game": ended["game"], "seq": ended["seq"] + 1}
    assert await ada.refused("play", rules=KLONDIKE, deal=past_the_end) == "moves_past_the_end"


@pytest.mark.parametrize("counted_in", ["moves", "seq"])
async def test_from_just_before_the_finish(ada, counted_in):
    game = await ada.play(SEEDS["klondike-1"]["seed"])
    for move in SEEDS["klondike-1"]["line"].split():
        game = game if game["can_finish"] else await ada.do(game, move)
    won = await ada.do(game, "finish")
    again = await ada.ask("play", rules=KLONDIKE, deal={"game": won["game"], counted_in: game[counted_in]})
    assert again["piles"] == game["piles"]
    at_the_win = {"game": won["game"], "moves": won["moves"]}
    assert await ada.refused("play", rules=KLONDIKE, deal=at_the_win) == "moves_past_the_end"


async def test_going_back_to_a_timed_game_keeps_its_clock_and_score(world, ada):
    game = await ada.do(await ada.ask("play", rules=TIMED, deal={"layout": easy_klondike()}), "s-w undo")
    await world.advance(seconds=25)
    game = await ada.do(game, "t1-f1 t2-f2")
    await world.advance(seconds=20)
    left = await ada.do(game, "resign")
    await world.advance(seconds=3)
    back = await ada.ask("play", rules=TIMED, deal={"game": left["game"], "seq": left["seq"]})
    assert (back["elapsed_ms"], back["score"], back["piles"]) == (45_000, left["score"], left["piles"])


async def test_a_challenger_s_clock_starts_when_the_ghost_s_did(world, ada, bob):
    code, in_race = await world.race(ada)
    await ada.do(in_race, "s-w resign")
    in_practice = await ada.do(await ada.play("another deal"), "s-w resign")
    duels = [await bob.ask("duel_start", game=ghost["game"]) for ghost in (in_race, in_practice)]
    await world.advance(seconds=15)
    assert [(await bob.do(duel, "s-w"))["elapsed_ms"] for duel in duels] == [15_000, 0]
    assert (await bob.ask("watch", race=code))["status"] == "finished"
