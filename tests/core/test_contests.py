"""Every contest is asked every question, about a real game of its own."""

from dataclasses import fields
from typing import get_args

import pytest

from samedeal.core.games.contests import Contest
from samedeal.features.moderation.service import Moderation
from samedeal.features.puzzles.store import PuzzleStore
from samedeal.model.daily import CHALLENGES
from samedeal.model.fingerprint import fingerprint_of
from samedeal.model.terms import Terms
from samedeal.rules.tasks import Task
from samedeal.solver.verdict import FoundPuzzle
from samedeal_protocol.fields import GameKind
from tests.support.deals import SEEDS

RULES = {"game": "klondike", "draw": 3}
LINE = SEEDS["klondike-3"]["line"]


async def practice(world, ada, bob):
    return await ada.ask("play", rules=RULES, deal={"winnable": True})


async def daily(world, ada, bob):
    await world.rig("klondike-3")
    return await ada.ask("daily", challenge="klondike-3")


async def race(world, ada, bob):
    return (await world.race(ada, bob, rules=RULES, deal={"winnable": True}, open_table=False))[1]


async def daily_race(world, ada, bob):
    await world.rig("klondike-3")
    return (await world.race(ada, bob, challenge="klondike-3"))[1]


async def event(world, ada, bob):
    return (await world.round(ada, await world.event(ada, ada, bob, time_limit_s=600), ada, bob))[0]


async def duel(world, ada, bob):
    ghost = await bob.do(await practice(world, bob, ada), "s-w resign")
    return await ada.ask("duel_start", game=ghost["game"])


async def match(world, ada, bob):
    return await ada.ask("match_play", challenge="klondike-3")


async def puzzle(world, ada, bob):
    """Its task is to turn two cards, which the known win begins with."""
    start = CHALLENGES["klondike-3"].deal_seed(SEEDS["klondike-3"]["seed"])
    found = FoundPuzzle(start, Task(2 - sum(start.down), 9, 0), [], 15, False)
    await world.nodes[0].services[PuzzleStore].add("p", "klondike-3", found, None, 0)
    return await ada.ask("puzzle", challenge="klondike-3")


CONTESTS = (practice, daily, race, daily_race, event, duel, match, puzzle)
NO_HINT, NO_PAUSE, OK = "hints_in_practice_only", "pause_in_practice_only", None
# ruff: noqa: E501
# fmt: off
ANSWERS = {
    # Who may see it?
    "a stranger sees its cards":   (True, False, False, False, False, True, False, False),
    "it is in the live list":      (True, True, True, True, False, True, False, False),
    "its deal is ranked":          (False, True, True, True, True, False, True, False),
    "it locks its deal":           (False, False, False, False, False, True, False, False),
    "others follow its progress":  (False, False, True, True, True, False, False, False),
    # May it be helped, or dealt again?
    "a hint":                      (OK, NO_HINT, NO_HINT, NO_HINT, NO_HINT, "no_hints_in_duel", NO_HINT, NO_HINT),
    "a pause":                     (OK, NO_PAUSE, NO_PAUSE, NO_PAUSE, NO_PAUSE, NO_PAUSE, NO_PAUSE, NO_PAUSE),
    "its deal again":              (OK, OK, "race_not_over", "race_not_over", "round_not_over", OK, "deal_still_ranked", "not_for_puzzles"),
    # What does an outage do to it?
    "its clock stands":            (True, True, True, True, True, True, True, True),
    "its deadline is put off":     (None, False, True, False, True, None, True, True),
    # Does it count, and what follows when it ends?
    "its row of a profile":        ("practice", "daily", "race", "daily", None, "practice", None, None),
    "it can be reported":          (False, True, True, True, True, False, True, False),
    "a quick win is held at once": (False, True, False, True, False, False, False, False),
}
# fmt: on


async def begun(world, begin, ada, bob):
    await world.stock()
    game = await ada.do(await begin(world, ada, bob), LINE.split()[0])
    return game, await world.nodes[0].core.games.get(game["game"])


async def reason(player, request, **fields):
    answer = await player.send(request, **fields)
    return answer["reason"] if answer["type"] == "error" else OK


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize("begin", CONTESTS)
async def test_each_contest_answers_every_question(world, ada, bob, begin):
    game, stored = await begun(world, begin, ada, bob)
    header, stranger, game_id = stored.header, await world.player(), game["game"]
    contest = world.nodes[0].core.contests.of(header)
    found = {
        "a stranger sees its cards": (await stranger.ask("watch", game=game_id))["piles"] is not None,
        "it is in the live list": game_id in [one["game"] for one in (await stranger.ask("live"))["games"]],
        "its deal is ranked": await contest.is_ranking_on(fingerprint_of(header.rules, header.deal)),
        "it locks its deal": contest.locks_deal(header),
        "others follow its progress": contest.scoreboard(stored) is not None,
        "a hint": await reason(ada, "hint", game=game_id, seq=1),
    }

    await world.outage(seconds=90)
    ada, bob = await world.again(ada), await world.again(bob)
    core = world.nodes[0].core
    found["its clock stands"] = (await ada.ask("resume", game=game_id))["elapsed_ms"] == game["elapsed_ms"]
    after = await core.games.get(game_id)
    found["its deadline is put off"] = header.deadline and not core.games._missed_deadline(
        after, header.deadline
    )

    found["a pause"] = await reason(ada, "pause", game=game_id, seq=1)
    game = await ada.ask("resume", game=game_id)
    assert (await ada.do(game, LINE.split()[1] if begin is puzzle else LINE.partition(" ")[2]))[
        "status"
    ] == "won"
    found["its deal again"] = await reason(ada, "play", rules=RULES, deal={"game": game_id})
    recent = (await ada.ask("profile"))["recent"]
    found["its row of a profile"] = next((one["mode"] for one in recent if one["game"] == game_id), None)
    moderation = world.nodes[0].services[Moderation]
    found["it can be reported"] = await moderation.rulings.flag_on(game_id) is not None
    found["a quick win is held at once"] = game_id in [flag.game for flag in await moderation.flags()]

    assert found == {question: answers[CONTESTS.index(begin)] for question, answers in ANSWERS.items()}


async def test_the_table_has_a_column_for_every_contest(world):
    contests = list(world.nodes[0].core.contests)
    assert len(contests) == len(CONTESTS) == len({type(contest) for contest in contests})
    assert {contest.terms.kind for contest in contests} == set(get_args(GameKind))
    assert all(len(answers) == len(CONTESTS) for answers in ANSWERS.values())


def test_a_contest_that_leaves_a_question_open_cannot_be_made():
    class Forgetful(Contest):
        pass

    with pytest.raises(TypeError, match=r"audience.*is_ranking_on"):
        Forgetful()
    with pytest.raises(TypeError, match=f"{len(fields(Terms)) - 1} required"):
        Terms(kind="practice")
