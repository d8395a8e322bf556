"""TriPeaks, Pyramid and Spider, everywhere that the other games are."""

import json

import pytest

import samedeal
from samedeal.model.daily import CHALLENGES
from samedeal.solver import plain
from tests.features.test_events import after_round
from tests.support.client import eventually
from tests.support.deals import SEEDS

pytestmark = [
    pytest.mark.usefixtures("compiled_solver"),
    pytest.mark.parametrize("challenge", ["tripeaks", "pyramid", "spider-1"]),
]


def dealt(challenge):
    return {"rules": CHALLENGES[challenge].play, "deal": {"seed": SEEDS[challenge]["seed"]}}


async def test_hints_win_it_and_verify_accepts_it(ada, bob, challenge):
    game = await ada.ask("play", **dealt(challenge))
    while game["status"] == "playing":
        hint = await ada.ask("hint", game=game["game"], seq=game["seq"])
        game = await ada.do(game, " ".join(hint["moves"]))
    assert (game["home"], game["progress"]) == (game["goal"], 100)
    assert 0 < (await ada.ask("par", game=game["game"]))["par"] <= game["moves"]
    assert samedeal.verify(json.dumps(await bob.ask("export", game=game["game"]))).won
    assert (await bob.ask("replay", game=game["game"]))["frames"][-1]["home"] == game["goal"]


async def test_a_review_leads_to_a_win(ada, challenge):
    rules = CHALLENGES[challenge]
    plays = (plain.play(rules, rules.deal_seed(SEEDS[challenge]["seed"]), player) for player in range(99))
    moves = next(play.moves for play in plays if not play.won)
    game = await ada.do(await ada.ask("play", **dealt(challenge)), " ".join([*moves, "resign"]))
    review = await ada.ask("review", game=game["game"])
    onward = await ada.ask("play", rules=rules.play, deal={"game": game["game"], "moves": review["moves"]})
    assert (await ada.do(onward, " ".join(frame["move"] for frame in review["frames"])))["status"] == "won"


async def test_the_daily_has_a_board_points_and_a_challenge(world, ada, bob, eve, challenge):
    goal = CHALLENGES[challenge].goal
    won = await world.daily(ada, goal, seconds=200, challenge=challenge)
    lost = await world.daily(bob, 5, challenge=challenge)
    assert await eve.board(challenge) == [(1, "Ada", goal), (2, "Bob", lost["home"])]
    assert (await eve.ask("watch", game=won["game"]))["piles"] is None
    assert (await eve.ask("duel_start", game=won["game"]))["ranked"]
    assert [row["points"] for row in (await ada.ask("season", period="week"))["entries"]] == [
        100,
        1 + 59 * lost["home"] // goal,
    ]


async def test_a_bot_races_and_a_match_and_a_round_are_decided(world, ada, bob, challenge):
    code = await world.lobby(ada, **dealt(challenge))
    await ada.ask("race_add_bot", race=code, strength="hard")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await ada.do(await ada.pushed("game", race=code), "resign")

    async def finished():
        await world.advance(seconds=2)
        race = await ada.ask("watch", race=code)
        return race["status"] == "finished" and race

    assert (await eventually(finished))["players"][1]["place"] == 1

    line, goal = SEEDS[challenge]["line"], CHALLENGES[challenge].goal
    _, adas, bobs = await world.match(ada, bob, challenge=challenge)
    await world.advance(seconds=100)
    await bob.reach(bobs, line, 5)
    await ada.reach(adas, line, goal)
    await world.advance(seconds=1)
    assert (await ada.ask("home"))["ratings"][challenge] > (await bob.ask("home"))["ratings"][challenge]

    code = await world.event(ada, bob, rules=CHALLENGES[challenge].play, rounds=1)
    (game,) = await world.round(ada, code, bob)
    await world.advance(seconds=100)
    await bob.do(game, line)
    assert (await after_round(ada, code))["standings"][0]["home"] == goal
