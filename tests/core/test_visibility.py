"""What is withheld is withheld on every path."""

import json

import pytest

from samedeal.app.backup import write_backup
from samedeal.features.ghosts.store import DUELS
from samedeal.features.moderation.service import Moderation
from tests.support.deals import SEEDS

DRAW_3, LINE = {"challenge": "klondike-3"}, SEEDS["klondike-3"]["line"]


@pytest.fixture
def moderation(world):
    return world.nodes[0].services[Moderation]


async def lists(viewer, *players, ghost=None):
    """All that `viewer` is told without a game's link, apart from the board."""
    answers = [await viewer.ask("profile", player=player.id) for player in players]
    answers += [await viewer.ask("live"), await viewer.ask("home"), await viewer.send("duel_find", **DRAW_3)]
    answers.append(await viewer.ask("ghosts", game=(await viewer.ask("daily", **DRAW_3))["game"]))
    return json.dumps([*answers, ghost and await viewer.ask("duel", game=ghost["game"])])


@pytest.mark.parametrize("why", ["too fast", "hidden"])
async def test_a_withheld_daily_is_listed_to_its_owner_alone(world, moderation, ada, bob, eve, why):
    ghost = await world.daily(bob, 1)
    game = await ada.ask("duel_start", game=ghost["game"])
    world.clock.ms += 1000 if why == "too fast" else 600_000
    await ada.do(game, LINE)
    number = await moderation.hide(game["game"]) if why == "hidden" else None
    assert [played["game"] for played in (await ada.ask("profile"))["recent"]] == [game["game"]]
    for viewer in (bob, eve):
        told = await lists(viewer, ada, bob, ghost=ghost)
        assert (game["game"] in told, '"outcome"' in told) == (False, False)

    await (moderation.undo(number) if number else moderation.approve(game["game"]))
    assert len((await eve.ask("profile", player=ada.id))["recent"]) == 1
    assert (await eve.ask("duel", game=ghost["game"]))["total"] == 1
    assert len((await bob.ask("home"))["duels"]) == 1


async def test_the_verdict_on_a_daily_counts_for_its_ghost(world, moderation, ada, bob):
    game = await world.daily(ada, 52, seconds=1)

    async def is_labelled():
        return (await bob.ask("duel", game=game["game"]))["ghost"]["too_fast"]

    assert await is_labelled()
    number = await moderation.approve(game["game"])
    assert not await is_labelled()
    await moderation.undo(number)
    assert await is_labelled()


async def test_the_verdict_on_a_rated_game_counts_in_its_race_and_its_profile(
    world, moderation, ada, bob, eve
):
    for player in (ada, bob):
        await world.rate(player, 1500)
    code, adas, bobs = await world.match(ada, bob)
    await ada.do(adas, LINE)
    await bob.do(bobs, "s-w resign")

    async def shown():
        racer = (await eve.ask("watch", race=code))["players"][0]
        profile = await eve.ask("profile", player=ada.id)
        assert racer["rating"] == profile["ratings"]["klondike-3"]
        return racer["too_fast"], racer["rating_change"] > 0, len(profile["recent"])

    assert await shown() == (True, False, 0)
    number = await moderation.approve(adas["game"])
    assert await shown() == (False, True, 1)
    await moderation.undo(number)
    await moderation.hide(adas["game"])
    assert await shown() == (True, False, 0)


async def test_someone_who_stays_out_of_sight_is_on_boards_and_links_only(world, ada, bob, eve):
    await eve.ask("club_join", club=(await ada.ask("club_create", name="Family"))["club"])
    adas = await world.daily(ada, 52, seconds=600)
    ghost = await world.daily(bob, 1)
    await ada.ask("duel_start", game=ghost["game"])
    await bob.ask("duel_start", game=adas["game"])
    assert adas["game"] in await lists(eve, ada, bob, ghost=ghost)

    await ada.ask("account", unlisted=True)
    assert adas["game"] not in await lists(eve, ada, bob, ghost=ghost)
    profile = await eve.ask("profile", player=ada.id)
    assert (profile["calendar"], profile["tallies"], profile["streak"]) == ([], [], 1)
    assert (await eve.board("klondike-3"))[0] == (1, "Ada", 52)
    assert (await eve.ask("watch", game=adas["game"]))["result"] == adas["result"]
    assert (await bob.ask("duel", game=ghost["game"]))["takers"][0]["game"] == adas["game"]
    assert len((await ada.ask("profile"))["calendar"]) == 1


async def is_open_to(viewer, game):
    subject = {"game": game["game"]}
    watched, replay = await viewer.ask("watch", **subject), await viewer.ask("replay", **subject)
    again = await viewer.send("play", rules=game["rules"], deal=subject)
    ways = [watched["piles"], watched.get("seed"), replay["frames"][0]["piles"], again.get("piles")]
    ways.append((await viewer.send("export", **subject)).get("record"))
    (is_open,) = set(map(bool, ways))
    return is_open


async def test_in_a_duel_every_game_on_the_deal_is_closed(world, ada, bob, eve):
    code, adas, bobs = await world.race(ada, bob, deal={})
    await ada.do(adas, "s-w resign")
    await bob.do(bobs, "resign")
    earlier = await bob.do(await bob.ask("duel_start", game=adas["game"]), "s-w resign")
    mine = await eve.ask("duel_start", game=adas["game"])
    assert [await is_open_to(eve, game) for game in (adas, bobs, earlier)] == [False] * 3
    assert "seed" not in await eve.ask("watch", race=code)
    assert (
        await eve.refused("race_create", rules=adas["rules"], deal={"game": bobs["game"]}) == "deal_is_secret"
    )

    assert (await eve.ask("duel_start", game=earlier["game"]))["game"] == mine["game"]
    await eve.do(mine, "resign")
    assert [await is_open_to(eve, game) for game in (adas, bobs, earlier)] == [True] * 3
    assert (await eve.ask("duel", game=earlier["game"]))["total"] == 1


async def test_a_duel_on_a_closed_daily_keeps_the_boards_seed_back(world, ada, bob):
    ghost = await world.daily(ada, 2)
    await world.advance(days=1)
    mine = await bob.ask("duel_start", game=ghost["game"])
    assert "seed" not in await bob.ask("leaderboard", date="2027-01-01", **DRAW_3)
    await bob.do(mine, "resign")
    assert "seed" in await bob.ask("leaderboard", date="2027-01-01", **DRAW_3)


async def test_a_race_on_an_earlier_games_deal_closes_that_game_to_its_racers(world, ada, bob):
    earlier = await ada.do(await ada.ask("play", rules={"game": "klondike"}), "s-w resign")
    _, _, bobs = await world.race(ada, bob, deal={"game": earlier["game"]})
    assert not await is_open_to(bob, earlier)
    await bob.do(bobs, "resign")
    assert await is_open_to(bob, earlier)


async def test_data_from_before_locks_and_verdicts_gets_both(
    world, redis_server, moderation, ada, bob, eve, tmp_path
):
    ghost = await ada.do(await ada.ask("play", rules={"game": "klondike"}), "s-w resign")
    earlier = await bob.do(await bob.ask("duel_start", game=ghost["game"]), "s-w resign")
    await eve.ask("duel_start", game=ghost["game"])
    hidden = await world.daily(ada, 2)
    await moderation.hide(hidden["game"])
    redis_server.client.delete(*redis_server.client.keys("*:deal:*"), "{b0}:admin:verdicts")
    await write_backup(world.nodes[0], tmp_path / "copy")
    await world.restore(tmp_path / "copy")
    ada, bob, eve = [await world.again(player) for player in (ada, bob, eve)]
    assert not await is_open_to(eve, earlier)
    assert hidden["game"] not in await lists(bob, ada)


async def test_an_untouched_duel_is_on_home_since_it_locks_its_deal(ada, bob):
    ghost = await ada.do(await ada.play(), "s-w resign")
    duel = await bob.ask("duel_start", game=ghost["game"])
    assert [game["game"] for game in (await bob.ask("home"))["games"]] == [duel["game"]]


@pytest.mark.parametrize("duel_begins", ["before joining", "in the lobby"])
async def test_a_race_gives_no_second_look_at_a_duels_deal(world, ada, bob, duel_begins):
    ghost = await ada.do(await ada.play("caf\u00e9"), "s-w resign")
    code = await world.lobby(ada, deal={"seed": "CAFE\u0301"})
    if duel_begins == "in the lobby":
        await bob.ask("race_join", race=code)
    await bob.ask("duel_start", game=ghost["game"])
    if duel_begins == "before joining":
        assert await bob.refused("race_join", race=code) == "deal_is_secret"
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    assert [racer["name"] for racer in (await ada.ask("watch", race=code))["players"]] == ["Ada"]


async def test_a_hidden_dailys_duel_stays_hidden_once_its_claim_has_gone(world, moderation, ada, bob, eve):
    ghost = await world.daily(bob, 1)
    game = await ada.ask("duel_start", game=ghost["game"])
    world.clock.ms += 600_000
    await ada.do(game, LINE)
    await moderation.hide(game["game"])
    assert await world.nodes[0].core.database.execute(DUELS.delete())
    assert (await eve.ask("profile", player=ada.id))["duels"] == []


async def test_a_daily_that_came_too_fast_wins_no_head_to_head(world, ada, bob, eve):
    await world.rig("klondike-3")
    _, adas, bobs = await world.race(ada, bob, **DRAW_3)
    world.clock.ms += 1000
    await ada.do(adas, LINE)
    await bob.do(bobs, "s-w resign")
    assert (await eve.ask("profile", player=ada.id))["rivals"] == []


async def test_a_rival_does_not_lead_to_a_player_who_stays_out_of_sight(world, ada, bob, eve):
    await ada.ask("account", unlisted=True)
    _, adas, bobs = await world.race(ada, bob, deal={})
    bobs = await bob.do(bobs, "s-w")
    assert (await eve.ask("live"))["games"] == []
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    assert (await eve.ask("profile", player=bob.id))["rivals"] == []
    assert len((await bob.ask("profile"))["rivals"]) == 1


async def test_a_race_names_a_private_player_only_to_its_racers(world, ada, bob, eve):
    await ada.ask("account", unlisted=True)
    code, adas, bobs = await world.race(ada, bob)
    await eve.ask("watch", race=code)
    await ada.ask("race_react", race=code, emoji="🔥")
    await bob.pushed("reaction", player=ada.id)
    await ada.do(adas, "s-w resign")
    await bob.do(bobs, "s-w resign")
    race = await eve.pushed("race", status="finished")
    assert [racer["name"] for racer in race["players"]] == ["Private player", "Bob"]
    await eve.ask("profile", player=bob.id)
    assert [word for word in ("Ada", ada.id, adas["game"]) if word in str(eve.received)] == []
    assert (await bob.ask("watch", race=code))["players"][0]["name"] == "Ada"
    assert [(await one.ask("profile", player=ada.id))["private"] for one in (ada, eve)] == [False, True]


async def test_a_watcher_on_another_node_is_told_at_once_that_a_game_is_deleted(world, ada):
    game = await ada.do(await ada.play(), "s-w")
    watcher = await world.player(node=await world.add_node())
    await watcher.ask("watch", game=game["game"])
    await ada.ask("delete_account", player=ada.id)
    assert (await watcher.pushed("gone"))["game"] == game["game"]


async def test_a_stranger_is_not_led_to_the_rematch_of_a_private_player(world, ada, bob, eve):
    await ada.ask("account", unlisted=True)
    code, adas, bobs = await world.race(ada, bob)
    await ada.do(adas, "resign")
    await bob.do(bobs, "resign")
    rematch = await ada.ask("race_rematch", race=code)
    assert (await bob.ask("watch", race=code))["rematch"] == rematch["race"]
    assert (await eve.ask("watch", race=code))["rematch"] is None
