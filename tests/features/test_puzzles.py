import asyncio

import pytest
from sqlalchemy import select

from samedeal.features.moderation.service import Moderation
from samedeal.features.puzzles.store import PUZZLES
from samedeal.features.puzzles.supply import WITH_PUZZLES, PuzzleSupply
from tests.support.deals import SEEDS

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]
TRIPEAKS = {"challenge": "tripeaks"}


async def solution_of(world, game):
    return " ".join((await world.nodes[0].core.games.get(game["game"])).header.puzzle.solution)


async def stored(world, column="game"):
    return await world.nodes[0].core.database.values(select(PUZZLES.c[column]))


async def search_games(world):
    await world.nodes[0].services[PuzzleSupply]._search_games({"tripeaks"})


async def won_game(player):
    game = await player.ask("play", rules={"game": "tripeaks"}, deal={"seed": SEEDS["tripeaks"]["seed"]})
    return await player.do(game, SEEDS["tripeaks"]["line"])


@pytest.mark.parametrize("challenge", WITH_PUZZLES)
async def test_a_new_site_has_one_and_solving_it_gives_a_rating(world, ada, challenge):
    assert (await ada.ask("profile"))["puzzle_rating"] is None
    game = await ada.ask("puzzle", challenge=challenge)
    assert (game["kind"], game["to_go"], "solution" in game) == ("puzzle", game["task"]["count"], False)
    assert not [move for move in game["legal"] if move.startswith("s") or move == "w-s"]
    game = await ada.do(game, await solution_of(world, game))
    assert (game["status"], game["moves"], game["to_go"]) == ("won", game["task"]["moves"], 0)
    profile = await ada.ask("profile")
    assert (profile["puzzle_rating"] > 1500, profile["recent"], profile["tallies"]) == (True, [], [])


async def test_it_gives_nothing_away_and_takes_no_help(world, ada, bob):
    game = await ada.ask("puzzle", **TRIPEAKS)
    subject = {"game": game["game"]}
    assert await ada.refused("move", move="s-w", seq=0, **subject) == "no_stock_in_puzzle"
    assert await ada.refused("hint", seq=0, **subject) == "hints_in_practice_only"
    game = await ada.do(game, (await solution_of(world, game)).split()[0])
    assert await ada.refused("undo", seq=1, **subject) == "undo_off"
    game = await ada.do(game, "resign")
    assert ("seed" in game, " ".join(game["solution"])) == (False, await solution_of(world, game))
    for player in (ada, bob):
        for kind in ("export", "review", "par", "duel_start"):
            await player.refused(kind, **subject)
        await player.refused("play", rules={"game": "tripeaks"}, deal=subject)
    watched = await bob.ask("watch", **subject)
    assert (watched["piles"], "solution" in watched, await bob.refused("puzzle_again", **subject)) == (
        None,
        False,
        "not_own_game",
    )
    assert ((await ada.ask("my_data"))["games"], (await ada.ask("my_games"))["total"]) == ([], 0)
    assert await ada.refused("puzzle", challenge="calculation") == "no_puzzles"


async def test_a_card_that_turns_up_cannot_be_played_and_the_moves_run_out(world, ada):
    refused = set()
    while not refused:
        game = await ada.ask("puzzle", **TRIPEAKS)
        hidden = {name for name, pile in game["piles"].items() if pile == ["??"] and name != "s"}
        while game["status"] == "playing":
            for place in (name for name in hidden if game["piles"][name] != ["??"]):
                refused |= {
                    await ada.refused("move", game=game["game"], seq=game["seq"], move=f"{place}-w")
                } & {"out_of_play"}
            game = await ada.do(game, game["legal"][-1])
    game = await ada.ask("puzzle", challenge="freecell")
    while game["status"] == "playing":
        game = await ada.do(
            game, next((move for move in game["legal"] if "-f" not in move), game["legal"][0])
        )
    assert game["status"] == ("lost" if game["to_go"] > 0 else "won")
    assert game["moves"] <= game["task"]["moves"]


async def test_only_the_first_try_is_rated_on_both_sides(world, ada):
    game = await ada.ask("puzzle", **TRIPEAKS)
    levels = sum(await stored(world, "mu"))
    lost = await ada.do(game, "resign")
    rating, raised = (await ada.ask("puzzle_rating"))["rating"], sum(await stored(world, "mu"))
    assert (rating < 1500, raised > levels) == (True, True)
    again, resent = [await ada.ask("puzzle_again", game=game["game"]) for _ in range(2)]
    assert (again["game"], again["piles"], again["ranked"]) == (resent["game"], game["piles"], False)
    assert (await ada.do(again, " ".join(lost["solution"])))["status"] == "won"
    assert ((await ada.ask("puzzle_rating"))["rating"], sum(await stored(world, "mu"))) == (rating, raised)


async def test_one_is_open_at_a_time_and_one_that_is_left_is_lost(world, ada):
    tabs = [
        ada,
        await world.again(ada),
        await (await world.connect(await world.add_node())).hello(token=ada.token),
    ]
    games = await asyncio.gather(*(tab.ask("puzzle", key=str(n), **TRIPEAKS) for n, tab in enumerate(tabs)))
    assert len({game["game"] for game in games}) == 1
    await world.advance(hours=13)
    assert (await ada.ask("puzzle", **TRIPEAKS))["game"] != games[0]["game"]
    assert (await ada.ask("puzzle_rating"))["rating"] < 1500


@pytest.mark.settings(puzzles_kept=3)
async def test_nobody_meets_one_twice_and_the_store_is_bounded(world, ada):
    met = []
    for _ in range(8):
        game = await ada.ask("puzzle", **TRIPEAKS)
        met.append(str(game["piles"]))
        await ada.do(game, await solution_of(world, game))
        await world.advance(seconds=1)
    assert (len(set(met)), len(await stored(world))) == (8, 3)


async def test_they_come_from_games_that_strangers_may_see_and_go_with_them(world, ada, bob, eve):
    await bob.ask("account", unlisted=True)
    await won_game(bob)
    await search_games(world)
    assert await stored(world) == []
    game = await won_game(ada)
    await search_games(world)
    assert await stored(world) == [game["game"]]
    await ada.ask("delete_account", player=ada.id)
    assert await stored(world) == []

    game = await won_game(eve)
    await search_games(world)
    await world.nodes[0].services[Moderation].ban(eve.id)
    assert await stored(world) == [game["game"]]
    await bob.ask("puzzle", **TRIPEAKS)
    assert set(await stored(world)) == {None}


async def test_a_daily_gives_one_only_once_it_has_closed(world, ada, bob):
    await world.daily(ada, 28, **TRIPEAKS)
    await world.daily(bob, 28, seconds=90, **TRIPEAKS)
    await search_games(world)
    assert await stored(world) == []
    await world.advance(days=1)
    for _ in range(2):
        await search_games(world)
    assert len(await stored(world)) == 1


async def test_in_spare_time_a_new_site_gets_the_computers(world):
    while len(set(await stored(world, "challenge"))) < len(WITH_PUZZLES):
        await world.nodes[0].services[PuzzleSupply].prepare()
    assert set(await stored(world)) == {None}
    solver = world.nodes[0].core.solver
    for is_running in (True, False):
        await solver.rest()
        assert bool(solver._spare._process) == is_running
