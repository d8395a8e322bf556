import asyncio
import json

import pytest

from samedeal.core.games.store import GameStore
from tests.support.client import eventually, request_for
from tests.support.databases import every_row
from tests.support.deals import calculation_layout, easy_klondike, options_of, shortest
from tests.support.keys import everything


async def test_a_guest_gets_a_friendly_name_and_can_change_it(world, redis_server):
    guest = await world.player()
    assert len(guest.name.split()) == 2
    await guest.ask("rename", name=" 李雷 ")
    back = await world.again(guest)
    assert (back.id, back.name) == (guest.id, "李雷")
    assert guest.token.partition(".")[2] not in str(
        [await every_row(world.nodes[0]), everything(redis_server.client)]
    )


async def test_the_first_snapshots(ada):
    game = await ada.play("Family Night ", draw=3)
    assert game["rules"] == {
        "game": "klondike",
        "draw": 3,
        "passes": None,
        "scoring": "standard",
        "timed": False,
        "undo": "free",
    }
    assert (game["seed"], game["piles"]["s"], game["piles"]["t2"]) == (
        "family night",
        ["??"] * 24,
        ["??", "3H"],
    )
    game = await ada.do(game, "S-W")
    assert (game["seq"], game["piles"]["w"], game["can_undo"]) == (1, ["KS", "TH", "QC"], True)
    assert game["legal"][0] == "w-t5"


@pytest.mark.parametrize(
    "deal", [shortest("klondike", draw=3), shortest("calculation")], ids=["klondike", "calc"]
)
async def test_a_whole_game_is_won(ada, deal):
    game = await ada.ask("play", rules=options_of(deal), deal={"layout": deal["layout"]})
    game = await ada.do(game, deal["solution"])
    assert (game["status"], game["legal"], game["result"]["home"]) == ("won", [], 52)
    assert await ada.refused(**request_for(game, "undo")) == "game_over"
    assert not ada.pushes


async def test_a_fresh_seed_is_secret_until_the_game_ends_and_then_deals_the_same(ada):
    game = await ada.ask("play", rules={"game": "klondike"})
    assert "seed" not in game
    assert (
        await ada.refused("play", rules={"game": "klondike"}, deal={"game": game["game"]}) == "game_not_ended"
    )
    ended = await ada.do(game, "resign")
    assert len(bytes.fromhex(ended["seed"])) == 16
    assert (await ada.play(ended["seed"]))["piles"] == game["piles"]
    assert (await ada.ask("play", rules={"game": "klondike"}, deal={"game": game["game"]}))["piles"] == game[
        "piles"
    ]


async def test_a_layout_of_the_other_game_is_refused(ada):
    assert (
        await ada.refused("play", rules={"game": "klondike"}, deal={"layout": calculation_layout()})
        == "layout_of_other_game"
    )


async def test_an_illegal_move_leaves_its_seq_for_a_legal_one(ada):
    game = await ada.do(
        await ada.ask("play", rules={"game": "klondike"}, deal={"layout": easy_klondike()}), "t1-f1"
    )
    assert await ada.refused(**request_for(game, "f1-f2")) == "foundation_to_foundation"
    after = await ada.do(game, "s-w")
    assert (after["seq"], after["score"]) == (2, 10)


async def test_the_checks_run_in_order(ada, bob):
    first = await ada.play()
    ended = await ada.do(first, "s-w resign")
    assert await bob.refused(**request_for(first, "s-w")) == "not_own_game"
    assert await bob.refused("resume", game=first["game"]) == "not_own_game"
    assert (await ada.ask(**request_for(first, "s-w")))["seq"] == 2
    assert await ada.refused(**request_for(first, "t1-t2")) == "stale_seq"
    assert (await ada.pushed("game"))["seq"] == 2
    assert await ada.refused(**request_for(ended, "t1-t2")) == "game_over"
    assert await ada.refused("resume", game="{b1}:nothing") == "no_such_game"


async def test_a_move_whose_answer_was_lost_is_applied_once(world, ada):
    game = await ada.play()
    await ada.socket.send(json.dumps(request_for(game, "s-w")))
    await eventually(lambda: world.nodes[0].services[GameStore].guess(game["game"]).seq)
    ada.socket.transport.abort()
    again = await (await world.again(ada)).ask(**request_for(game, "s-w"))
    assert (again["seq"], again["piles"]["w"]) == (1, ["KS"])


async def test_play_goes_on_on_a_new_socket_while_the_old_one_is_half_open(world, ada):
    game = await ada.play()
    ada.socket.transport.pause_reading()
    assert (await (await world.again(ada)).do(game, "s-w s-w"))["seq"] == 2
    ada.socket.transport.resume_reading()
    await ada.pushed("game", seq=2)


async def test_two_nodes_cannot_fork_a_game(world, ada):
    other_tab = await world.again(ada, await world.add_node())
    game = await ada.play()
    await other_tab.ask("resume", game=game["game"])
    answers = await asyncio.gather(
        ada.send(**request_for(game, "s-w")), other_tab.send(**request_for(game, "resign"))
    )
    assert sorted(answer.get("code", "game") for answer in answers) == ["game", "stale"]


async def test_a_node_with_an_old_cache_refuses_nothing_by_it(world, ada):
    other_tab = await world.again(ada, await world.add_node())
    game = await ada.play()
    await ada.ask("unwatch", game=game["game"])
    assert (await ada.do(await other_tab.do(game, "s-w s-w"), "undo"))["piles"]["w"] == ["KS"]


async def test_requests_sent_without_waiting_are_handled_in_order(ada):
    game = await ada.play()
    answers = await asyncio.gather(
        *(ada.ask("move", game=game["game"], seq=seq, move="s-w") for seq in range(20))
    )
    assert [answer["seq"] for answer in answers] == list(range(1, 21))


async def test_a_time_or_a_score_in_a_message_has_no_effect(world, ada):
    game = await ada.do(await ada.play(), "s-w")
    await world.advance(seconds=7)
    game = await ada.ask(**request_for(game, "s-w"), elapsed_ms=1, score=999, now=0)
    assert (game["elapsed_ms"], game["score"]) == (7000, 0)


async def test_home_lists_what_can_be_gone_on_with(ada):
    going, ended = await ada.do(await ada.play(), "s-w"), await ada.do(await ada.play(), "resign")
    await ada.ask("daily", challenge="calculation")
    home = await ada.ask("home")
    assert [game["game"] for game in home["games"]] == [going["game"]] != [ended["game"]]
    assert [bool(daily["game"]) for daily in home["dailies"]] == [False, False, True, *[False] * 4]


@pytest.mark.parametrize(
    ("rules", "layout", "message"),
    [
        ({"timed": True, "scoring": "vegas"}, {}, "rules: timed goes with standard scoring only"),
        ({}, {"stock": ["AC"] * 24}, "deal.layout: not one whole deck: AC more than once"),
        ({}, {"stock": []}, "deal.layout: not one whole deck: 28 cards"),
        ({}, {"tableau": [["AC"]]}, "deal.layout: tableau needs seven columns, of 1 to 7 cards"),
        (
            {},
            {"stock": [easy_klondike()["stock"][n::2] for n in (0, 1)]},
            "deal.layout: stock needs this many cards: 24",
        ),
        ({}, {"waste": []}, "deal.layout.waste: there is no such option"),
    ],
)
async def test_a_game_says_what_is_wrong_with_its_options_or_its_layout(ada, rules, layout, message):
    error = await ada.send(
        "play", rules={"game": "klondike", **rules}, deal={"layout": easy_klondike() | layout}
    )
    assert (error["code"], error["message"]) == ("bad_message", message)
