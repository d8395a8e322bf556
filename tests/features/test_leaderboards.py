import pytest

from samedeal.core.players.store import PLAYERS
from samedeal.features.leaderboards import store
from samedeal.features.moderation.service import Moderation
from samedeal.model.result import Result


async def fill(world, results):
    core = world.nodes[0].core
    attempt = {"kind": "daily", "has_moved": True, **core.clock.daily("calculation")._asdict()}
    await core.database.execute_each(
        core.database.insert_new(PLAYERS), [{"id": one, "name": one} for one in results]
    )
    await core.past_games.add(
        [
            {"id": f"game-{one}", "owner": one, **attempt, **Result(*result)._asdict()}
            for one, result in results.items()
        ]
    )


@pytest.mark.any_pace
async def test_a_slow_win_beats_a_loss_with_a_higher_score(world, ada, bob):
    line = (await world.rig("klondike-1")).split()
    slow = await ada.ask("daily", challenge="klondike-1")
    loss = await bob.do(await bob.ask("daily", challenge="klondike-1"), " ".join([*line[:-1], "resign"]))
    assert await ada.board("klondike-1") == [(1, "Bob", 51)]
    await world.advance(hours=5)
    slow = await ada.do(slow, " ".join(line[:-8]))
    dithering = next(move for move in slow["legal"] if move.startswith("f"))
    back_again = "-".join(dithering.split("-")[::-1])
    slow = await ada.do(slow, " ".join([dithering, back_again] * 5 + line[-8:]))
    assert slow["score"] < loss["score"]
    assert await bob.board("klondike-1") == [(1, "Ada", 52), (2, "Bob", 51)]
    me = (await bob.ask("leaderboard", challenge="klondike-1"))["me"]
    assert me == {
        "rank": 2,
        "player": {"id": bob.id, "name": "Bob"},
        "status": "lost",
        "home": 51,
        "elapsed_ms": 0,
        "game": loss["game"],
    }


async def test_order_ties_and_pages(world, ada):
    day = 24 * 3_600_000
    await fill(world, {"a": (51, 1), "b": (52, day), "c": (52, day), "d": (52, day - 1), ada.id: (52, day)})
    board = await ada.ask("leaderboard", challenge="calculation")
    assert [(e["rank"], e["home"], e["elapsed_ms"]) for e in board["entries"]] == [
        (1, 52, day - 1),
        *[(2, 52, day)] * 3,
        (5, 51, 1),
    ]
    page = await ada.ask("leaderboard", challenge="calculation", offset=2, limit=3)
    assert ([entry["rank"] for entry in page["entries"]], page["total"], page["me"]["rank"]) == (
        [2, 2, 5],
        5,
        2,
    )
    assert await ada.board("calculation", offset=2**40) == []


async def test_the_players_around_me_and_the_histogram(world, ada):
    await fill(world, {f"p{n}": (52, n * 10_000) for n in range(100)} | {ada.id: (52, 305_000), "z": (0, 0)})
    board = await ada.ask("leaderboard", challenge="calculation", around_me=True, limit=5)
    assert [entry["rank"] for entry in board["entries"]] == [30, 31, 32, 33, 34]
    assert [bar["count"] for bar in board["histogram"]] == [12, 6, 6, 13, 24, 40, 0, 0, 0, 1]
    assert [bar["label"] for bar in board["histogram"] if bar["mine"]] == ["4–6 min"]


async def test_a_watched_board_tells_of_new_results_and_shows_new_names(ada, bob):
    await bob.ask("watch", challenge="calculation")
    game = await ada.ask("daily", challenge="calculation")
    assert await bob.board("calculation") == []
    await ada.do(game, "s-w resign")
    await bob.pushed("board_changed", total=1)
    await ada.ask("rename", name="José")
    assert await bob.board("calculation") == [(1, "José", 4)]


async def test_the_board_by_moves_has_wins_only_and_follows_bans(world, redis_server, ada, bob, eve):
    line, dan = await world.rig("klondike-3"), await world.player("Dan")
    detour = "s-w " * 8 + "w-s "
    for player, moves, seconds in ((ada, detour + line, 100), (bob, line, 300), (eve, line, 200)):
        game = await player.ask("daily", challenge="klondike-3")
        world.clock.ms += 1000 * seconds
        await player.do(game, moves)
    await world.daily(dan, 5)

    async def by_moves(**fields):
        board = await ada.ask("leaderboard", challenge="klondike-3", order="moves", **fields)
        return [
            (row["rank"], row["player"]["name"], row["moves"] - len(line.split())) for row in board["entries"]
        ]

    assert await by_moves() == [(1, "Eve", 0), (2, "Bob", 0), (3, "Ada", 9)]
    assert (await ada.board("klondike-3"))[0][1] == "Ada"
    club = (await ada.ask("club_create", name="Two"))["club"]
    await bob.ask("club_join", club=club)
    assert await by_moves(club=club) == [(1, "Bob", 0), (2, "Ada", 9)]
    await world.nodes[0].services[Moderation].ban(eve.id)
    await bob.ask("delete_account", player=bob.id)
    assert await by_moves() == [(1, "Ada", 9)]

    redis_server.client.delete(*redis_server.client.keys("*:board:*"))
    assert await by_moves() == [(1, "Ada", 9)], "it is built again"


async def test_a_board_that_is_built_in_pages_has_every_result(world, ada, monkeypatch):
    monkeypatch.setattr(store, "_PAGE", 4)
    await fill(world, {f"p{number}": (50 + number % 3, number // 6) for number in range(31)})
    assert (await ada.ask("leaderboard", challenge="calculation"))["total"] == 31
