"""Progress, and what is told of a race afterwards."""

import io
import random

import httpx
import pytest
from PIL import Image

from samedeal.model.daily import CHALLENGES
from samedeal.solver.blind import as_seen
from tests.support.deals import SEEDS, blocked_klondike, losing_calculation, new_game


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_progress_runs_from_0_to_100_and_ignores_unseen_cards(challenge):
    rules, chance = CHALLENGES[challenge], random.Random(1)
    game = new_game(seed=SEEDS[challenge]["seed"], **rules.options)
    assert game.progress == 0
    for move in SEEDS[challenge]["line"].split():
        assert 0 <= game.progress < 100
        shuffled = as_seen(game.position, game.unseen) if chance.random() < 0.3 else game.position
        assert rules.progress(shuffled, game.work_at_deal) == game.progress
        game = game.after(move, 0)
    assert game.progress == 100


async def test_a_racer_shows_progress_and_being_stuck(world, ada, bob):
    code, adas, _ = await world.race(ada, bob)
    adas = await ada.do(adas, " ".join(SEEDS["klondike-1"]["line"].split()[:50]))
    first, second = (await bob.ask("watch", race=code))["players"]
    assert first["progress"] == adas["progress"] > 100 * adas["home"] / 52
    assert (second["progress"], second["face_down"]) == (0, 21)
    code, adas, _ = await world.race(ada, bob, deal={"layout": blocked_klondike()})
    await ada.do(adas, "s-w " * 24)
    assert [racer.get("stuck") for racer in (await bob.ask("watch", race=code))["players"]] == [True, None]


async def test_a_story_has_each_course_and_the_losing_move(world, ada, bob):
    seed, moves, blunder = losing_calculation()
    code, adas, bobs = await world.race(ada, bob, rules={"game": "calculation"}, deal={"seed": seed})
    assert await ada.refused("race_story", race=code) == "race_not_over"
    world.clock.ms += 90_000
    await bob.do(bobs, " ".join([*moves, blunder, "resign"]))
    await ada.do(adas, SEEDS["calculation"]["line"])
    await bob.ask("account", unlisted=True)
    watcher = await world.player()
    while (story := await watcher.ask("race_story", race=code))["pending"]:
        pass
    winner, loser = story["players"]
    assert (winner["points"][0], winner["points"][-1], winner["lost_at"]) == ([0, 0], [90_000, 100], None)
    assert (loser["id"], loser["lost_at"], loser["lost_ms"]) == ("private-2", len(moves) + 1, 90_000)


async def test_no_losing_move_is_told_while_the_daily_is_open(world, ada, bob):
    _, moves, blunder = losing_calculation()
    await world.rig("calculation")
    code, adas, bobs = await world.race(ada, bob, challenge="calculation")
    world.clock.ms += 90_000
    await bob.do(bobs, " ".join([*moves, blunder, "resign"]))
    await ada.do(adas, "resign")
    story = await bob.ask("race_story", race=code)
    assert ([one["lost_at"] for one in story["players"]], story["pending"]) == ([None, None], False)
    await world.advance(days=1)
    while (story := await bob.ask("race_story", race=code))["pending"]:
        pass
    assert story["players"][1]["lost_at"] == len(moves) + 1


async def test_a_finished_races_link_unfurls_to_its_podium(world, ada, bob):
    await bob.ask("rename", name="山田 <b>")
    code, adas, bobs = await world.race(ada, bob)
    async with httpx.AsyncClient(base_url=world.nodes[0].url) as http:
        assert (await http.get(f"/race/{code}/podium.png")).status_code == 404
        assert "share.png" in (await http.get(f"/race/{code}")).text
        await ada.reach(adas, SEEDS["klondike-1"]["line"], 5)
        await bob.do(bobs, "resign")
        page, picture = (await http.get(f"/race/{code}")).text, await http.get(f"/race/{code}/podium.png")
        assert f"/race/{code}/podium.png" in page
        assert "1. Ada (5/52) · 2. 山田 &lt;b&gt; (0/52)" in page
        assert Image.open(io.BytesIO(picture.content)).size == (1200, 630)
        await ada.ask("account", unlisted=True)
        assert "Ada" not in (await http.get(f"/race/{code}")).text
    await bob.ask("delete_account", player=bob.id)
    assert (await ada.ask("watch", race=code))["players"][1]["game"] is None


async def test_an_event_cancelled_before_any_score_ranks_nobody(world, ada, bob):
    code = await world.event(ada, ada, bob)
    await world.round(ada, code, ada, bob)
    assert [row["rank"] for row in (await ada.ask("event_cancel", event=code))["standings"]] == [None, None]


async def test_an_event_is_not_handed_to_someone_who_has_left(world, ada, bob):
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    code = await world.event(ada, ada, bob, club=club)
    for player, game in zip((ada, bob), await world.round(ada, code, ada, bob), strict=True):
        await player.do(game, "s-w resign")
    await bob.ask("event_leave", event=code)
    assert await ada.refused("event_hand_over", event=code, player=bob.id) == "player_not_entered"
