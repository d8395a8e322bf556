"""Going back into a lost daily, and what home then offers. The clock begins on Friday, 1 January 2027."""

import pytest

from samedeal.features.moderation.service import Moderation
from tests.support.deals import SEEDS

RULES = {"game": "klondike", "draw": 3}
LINE = SEEDS["klondike-3"]["line"]


async def go_back(player, game, **deal):
    return await player.ask("play", rules=RULES, deal={"game": game["game"], **deal})


async def reward(player):
    """Their points on the first day, and the days that are marked."""
    me = (await player.ask("season", period="week", date="2027-01-01"))["me"]
    return me and me["points"], (await player.ask("home"))["month"]["won"]


async def test_a_win_after_going_back_is_worth_70_and_the_result_stands(world, ada):
    lost = await world.daily(ada, 5)
    again = await go_back(ada, lost, moves=6)
    assert (again["retries"], again["moves"]) == ("2027-01-01", 6)
    assert await ada.refused("hint", game=again["game"], seq=again["seq"]) == "no_hints_on_ranked_deal"
    once_more = await go_back(ada, await ada.reach(again, LINE, 8), seq=10)
    assert await reward(ada) == (6, [])
    await ada.reach(once_more, LINE, 52)
    assert await reward(ada) == (70, [1])
    assert await ada.board("klondike-3") == [(1, "Ada", 5)]
    await world.advance(days=1)
    assert (await reward(ada), (await ada.ask("home"))["yesterdays_loss"]) == ((70, [1]), None)


async def test_a_win_that_was_hidden_cannot_be_gone_back_into(world, ada):
    won = await world.daily(ada, 52)
    await world.nodes[0].services[Moderation].hide(won["game"])
    await ada.reach(await go_back(ada, won, moves=won["moves"] - 1), LINE, 52)
    assert await reward(ada) == (None, [])


async def test_the_ranked_attempt_must_end_first(world, ada):
    await world.rig("klondike-3")
    game = await ada.do(await ada.ask("daily", challenge="klondike-3"), LINE.split()[0])
    assert await ada.refused("play", rules=RULES, deal={"game": game["game"], "moves": 1}) == "game_not_ended"


async def test_an_attempt_without_a_move_can_be_made_good(world, ada):
    await ada.reach(await go_back(ada, await world.daily(ada, 0)), LINE, 52)
    assert (await reward(ada), await ada.board("klondike-3")) == ((70, [1]), [])


async def test_after_the_day_has_closed_a_win_only_marks_it(world, ada):
    again = await go_back(ada, await world.daily(ada, 5), moves=6)
    await world.advance(days=1)
    await ada.reach(again, LINE, 52)
    assert await reward(ada) == (6, [1])


async def test_a_hint_after_the_close_spoils_it_and_whatever_goes_on_from_it(world, ada):
    lost = await world.daily(ada, 5)
    await world.advance(days=1)
    again = await go_back(ada, lost, moves=6)
    await ada.ask("hint", game=again["game"], seq=again["seq"])
    await ada.reach(await go_back(ada, await ada.reach(again, LINE, 8), moves=9), LINE, 52)
    assert await reward(ada) == (6, [])


@pytest.mark.parametrize("start", ["another's game", "a given line"])
async def test_only_my_own_moves_count_as_the_start(world, ada, bob, start):
    await bob.ask("club_join", club=(await ada.ask("club_create", name="Family"))["club"])
    lost, won = await world.daily(ada, 5), await world.daily(bob, 52)
    if start == "a given line":
        again = await go_back(ada, lost, moves=6, line=" ".join(LINE.split()[6:40]))
    else:
        again = await go_back(ada, won, moves=40)
    assert "retries" not in again
    await ada.reach(await go_back(ada, await ada.reach(again, LINE, 30), moves=45), LINE, 52)
    assert not any(daily["came_back"] for daily in (await ada.ask("home"))["dailies"])
    assert await reward(ada) == (6, [])


async def test_home_offers_my_loss_once_its_day_has_closed_and_puts_a_win_first(world, ada, bob, eve):
    lost = await world.daily(ada, 5, challenge="klondike-1")
    await world.daily(bob, 52, challenge="freecell")
    world.clock.set("2027-01-02T00:30:00Z")
    assert (await ada.ask("home"))["yesterdays_loss"] is None
    await world.advance(hours=1)
    assert (await ada.ask("home"))["yesterdays_loss"] == {"challenge": "klondike-1", "game": lost["game"]}
    assert (await bob.ask("home"))["yesterdays_loss"] is None
    assert [best["player"]["name"] for best in (await eve.ask("home"))["yesterday"]] == ["Bob"]


async def test_home_features_klondike_and_later_what_i_play_most(world, ada):
    async def featured_and_usual():
        home = await ada.ask("home")
        return home["featured"], [one["challenge"] for one in home["dailies"] if one["is_usual"]]

    for _ in range(7):
        assert await featured_and_usual() == ("klondike-1", [])
        await world.advance(days=1)
    await world.daily(ada, 3, challenge="freecell")
    assert await featured_and_usual() == ("klondike-1", ["freecell"])
    await world.advance(days=1)
    assert await featured_and_usual() == ("freecell", ["freecell"])
    for _ in range(2):
        game = await ada.ask("play", rules={"game": "calculation"})
        await ada.do(game, "s-w resign")
    await world.advance(days=15)
    assert await featured_and_usual() == ("calculation", [])
