"""A win that follows an earlier line is held, and a moderator is shown why."""

import random
import re
from functools import cache, reduce

import pytest

import samedeal
from bench import simulated
from samedeal.features.moderation.networks import KEPT_MS
from samedeal.model.daily import CHALLENGES
from samedeal.rules.position import MOVE, PARTS, T1
from samedeal.solver import blind
from tests.support.databases import every_row
from tests.support.deals import SEEDS, layout_of_seed
from tests.support.keys import everything

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]

FREECELL, RULES = {"challenge": "freecell"}, CHALLENGES["freecell"]
START = RULES.deal_seed(SEEDS["freecell"]["seed"])


@pytest.fixture(autouse=True)
async def checked(world):
    world.nodes[0].features.copies.check.places = 3
    await world.rig("freecell")


@cache
def own_win(seed):
    """The win of a simulated player who has seen no other."""
    for tried in range(1000 * seed, 1000 * (seed + 1)):
        line = simulated.play(RULES, START, simulated.Style("hard"), tried)
        if len(line) < 160 and RULES.is_won(reduce(RULES.after, line, START)):
            return line
    raise AssertionError


def disguised(line):
    return simulated.disguised(RULES, START, line, random.Random(1))


def with_other_cells(line):
    return [re.sub(r"c(\d)", lambda cell: f"c{5 - int(cell[1])}", move) for move in line]


async def win(world, player, line, seconds):
    game = await player.ask("daily", **FREECELL)
    world.clock.ms += 1000 * seconds
    for number, move in enumerate(line):
        slip = f"{game['legal'][-1]} undo " if number % 15 == 3 and game["home"] < 40 else ""
        game = await player.do(game, slip + move)
    return game


async def off_board(player):
    return (await player.ask("leaderboard", **FREECELL))["off_board"]


async def moderator(world):
    mod = await world.player("Mod")
    await world.nodes[0].features.moderation.service.set_moderator(mod.id, True)
    return mod


async def test_a_disguised_copy_is_held_until_it_is_approved_and_an_own_win_is_not(world, ada, bob, eve):
    await win(world, ada, own_win(1), 300)
    copy = await win(world, bob, disguised(own_win(1)), 60)
    await win(world, eve, own_win(2), 50)
    assert [await off_board(player) for player in (ada, bob, eve)] == [None, "copied", None]
    assert [name for _, name, _ in await ada.board("freecell")] == ["Eve", "Ada"]
    assert (await ada.ask("profile", player=bob.id))["streak"] == 0
    await world.nodes[0].features.moderation.service.approve(copy["game"])
    assert [name for _, name, _ in await ada.board("freecell")] == ["Eve", "Bob", "Ada"]


async def test_a_third_account_is_held_although_the_second_was_too_slow_to_be(world, ada, bob, eve):
    for player, seconds in ((ada, 300), (bob, 400), (eve, 60)):
        await win(world, player, own_win(1), seconds)
    assert [await off_board(player) for player in (ada, bob, eve)] == [None, None, "copied"]


async def test_a_source_far_down_the_board_is_found_and_a_copy_down_there_is_not_judged(world, ada, bob, eve):
    lines = sorted(map(own_win, range(1, 14)), key=len)
    await win(world, ada, lines.pop(), 900)
    for number, line in enumerate(lines):
        await win(world, await world.player(), line, 100 + number)
    source = max(map(own_win, range(1, 14)), key=len)
    await win(world, bob, disguised(source), 60)
    await win(world, eve, source, 800)
    assert [await off_board(player) for player in (bob, eve)] == ["copied", None]


@pytest.mark.parametrize("is_ended", [True, False])
async def test_a_line_that_was_found_in_a_disguised_paste_is_held(world, ada, bob, is_ended):
    layout, order = layout_of_seed("freecell", suits="SHDC"), (3, 0, 2, 1, 7, 6, 4, 5)
    layout["tableau"] = [layout["tableau"][column] for column in order]
    piles = {T1 + old: T1 + new for new, old in enumerate(order)} | {2: 5, 3: 4, 4: 3, 5: 2}
    parts = map(PARTS.get, own_win(1))
    moves = [
        MOVE[piles.get(source, source)][piles.get(target, target)][count] for source, target, count in parts
    ]
    scouting = await ada.ask("play", rules={"game": "freecell"}, deal={"layout": layout})
    await ada.do(scouting, " ".join(moves if is_ended else moves[:-1]))
    await win(world, bob, own_win(1), 60)
    assert await off_board(bob) == "copied"


async def test_someone_who_is_copied_while_they_play_is_not_held(world, ada, bob):
    line = own_win(1)
    follower = await bob.ask("play", rules={"game": "freecell"}, deal={"layout": layout_of_seed("freecell")})
    leader = await ada.ask("daily", **FREECELL)
    for move in line[:-1]:
        leader = await ada.do(leader, move)
        world.clock.ms += 500
        follower = await bob.do(follower, move)
    await ada.do(leader, line[-1])
    assert await off_board(ada) is None


@pytest.mark.parametrize("kind", ["solver", "hints"])
async def test_the_sites_own_line_is_held_on_an_empty_board(world, ada, kind):
    solved = samedeal.solve(samedeal.deal("freecell", seed=SEEDS["freecell"]["seed"])).moves
    line = list(solved) if kind == "solver" else blind.whole_line(RULES, START, "hard", 0, True)
    game = await win(world, ada, with_other_cells(line), 60)
    assert await off_board(ada) == "copied"
    source = (await (await moderator(world)).ask("admin_case", game=game["game"]))["source"]
    assert source["kind"] in ("solver", "hints")


async def test_independent_runs_of_the_blind_player_are_not_held(world):
    challenge = "klondike-1"
    await world.rig(challenge)
    rules = CHALLENGES[challenge]
    start, outcomes = rules.deal_seed(SEEDS[challenge]["seed"]), []
    for seed in range(100, 106):
        player, line = await world.player(), blind.whole_line(rules, start, "medium", seed, True)
        game = await player.ask("daily", challenge=challenge)
        world.clock.ms += 1000 * (300 - seed)
        if (await player.do(game, " ".join(line)))["status"] == "won":
            outcomes.append((await player.ask("leaderboard", challenge=challenge))["off_board"])
    assert len(outcomes) > 1
    assert set(outcomes) == {None}


async def test_no_rate_limits_lifts_the_check(world, ada):
    await win(world, ada, own_win(1), 300)
    bob = await world.player("Bob", await world.add_node(no_rate_limits=True, places_checked_for_copies=10))
    await win(world, bob, own_win(1), 60)
    assert await off_board(bob) is None


async def test_the_moderator_sees_the_evidence_and_the_cards_once_they_cannot_use_them(world, ada, bob):
    await world.daily(bob, 3)
    await win(world, ada, own_win(1), 300)
    copy = {"game": (await win(world, bob, own_win(1), 60))["game"]}
    mod = await moderator(world)
    await world.advance(seconds=2)
    assert [flag["held"] for flag in (await mod.ask("admin"))["flags"]] == ["copied"]
    assert await ada.refused("admin_case", **copy) == "moderators_only"

    case = await mod.ask("admin_case", **copy)
    source = case["source"]
    assert (source["kind"], source["player"]["name"], source["shared_percent"]) == ("attempt", "Ada", 100)
    assert (case["frames"], source["frames"], case["game"]["piles"]) == ([], [], None)
    assert case["waits_ms"][:2] == [60_000, 0]
    assert [past["result"]["home"] for past in case["past"]] == [3]
    assert [(one["player"]["name"], one["earlier_ms"]) for one in case["neighbours"]] == [("Ada", 300_000)]

    await mod.do(await mod.ask("daily", **FREECELL), "resign")
    case = await mod.ask("admin_case", **copy)
    assert [frame["piles"] for frame in case["frames"]] == [
        frame["piles"] for frame in case["source"]["frames"]
    ]
    assert len(case["frames"]) == len(own_win(1)) + 1

    await ada.ask("delete_account", player=ada.id)
    case = await mod.ask("admin_case", **copy)
    assert (case["flag"]["held"], case["source"], case["neighbours"]) == ("copied", None, [])


async def test_an_address_is_kept_only_as_a_hash_and_only_for_days(world, redis_server):
    node = await world.add_node(trusted_proxies=["127.0.0.1"])
    visitor = await world.connect(node, additional_headers={"X-Forwarded-For": "203.0.113.77"})
    await visitor.do(await (await visitor.hello()).play(), "s-w")
    await world.advance(seconds=2)

    async def networks():
        return [row for row in await every_row(node) if row.startswith("networks")]

    assert len(await networks()) == 1
    assert "203.0.113" not in str(await every_row(node))
    assert "203.0.113" not in str(
        {k: v for k, v in everything(redis_server.client).items() if ":count:" not in k}
    )
    await visitor.close()
    await world.advance(milliseconds=KEPT_MS)
    assert await networks() == []


async def test_the_marks_of_a_closed_daily_are_deleted(world, ada):
    async def marks():
        return [row for row in await every_row(world.nodes[0]) if row.startswith("line_marks")]

    await win(world, ada, own_win(1), 300)
    await world.advance(days=1)
    assert await marks()
    await world.advance(days=1)
    assert not await marks()
