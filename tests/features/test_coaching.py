"""Hints, reviews, winnable deals and bots, through real solver processes."""

import asyncio
from functools import partial

import psutil
import pytest

from samedeal.core.solver_pool import BACKGROUND, SolverPool
from samedeal.features.coaching.pars import _name_of_deal
from samedeal.features.coaching.store import CoachingStore
from samedeal.features.coaching.warm_up import WarmUp
from samedeal.features.deals.pool import DealPool
from samedeal.features.deals.supply import DealSupply
from samedeal.features.races.store import RaceStore
from samedeal.games import rules_from
from samedeal.model.daily import CHALLENGES
from samedeal.solver import grading
from samedeal.solver.solving import replay
from samedeal_protocol.errors import Refusal
from tests.support.client import eventually
from tests.support.deals import SEEDS, blocked_klondike, easy_klondike, losing_calculation

KLONDIKE = {"game": "klondike"}
LOST_BY_HINTS = "hints 0"
"""In draw 3 it can be won, but not by following the hints."""
pytestmark = pytest.mark.usefixtures("compiled_solver")


async def test_hints_alone_win_a_game_and_mark_it_for_good(world, ada, bob):
    game = await ada.play(SEEDS["klondike-1"]["seed"])
    other_tab = await world.again(ada, await world.add_node())
    assert "hinted" not in await other_tab.ask("resume", game=game["game"])
    assert await bob.refused("hint", game=game["game"], seq=0) == "not_own_game"
    assert await ada.refused("hint", game=game["game"], seq=1) == "stale_seq"
    reasons = set()
    while game["status"] == "playing":
        hint = await ada.ask("hint", game=game["game"], seq=game["seq"])
        reasons.update(one["reason"] for one in hint["sentences"])
        assert hint["moves"][0] == hint["move"]
        game = await ada.do(game, " ".join(hint["moves"]))
    assert game["moves"] <= 160
    assert {"turns_card", "send_home", "draw_new_card"} <= reasons
    assert (await other_tab.ask("resume", game=game["game"]))["hinted"] is game["hinted"] is True


async def test_a_hint_says_stuck_and_sends_nobody_round_again(ada):
    game = await ada.do(
        await ada.ask("play", rules=KLONDIKE, deal={"layout": blocked_klondike()}), "s-w " * 24
    )
    assert (game["stuck"], (await ada.ask("hint", game=game["game"], seq=24))["move"]) == (True, None)
    assert (await ada.ask("hint", game=game["game"], seq=24))["message"].startswith("This deal cannot be won")
    game = await ada.do(game, "resign")
    review = await ada.ask("review", game=game["game"])
    assert (review["winnable"], review["lost_at"], review["instead"]) == (False, None, None)
    assert (review["reason"], review["par"]) == ("unwinnable", None)


async def test_there_are_no_hints_in_ranked_or_raced_games_and_no_review_until_the_race_is_over(
    world, ada, bob
):
    daily = await ada.ask("daily", challenge="calculation")
    _, racing, _ = await world.race(ada, bob)
    for game in (daily, racing):
        assert await ada.refused("hint", game=game["game"], seq=0) == "hints_in_practice_only"
        assert await ada.refused("review", game=game["game"]) == "game_not_ended"
    await ada.do(racing, "resign")
    assert await ada.refused("review", game=racing["game"]) == "race_not_over"


async def test_a_review_counts_the_moves_not_undone_is_kept_and_can_be_played_on_from(world, ada, bob):
    rules, (seed, good, bad) = {"game": "calculation"}, losing_calculation()
    game = await ada.do(await ada.play(seed, **rules), " ".join(["s-w", "undo", *good, bad, "resign"]))
    assert await bob.refused("review", game=game["game"]) == "not_own_game"
    review = await ada.ask("review", game=game["game"])
    assert (review["winnable"], review["lost_at"], review["lost_by"], review["certain"]) == (
        True,
        len(good) + 1,
        bad,
        True,
    )
    assert (review["seq"], review["frames"][-1]["home"]) == (len(good) + 2, 52)

    node = await world.add_node()
    node.core.solver.run = None
    assert (await (await world.again(ada, node)).ask("review", game=game["game"]))["instead"] == review[
        "instead"
    ]
    onward = await ada.ask("play", rules=rules, deal={"game": game["game"], "moves": review["moves"]})
    assert (await ada.do(onward, review["instead"]))["status"] == "won"
    assert (
        await ada.refused("play", rules=rules, deal={"game": game["game"], "moves": 999})
        == "moves_past_the_end"
    )


async def test_an_open_dailys_review_keeps_the_losing_move_and_the_winning_line_back(world, ada):
    await world.rig("calculation")
    _, good, bad = losing_calculation()
    game = await ada.do(await ada.ask("daily", challenge="calculation"), " ".join([*good, bad, "resign"]))
    review = await ada.ask("review", game=game["game"])
    assert (review["lost_at"], review["instead"], review["frames"]) == (None, None, [])
    par = await ada.ask("par", game=game["game"], line=True)
    assert (review["steps"], par["line"], par["frames"], par["steps"]) == ([], None, [], [])
    assert 96 <= review["par"] == par["par"] < len(SEEDS["calculation"]["line"].split())
    await world.advance(days=1)
    review = await ada.ask("review", game=game["game"])
    assert (review["lost_at"], bool(review["instead"])) == (len(good) + 1, True)
    assert len((await ada.ask("par", game=game["game"], line=True))["line"].split()) == par["par"]


async def test_par_is_one_search_for_a_deal_and_only_for_an_ended_game_of_my_own(world, ada, bob):
    seed, line = SEEDS["klondike-3"].values()
    won, playing = await ada.do(await ada.play(seed, draw=3), line), await bob.play(seed, draw=3)
    assert await bob.refused("par", game=won["game"]) == "not_own_game"
    assert await bob.refused("par", game=playing["game"]) == "game_not_ended"
    review = await ada.ask("review", game=won["game"])
    assert (review["reason"], review["par"] < won["moves"]) == ("won", True)
    world.nodes[0].core.solver.run = None
    par = await bob.ask("par", game=(await bob.do(playing, "resign"))["game"], line=True)
    assert (await bob.do(await bob.play(seed, draw=3), par["line"]))["moves"] == par["par"] == review["par"]


async def test_play_goes_on_from_within_the_winning_line(ada):
    rules, (seed, good, bad) = {"game": "calculation"}, losing_calculation()
    game = await ada.do(await ada.play(seed, **rules), " ".join([*good, bad, "resign"]))
    line = (await ada.ask("review", game=game["game"]))["instead"].split()
    deal = {"game": game["game"], "moves": len(good)}
    onward = await ada.ask("play", rules=rules, deal=deal | {"line": " ".join(line[:5])})
    assert (await ada.do(onward, " ".join(line[5:])))["status"] == "won"
    for then in ("f1-t1", "nonsense", " ".join(line)):
        assert await ada.refused("play", rules=rules, deal=deal | {"line": then}) == "line_not_legal"


async def test_a_hint_that_repeats_the_blamed_move_says_why(ada):
    rules = KLONDIKE | {"draw": 3}
    game = await ada.play(LOST_BY_HINTS, draw=3)
    while (hint := await ada.ask("hint", game=game["game"], seq=game["seq"]))["move"]:
        game = await ada.do(game, " ".join(hint["moves"]))
    review = await ada.ask("review", game=(await ada.do(game, "resign"))["game"])
    onward = await ada.ask("play", rules=rules, deal={"game": game["game"], "moves": review["moves"]})
    hint = await ada.ask("hint", game=onward["game"], seq=onward["seq"])
    assert (hint["move"], hint["sentences"][-1]["reason"]) == (review["lost_by"], "lost_before")


@pytest.mark.parametrize("unordered", [True, False])
async def test_a_move_overtakes_a_slow_hint_only_on_a_socket_that_allows_it(world, unordered):
    player, solver = await (await world.connect()).hello(unordered=unordered), world.nodes[0].core.solver
    game, planned, asked = await player.play(), asyncio.Future(), asyncio.Event()
    solver.run = lambda *_, **__: asked.set() or planned
    hint = asyncio.create_task(player.ask("hint", game=game["game"], seq=0))
    await asked.wait()
    move = asyncio.create_task(player.do(game, "s-w"))
    if unordered:
        await move
    planned.set_result(["s-w"])
    await asyncio.gather(hint, move)
    assert [one["type"] for one in player.received[-2:]] == (
        ["game", "hint"] if unordered else ["hint", "game"]
    )


async def test_a_node_starts_its_solver_before_anyone_asks(world):
    node = await world.add_node(warm_solver=True)
    warm_up = node.services[WarmUp]
    await eventually(lambda: warm_up.is_done, seconds=120)
    assert sum(worker._process is not None for worker in node.core.solver._idle) == 2


async def test_a_winnable_deal_under_any_rules(ada):
    rules = KLONDIKE | {"draw": 3, "passes": 3}
    game = await ada.ask("play", rules=rules, deal={"winnable": True})
    assert (game["winnable"], "seed" in game, "difficulty" in game) == (True, False, False)
    await ada.do(game, "resign")
    assert (await ada.ask("review", game=game["game"]))["winnable"] is True
    harder = await ada.ask("play", rules=rules | {"passes": 1}, deal={"game": game["game"]})
    assert "winnable" not in harder


async def test_dailies_are_made_ahead_once_and_are_gentlest_on_monday(world):
    world.clock.set("2027-01-03T12:00:00Z")
    deals, made = world.nodes[0].services[DealSupply], []
    dailies = [world.nodes[0].clock.daily(name, days) for days in range(2) for name in CHALLENGES]
    for daily in dailies:
        if daily.challenge != "freecell":  # That one the nodes must find for themselves.
            await deals.daily_seeds.fix(daily, str(daily), None)
    await asyncio.gather(*(world.add_node(days_ahead=1, pool_size=0) for _ in range(2)))
    for daily in dailies:
        await eventually(partial(_has_seed, deals, daily), seconds=120)

    ada = await world.player()
    world.clock.ms += 3 * 86_400_000
    for date in ("2027-01-03", "2027-01-04"):
        board = await ada.ask("leaderboard", challenge="freecell", date=date)
        assert grading.grade(CHALLENGES["freecell"], board["seed"]) == board["difficulty"]
        made.append(board["difficulty"])
    assert made == [5, 1]


async def test_the_pool_fills_with_every_grade(world, monkeypatch):
    monkeypatch.setattr("samedeal.features.deals.supply.CHALLENGES", {"freecell": CHALLENGES["freecell"]})
    pool = (await world.add_node(days_ahead=1, pool_size=1)).services[DealSupply].pool

    async def is_full():
        return set((await pool.sizes("freecell")).values()) == {1}

    await eventually(is_full, seconds=120)
    assert grading.grade(CHALLENGES["freecell"], await pool.take("freecell", 3)) == 3


async def _has_seed(deals, daily):
    return (await deals.daily_seeds.get(daily))[0]


async def test_a_daily_that_is_not_ready_is_made_once_and_checked(world, ada, bob):
    del world.nodes[0].services[DealSupply]._make
    assert [today["ready"] for today in (await ada.ask("home"))["dailies"]] == [False] * 7
    assert (await ada.ask("leaderboard", challenge="freecell", wait_for_deal=False))["seed_sha256"] is None
    adas, bobs = await asyncio.gather(*(player.ask("daily", challenge="freecell") for player in (ada, bob)))
    assert adas["piles"] == bobs["piles"]
    await world.advance(days=2)
    seed = (await ada.ask("leaderboard", challenge="freecell", date=adas["date"]))["seed"]
    assert grading.grade(CHALLENGES["freecell"], seed) == adas["difficulty"] > 0


async def test_nobody_s_clock_starts_after_they_gave_up_waiting_for_the_deal(world, ada):
    supply, is_found = world.nodes[0].services[DealSupply], asyncio.Event()
    make = supply._make

    async def slowly(daily):
        await is_found.wait()
        await make(daily)

    supply._make = slowly
    await ada.socket.send('{"type": "daily", "challenge": "freecell"}')
    await eventually(lambda: supply._being_made)
    await ada.close()
    is_found.set()
    await eventually(lambda: not world.nodes[0].core.health.sockets)
    assert (await (await world.again(ada)).ask("home"))["dailies"][-1]["game"] is None


async def test_the_pool_serves_by_difficulty(world, ada, bob):
    for grade in (1, 4, 6):
        await world.nodes[0].services[DealPool].add("klondike-1", grade, f"seed {grade}")
    assert (await ada.ask("play", rules=KLONDIKE, deal={"difficulty": 5}))["difficulty"] in (4, 6)
    race = await bob.ask("race_create", rules=KLONDIKE | {"scoring": "vegas"}, deal={"difficulty": 1})
    assert (race["winnable"], race["difficulty"], race["chosen_deal"]) == (True, 1, False)


async def test_a_bot_is_labelled_plays_at_a_human_pace_and_outlives_its_node(world, ada, bob):
    code = await world.lobby(ada, bob, deal={"layout": easy_klondike()})
    assert await bob.refused("race_add_bot", race=code, strength="easy") == "host_only"
    bot = (await ada.ask("race_add_bot", race=code, strength="Medium"))["players"][2]
    assert (bot["name"], bot["bot"]) == ("Medium bot", "medium")
    await ada.ask("race_start", race=code)

    async def one_turn():
        await world.advance(seconds=6)
        await eventually(lambda: not any(node.core.scheduler.slow_tasks for node in world.nodes))
        return (await world.nodes[0].services[RaceStore].get(code)).progress[bot["id"]]

    await one_turn()
    assert (await one_turn()).moves in (1, 2)
    await world.stop_node(world.nodes[0])
    await world.add_node()
    while (progress := await one_turn()).status == "playing":
        pass
    assert (progress.status, progress.result.elapsed_ms > 60_000) == ("won", True)

    ada = await world.again(ada)
    await ada.ask("race_end", race=code)
    lobby = await ada.ask("race_rematch", race=code)
    assert ([player["bot"] for player in lobby["players"]], lobby["host"]) == (["medium", None], ada.id)
    daily_race = await world.lobby(ada, challenge="calculation")
    assert (
        await ada.refused("race_add_bot", race=daily_race, strength="easy") == "bots_in_friendly_lobby_only"
    )


async def test_the_queue_is_fair_and_bounded_and_a_dead_worker_is_replaced():
    pool, done = SolverPool(workers=1, queue_size=5), []

    def submit(player):
        job = pool.run(player, "is_winnable", rules_from(KLONDIKE), SEEDS["klondike-1"]["seed"])
        job.add_done_callback(lambda _: done.append(player))
        return job

    jobs = [submit(player) for player in ("ada", BACKGROUND, "ada", "ada", "bob")]
    with pytest.raises(Refusal, match="busy"):
        submit("ada")
    jobs += [submit("eve"), submit("dan")]
    with pytest.raises(Refusal, match="busy"):
        submit("fay")
    assert await asyncio.gather(*jobs) == [True] * 7
    assert done == ["ada", "ada", "bob", "eve", "dan", "ada", BACKGROUND]
    psutil.Process(pool._idle[-1]._process.pid).kill()
    assert await submit("ada") is True
    await pool.close()


@pytest.mark.usefixtures("compiled_solver")
async def test_whoever_waits_to_play_goes_before_reviews():
    pool, rules, done = SolverPool(workers=1, queue_size=50), rules_from(KLONDIKE), []
    start = rules.deal_seed("family night")
    reviews = [pool.run(f"p{number}", "review", rules, start, [], []) for number in range(50)]
    for review in reviews:
        review.add_done_callback(done.append)
    assert await pool.run("p49", "is_winnable", rules, SEEDS["klondike-1"]["seed"])
    assert len(done) < 25
    await pool.close()


@pytest.mark.usefixtures("compiled_solver")
async def test_a_hint_says_when_the_deal_itself_cannot_be_won(ada):
    game = await ada.ask("play", rules={"game": "freecell"}, deal={"microsoft": 11982})
    hint = await ada.ask("hint", game=game["game"], seq=0)
    assert (hint["move"], hint["message"]) == (None, "This deal cannot be won, however it is played.")


@pytest.mark.usefixtures("compiled_solver")
async def test_the_shortest_win_is_never_longer_than_the_reviews_line(world, ada):
    game = await ada.do(await ada.play(SEEDS["klondike-1"]["seed"]), "s-w resign")
    rules, coaching = rules_from(KLONDIKE), world.nodes[0].services[CoachingStore]
    detour = (["s-w"] * 24 + ["w-s"]) * 4 + SEEDS["klondike-1"]["line"].split()
    stored = await world.nodes[0].core.games.get(game["game"])
    await coaching.keep_shortest_win(_name_of_deal(stored.header), detour)
    review = await ada.ask("review", game=game["game"])
    par = await ada.ask("par", game=game["game"], line=True)
    assert review["par"] == par["par"] == len(par["frames"]) == review["moves"] + len(review["frames"])
    assert rules.is_won(replay(rules, stored.header.deal.position(rules), par["line"].split())[-1])
