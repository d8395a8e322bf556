"""Pausing, and the cards that may go home by themselves."""

import json

from samedeal.app.verifying import verify_file
from samedeal.games import rules_from
from tests.support.client import request_for
from tests.support.deals import SEEDS, easy_klondike, position


async def test_a_pause_stops_the_clock_until_the_next_event_and_verify_agrees(world, ada, tmp_path):
    first, *rest = SEEDS["klondike-1"]["line"].split()
    game = await ada.do(await ada.play(SEEDS["klondike-1"]["seed"]), first)
    await world.advance(seconds=10)
    paused = await ada.do(game, "pause")
    assert (paused["seq"], paused["paused"], paused["moves"]) == (2, True, 1)
    await world.advance(hours=1)
    assert (await ada.do(game, "pause"))["seq"] == 2, "a resent pause is not a second one"
    assert (await (await world.again(ada, await world.add_node())).ask("resume", game=game["game"]))[
        "elapsed_ms"
    ] == 10_000
    game = await ada.do(paused, rest[0])
    assert "paused" not in game
    await world.advance(seconds=30)
    won = await ada.do(game, " ".join(rest[1:]))
    assert won["result"] == {"home": 52, "elapsed_ms": 40_000}
    (tmp_path / "game").write_text(json.dumps(await ada.ask("export", game=game["game"])))
    assert verify_file(tmp_path / "game")[0]


async def test_only_practice_against_no_ghost_can_be_paused(world, ada, bob):
    ghost = await bob.do(await bob.play(), "s-w resign")
    daily, duel = (
        await ada.ask("daily", challenge="calculation"),
        await ada.ask("duel_start", game=ghost["game"]),
    )
    for game in (daily, duel, (await world.race(ada))[1]):
        refusal = await ada.send(**request_for(game, "pause"))
        assert (refusal["code"], refusal["reason"]) == ("not_allowed", "pause_in_practice_only")


def test_a_card_is_safe_only_when_nothing_could_still_be_built_on_it():
    def safe(draw=1, **piles):
        rules, table = rules_from({"game": "klondike", "draw": draw}), position(**piles)
        return rules.safe(table, rules.legal(table))

    assert safe(f1="AC", t1="2C", t2="AH") == ["t1-f1", "t2-f3"]
    assert safe(f1="AC 2C", f2="AD 2D", f3="AH", t1="3C") == []
    assert safe(f1="AC 2C", f2="AD 2D", f3="AH 2H", t1="3C") == ["t1-f1"]
    assert (safe(w="AC"), safe(draw=3, w="AC")) == (["w-f1"], [])


async def test_safe_cards_never_trip_the_pace_check(world, ada, bob):
    game = await ada.ask("play", rules={"game": "klondike", "draw": 3}, deal={"layout": easy_klondike()})
    while game.get("safe"):
        game = await ada.do(game, game["safe"][0])
    await ada.do(game, "resign")
    assert game["home"] == 28
    assert not (await bob.ask("duel", game=game["game"]))["ghost"]["too_fast"]
