from collections import Counter

import pytest

from samedeal.features.insights import summary
from samedeal.features.insights.service import Insights
from samedeal.features.insights.store import Finding
from samedeal.model.daily import CHALLENGES
from samedeal.model.header import Deal, Header
from samedeal.solver import plain

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]
TRIPEAKS = {"challenge": "tripeaks"}


async def play_plainly(world, player, count):
    rules, games = CHALLENGES["tripeaks"], []
    for number in range(count):
        game = await player.ask("play", rules=rules.play, deal={"seed": f"insight {number}"})
        game = await player.do(
            game, " ".join(plain.play(rules, rules.deal_seed(f"insight {number}"), 1).moves)
        )
        games.append(game if game["status"] == "won" else await player.do(game, "resign"))
        world.clock.ms += 1000
    return games


async def worked_out(world, player):
    await player.ask("insights", **TRIPEAKS)
    await world.nodes[0].services[Insights].work()
    return await player.ask("insights", **TRIPEAKS)


async def test_losses_are_sorted_as_their_reviews_say_and_lead_to_their_positions(world, ada, bob):
    games = await play_plainly(world, ada, 24)
    lost = [game for game in games if game["status"] == "lost"]
    await world.nodes[0].services[Insights].work()
    first = await ada.ask("insights", **TRIPEAKS)
    assert (first["games"], first["won"], first["losses"]["pending"]) == (24, 24 - len(lost), len(lost))

    insights = await worked_out(world, ada)
    reviews = {game["game"]: await ada.ask("review", game=game["game"]) for game in lost}
    kinds = Counter(
        "unwinnable" if not one["winnable"] else "unlucky" if one["blind_agrees"] else "avoidable"
        for one in reviews.values()
    )
    assert (Counter(insights["losses"]), insights["is_working"]) == (kinds, False)
    assert insights["mistake"]["message"].startswith("You most often")
    for position in insights["mistake"]["positions"]:
        assert reviews[position["game"]]["lost_at"] == position["move"]
    computer = insights["computer"]
    assert (computer["deals"], computer["mine"] < computer["computers"], bool(computer["trend"])) == (
        24,
        True,
        True,
    )
    assert (await bob.ask("insights", **TRIPEAKS))["games"] == 0


async def test_a_few_games_are_too_few_to_tell(world, ada):
    await play_plainly(world, ada, 2)
    insights = await worked_out(world, ada)
    assert (insights["mistake"], insights["computer"]["trend"]) == (None, None)


async def test_a_game_with_a_hint_is_not_compared_with_the_computers(world, ada):
    await play_plainly(world, ada, 2)
    game = await ada.ask("play", rules={"game": "tripeaks"}, deal={"seed": "helped"})
    await ada.ask("hint", game=game["game"], seq=0)
    await ada.do(game, "s-w resign")
    insights = await worked_out(world, ada)
    assert (insights["games"], insights["computer"]["deals"]) == (3, 2)


async def test_a_deal_that_is_still_ranked_waits(world, ada):
    await world.daily(ada, 5, **TRIPEAKS)
    insights = await worked_out(world, ada)
    assert (insights["losses"]["pending"], insights["ranked"], insights["computer"]["deals"]) == (1, 1, 0)
    assert not insights["is_working"]
    await world.advance(days=1)
    insights = await worked_out(world, ada)
    assert (insights["losses"]["pending"], insights["computer"]["deals"]) == (0, 1)


async def test_it_goes_back_to_the_fiftieth_loss(ada):
    for _ in range(52):
        await ada.do(await ada.ask("play", rules={"game": "tripeaks"}), "s-w resign")
    assert (await ada.ask("insights", **TRIPEAKS))["losses"]["pending"] == 50


@pytest.mark.parametrize(("newer", "older", "trend"), [(7, 3, "gaining"), (3, 7, "falling"), (5, 4, "level")])
def test_the_trend(newer, older, trend):
    wins = [number < newer for number in range(10)] + [number < older for number in range(10)]
    header = Header("game", "ada", CHALLENGES["tripeaks"], Deal("seed"), 0)
    games = [summary.Played(header, won, Finding(True), False) for won in wins]
    assert summary.comparison(games)["trend"] == trend


async def test_a_deal_that_is_played_again_counts_once(world, ada):
    for _ in range(3):
        await play_plainly(world, ada, 2)
    insights = await worked_out(world, ada)
    assert (insights["games"], insights["computer"]["deals"], insights["mistake"]) == (2, 2, None)


async def test_running_out_of_time_is_not_held_against_a_player(world, ada, bob):
    _, game, _ = await world.race(ada, bob, time_limit_s=10)
    await ada.do(game, "s-w")
    await world.advance(minutes=1)
    await ada.pushed("game", status="lost")
    await world.advance(days=1)
    await ada.ask("insights", challenge="klondike-1")
    await world.nodes[0].services[Insights].work()
    losses = (await ada.ask("insights", challenge="klondike-1"))["losses"]
    assert (losses["undecided"], losses["avoidable"]) == (1, 0)
