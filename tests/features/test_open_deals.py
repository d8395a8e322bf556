"""The site gives no help on a deal while results are ranked on it."""

import pytest

from samedeal.model.daily import CHALLENGES
from tests.support.deals import SEEDS, layout_of_seed

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]


def disguised(challenge):
    layout = layout_of_seed(challenge, suits="CDHS" if challenge == "spider-1" else "SHDC")
    if challenge == "freecell":
        layout["tableau"] = [layout["tableau"][column] for column in (3, 0, 2, 1, 7, 6, 4, 5)]
    if challenge == "spider-1":
        layout["tableau"][:4] = layout["tableau"][3::-1]
    return layout


async def help_on(player, game):
    """Ends a practice game, and returns which kinds of help were given."""
    subject = {"game": game["game"]}
    hint = await player.send("hint", seq=game["seq"], **subject)
    await player.do(game, f"{game['legal'][-1]} resign")
    review, par = await player.ask("review", **subject), await player.ask("par", line=True, **subject)
    given = {"hint": hint.get("move"), "review": review["frames"] or review["lost_at"], "par": par["frames"]}
    return {kind for kind, found in given.items() if found}


@pytest.mark.parametrize("challenge", CHALLENGES)
async def test_a_retry_or_a_disguised_paste_gets_help_only_once_the_daily_has_closed(world, ada, challenge):
    attempt = await world.daily(ada, 5, challenge=challenge)
    rules = CHALLENGES[challenge].options
    deals = [{"game": attempt["game"]}, {"layout": disguised(challenge)}, {"seed": SEEDS[challenge]["seed"]}]
    await world.advance(hours=12, minutes=58)
    for deal in deals:
        assert await help_on(ada, await ada.ask("play", rules=rules, deal=deal)) == set()
        assert (await ada.send("race_create", rules=rules, deal=deal))["code"] == "not_allowed"
    begun_while_open = await ada.ask("play", rules=rules, deal=deals[1])
    await world.advance(minutes=1)
    assert await help_on(ada, begun_while_open) == {"hint", "review", "par"}


async def test_other_rules_do_not_hide_the_cards(world, ada):
    await world.rig("klondike-3")
    game = await ada.ask(
        "play", rules={"game": "klondike", "draw": 1}, deal={"layout": disguised("klondike-3")}
    )
    assert await ada.refused("hint", game=game["game"], seq=0) == "no_hints_on_ranked_deal"


async def test_a_pasted_daily_is_closed_to_watchers(world, ada, bob):
    await world.rig("freecell")
    game = await ada.ask("play", rules={"game": "freecell"}, deal={"layout": disguised("freecell")})
    assert (await bob.ask("watch", game=game["game"]))["piles"] is None


@pytest.mark.parametrize("contest", ["race", "round"])
async def test_the_cards_of_a_rated_race_or_a_round_get_no_help_until_it_is_over(
    world, ada, bob, eve, contest
):
    if contest == "race":
        _, *games = await world.match(ada, bob)
    else:
        games = await world.round(ada, await world.event(ada, ada, bob), ada, bob)
    paste = {"rules": {"game": "klondike", "draw": 3}, "deal": {"layout": disguised("klondike-3")}}
    assert await help_on(eve, await eve.ask("play", **paste)) == set()
    for player, game in zip((ada, bob), games, strict=True):
        await player.do(game, "resign")
    await world.advance(minutes=11)
    assert await help_on(eve, await eve.ask("play", **paste)) == {"hint", "review", "par"}


async def test_an_open_daily_is_shown_to_club_mates_who_have_ended_theirs(world, ada, bob, eve):
    leader = {"game": (await world.daily(ada, 52))["game"]}

    async def sees(viewer):
        return (await viewer.ask("replay", **leader))["frames"][1]["move"] is not None

    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    assert not await sees(bob)
    for player in (bob, eve):
        await world.daily(player, 1)
    assert (await sees(bob), await sees(eve)) == (True, False)
    retry = {"rules": {"game": "klondike", "draw": 3}, "deal": {**leader, "moves": 30}}
    assert await eve.refused("play", **retry) == "deal_is_secret"
    await bob.ask("club_leave", club=club)
    assert not await sees(bob)
    await world.advance(hours=13)
    assert (await sees(bob), await sees(eve)) == (True, True)


async def test_racers_on_a_daily_see_each_other_after_their_race(world, ada, bob, eve):
    _, adas, bobs = await world.race(ada, bob, challenge="klondike-3")
    for player, game in ((ada, adas), (bob, bobs), (eve, await eve.ask("daily", challenge="klondike-3"))):
        await player.do(game, "s-w resign")
    await world.advance(minutes=5)
    seen = [(await viewer.ask("watch", game=adas["game"]))["piles"] is not None for viewer in (bob, eve)]
    assert seen == [True, False]


async def test_home_offers_yesterdays_best_game_and_its_shortest_win_once_it_has_closed(world, ada, bob, eve):
    await world.daily(eve, 52, seconds=50)
    await eve.ask("account", unlisted=True)
    best = await world.daily(ada, 52)
    await world.advance(hours=12)
    assert (await bob.ask("home"))["yesterday"] == []
    assert await bob.refused("par", game=best["game"], line=True) == "not_own_game"
    await world.advance(hours=1)
    (offered,) = (await bob.ask("home"))["yesterday"]
    assert (offered["game"], offered["player"]["name"]) == (best["game"], "Ada")
    par = await bob.ask("par", game=best["game"], line=True)
    assert par["frames"][-1]["home"] == 52
