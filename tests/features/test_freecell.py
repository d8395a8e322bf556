"""FreeCell, everywhere that the other games are."""

import json

import pytest

from samedeal.games import rules_from
from samedeal.model.proof import fault_in
from samedeal.solver import grading
from samedeal_protocol.parsing import parse_record
from tests.features.test_events import after_round
from tests.support.boards import MICROSOFT_1
from tests.support.client import eventually
from tests.support.deals import SEEDS

RULES, CHALLENGE = {"game": "freecell"}, {"challenge": "freecell"}
LINE = SEEDS["freecell"]["line"]
pytestmark = pytest.mark.usefixtures("compiled_solver")


async def test_a_numbered_deal_is_a_chosen_one_that_hints_win_and_verify_accepts(ada, bob):
    game = await ada.ask("play", rules=RULES, deal={"microsoft": 1})
    pasted = await bob.ask("play", rules=RULES, deal={"layout": MICROSOFT_1})
    assert (game["numbered"], game["piles"]) == ("microsoft 1", pasted["piles"])
    while not game["can_finish"]:
        game = await ada.do(game, (await ada.ask("hint", game=game["game"], seq=game["seq"]))["move"])
    game = await ada.do(game, "finish")
    assert (game["status"], game["moves"] < 90) == ("won", True)
    assert (await ada.ask("profile"))["tallies"] == []
    assert (await ada.ask("par", game=game["game"]))["par"] <= game["moves"]
    assert fault_in(parse_record(json.dumps(await bob.ask("export", game=game["game"])))) is None
    assert (await bob.ask("replay", game=game["game"]))["frames"][-1]["home"] == 52


@pytest.mark.parametrize(
    ("game", "deal", "reason"),
    [
        ("calculation", {"pysol": 1}, "not_numbered"),
        ("klondike", {"microsoft": 1}, "not_numbered"),
        ("freecell", {"microsoft": 0}, "invalid_value"),
        ("freecell", {"microsoft": True}, "invalid_value"),
        ("freecell", {"pysol": "9" * 21}, "invalid_value"),
        ("freecell", {"microsoft": 1, "seed": 1}, "several_deals"),
        ("freecell", {"layout": {"tableau": [["AS"]] * 8}}, "freecell_shape"),
        ("freecell", {"layout": MICROSOFT_1.replace("4S", "4X")}, "board_card"),
        ("klondike", {"layout": MICROSOFT_1}, "layout_of_other_game"),
    ],
)
async def test_a_deal_that_cannot_be_is_refused(ada, game, deal, reason):
    assert await ada.refused("play", rules={"game": game}, deal=deal) == reason


async def test_the_daily_undoes_any_move_and_has_boards_ghosts_and_a_profile(world, ada, bob):
    await world.rig("freecell")
    game = await ada.do(await ada.ask("daily", **CHALLENGE), " ".join(LINE.split()[:5]) + " undo" * 5)
    assert (await bob.ask("watch", game=game["game"]))["piles"] is None
    world.clock.ms += 200_000
    won = await ada.do(game, LINE)
    assert await bob.board("freecell") == [(1, "Ada", 52)]
    assert (await bob.ask("leaderboard", order="moves", **CHALLENGE))["entries"][0]["moves"] == won["moves"]
    assert (await bob.ask("duel_start", game=won["game"]))["ranked"]
    assert [one["challenge"] for one in (await ada.ask("profile"))["tallies"]] == ["freecell"]
    assert [one["challenge"] for one in (await ada.ask("home"))["dailies"]][3] == "freecell"


async def test_a_review_finds_the_move_that_lost(ada):
    game = await ada.ask("play", rules=RULES, deal={"microsoft": 1})
    game = await ada.do(game, "t4-c1 t4-c2 t4-c3 t4-c4")
    assert (await ada.ask("hint", game=game["game"], seq=4))["move"] is None
    review = await ada.ask("review", game=(await ada.do(game, "resign"))["game"])
    onward = await ada.ask("play", rules=RULES, deal={"game": game["game"], "moves": review["moves"]})
    assert review["blind_agrees"] is False
    assert (review["certain"], (await ada.do(onward, review["instead"]))["status"]) == (True, "won")


async def test_a_race_keeps_its_number_secret_and_its_bot_wins(world, ada, bob):
    code = await world.lobby(ada, bob, rules=RULES, deal={"pysol": "100000000000000000000"})
    await ada.ask("race_add_bot", race=code, strength="hard")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    for player in (ada, bob):
        game = await player.pushed("game", race=code)
        assert "numbered" not in game
        await player.do(game, "resign")

    async def finished():
        await world.advance(seconds=2)
        race = await ada.ask("watch", race=code)
        return race["status"] == "finished" and race

    assert (await eventually(finished))["players"][2]["status"] == "won"
    assert (await bob.ask("watch", game=game["game"]))["numbered"] == "pysol 100000000000000000000"


async def test_quick_match_and_an_event(world, ada, bob):
    _, adas, bobs = await world.match(ada, bob, **CHALLENGE)
    world.clock.ms += 100_000
    await ada.reach(adas, LINE, 20)
    await bob.reach(bobs, LINE, 5)
    await world.advance(seconds=1)
    assert (await ada.ask("home"))["ratings"]["freecell"] >= 1500
    code = await world.event(ada, bob, rules=RULES, rounds=1)
    (game,) = await world.round(ada, code, bob)
    world.clock.ms += 100_000
    await bob.do(game, LINE)
    assert (await after_round(ada, code))["standings"][0]["home"] == 52


def test_every_grade_occurs():
    rules = rules_from(RULES)
    assert {grading.grade(rules, f"grade {number}") for number in range(100)} >= set(range(1, 8))
