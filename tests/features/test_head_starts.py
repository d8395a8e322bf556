import pytest

from samedeal import verify
from samedeal.features.deals.pool import DealPool
from samedeal.features.events import party
from samedeal.features.events.standings import Standing
from samedeal.model.daily import CHALLENGES
from samedeal.model.game import Game
from samedeal.model.head_start import by_standings
from samedeal.model.header import Deal, Header
from samedeal.solver import blind
from samedeal.solver.grading import hints_win
from tests.features.test_events import after_round, when

pytestmark = pytest.mark.usefixtures("compiled_solver")
RULES, SEED = CHALLENGES["tripeaks"], "party 983"
TRIPEAKS = {"rules": {"game": "tripeaks"}, "deal": {"seed": SEED}}


def line_of(seed=SEED):
    return blind.whole_line(RULES, RULES.deal_seed(seed), "hard", is_natural=True)


def lost_seed():
    return next(seed for seed in map(str, range(99)) if not hints_win(RULES, RULES.deal_seed(seed)))


async def stock(world, deals=8):
    for number in range(deals):  # A seed is trimmed before it is dealt.
        await world.nodes[0].services[DealPool].add("tripeaks", 1, SEED + " " * number)


async def play(world, player, game, moves=None):
    """Along the blind player's win, from wherever the game began."""
    world.clock.ms += 20_000
    game = await player.do(game, " ".join(line_of()[game["seq"] :][:moves]))
    return game if game["status"] == "won" else await player.do(game, "resign")


async def test_a_head_start_is_seen_by_all_and_counts_towards_nothing(world, ada, bob):
    await stock(world)
    code = await world.lobby(ada, bob, rules={"game": "tripeaks"}, deal={"difficulty": 1})
    giving = {"race": code, "player": bob.id}
    assert await bob.refused("race_head_start", **giving, level="large") == "host_only"
    await ada.ask("race_head_start", **giving, level="small")
    await ada.ask("race_head_start", **giving, level="Large")
    await bob.pushed(
        "race", lambda race: [one.get("head_start") for one in race["players"]] == [None, "large"]
    )
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    adas, bobs = await ada.pushed("game"), await bob.pushed("game")
    assert (adas["seq"], bobs["seq"], bobs["can_undo"], bobs["elapsed_ms"]) == (0, bobs["opening"], False, 0)
    assert 0 < bobs["home"] < bobs["goal"]
    assert await ada.refused("race_head_start", **giving, level="none") == "head_start_in_lobby_only"

    assert (await play(world, bob, bobs))["status"] == (await play(world, ada, adas))["status"] == "won"
    await ada.pushed("race", status="finished")
    await world.advance(seconds=1)
    profile = await bob.ask("profile")
    assert (profile["tallies"], profile["rivals"]) == ([], [])
    assert await ada.refused("duel", game=bobs["game"]) == "had_head_start"
    record = (await ada.ask("export", game=bobs["game"]))["record"]
    assert (record["opening"], verify(record).won) == (bobs["opening"], True)

    await ada.ask("race_rematch", race=code)
    rematch = (await bob.ask("race_rematch", race=code))["players"]
    assert [one.get("head_start") or one.get("suggested_head_start") for one in rematch] == [None, None]


async def test_a_head_start_wins_nothing_without_a_move_and_the_loser_is_offered_more(world, ada, bob):
    code = await world.lobby(ada, bob, **TRIPEAKS)
    await ada.ask("race_head_start", race=code, player=bob.id, level="small")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await play(world, ada, await ada.pushed("game"), 4)
    bobs = await bob.do(await bob.pushed("game"), "resign")
    assert [one["place"] for one in (await ada.pushed("race", status="finished"))["players"]] == [1, 2]
    assert verify((await bob.ask("export", game=bobs["game"]))["record"]).home == 0
    assert (await bob.ask("race_rematch", race=code))["players"][0]["suggested_head_start"] == "large"


async def test_a_fresh_deal_that_has_no_head_start_gives_way_to_one_that_has(world, ada):
    await stock(world)
    await world.nodes[0].services[DealPool].add("tripeaks", 7, lost_seed())
    code = await world.lobby(ada, rules={"game": "tripeaks"}, deal={"difficulty": 7})
    assert (await ada.ask("race_head_start", race=code, player=ada.id, level="small"))["difficulty"] == 1


async def test_it_is_refused_where_it_would_be_unfair_or_there_is_no_win(world, ada, bob):
    async def refusal(code):
        return await ada.refused("race_head_start", race=code, player=ada.id, level="small")

    assert await refusal(await world.lobby(ada, challenge="tripeaks")) == "head_start_in_lobby_only"
    assert (
        await refusal(await world.lobby(ada, **TRIPEAKS | {"deal": {"seed": lost_seed()}})) == "no_head_start"
    )
    code = await world.lobby(ada, **TRIPEAKS)
    await ada.ask("race_head_start", race=code, player=ada.id, level="small")
    await stock(world)
    await world.race(bob, await world.player("Cy"), **TRIPEAKS | {"deal": {"difficulty": 1}})
    assert await refusal(code) == await ada.refused("race_start", race=code) == "deal_still_ranked"
    await world.stock()
    assert await refusal((await ada.ask("quick_match", challenge="klondike-3"))["race"]) == "no_host"


async def test_a_party_helps_whoever_is_last_and_is_played_again_by_the_same_room(world, ada, bob):
    await stock(world)
    idle = await world.player("Ida")
    made = await ada.ask("event_create", name="Party", party=True)
    assert (made["rules"]["game"], made["rounds"], made["time_limit_s"]) == ("tripeaks", 5, 180)
    code = made["event"]
    for player in (ada, bob, idle):
        await player.ask("event_join", event=code)
    await world.advance()
    assert await ada.refused("event_again", event=code) == "party_not_finished"

    adas, bobs, idles = await world.round(ada, code, ada, bob, idle)
    assert adas["seq"] == bobs["seq"] == 0
    await play(world, ada, adas), await play(world, bob, bobs, 9), await idle.do(idles, "resign")
    assert (await after_round(bob, code))["me"]["head_start"] == "large"
    adas, bobs, idles = await world.round(ada, code, ada, bob, idle)
    assert adas["seq"] == 0 < idles["opening"] < bobs["opening"]
    await play(world, bob, bobs), await play(world, ada, adas), await idle.do(idles, "resign")
    assert [row["places"] for row in (await after_round(ada, code, 2))["standings"]] == [
        [1, 2],
        [2, 1],
        [None, None],
    ]

    awards = (await ada.ask("event_finish", event=code))["awards"]
    assert [(one["player"]["name"], one["award"]) for one in awards] == [
        ("Ada", "winner"),
        ("Bob", "quickest_win"),
    ]
    assert await bob.refused("event_again", event=code) == "event_owner_only"
    for _ in range(2):
        again = await ada.ask("event_again", event=code)
        assert (again["edition"], again["rounds"], again["total"], again["awards"]) == (2, 5, 3, [])
    await bob.pushed("event", edition=2)
    await world.advance()
    await ada.ask("event_start", event=code)
    await world.advance(seconds=3)
    await when(bob, code, lambda page: page["me"]["game"] and not page["me"]["head_start"])


async def test_runs_earn_awards_which_play_again_does_not_take_away(world, ada, bob):
    await stock(world)
    players = [ada, bob, *[await world.player(name) for name in ("Cy", "Dee", "Eli")]]
    code = (await ada.ask("event_create", name="Party", party=True))["event"]
    for player in players:
        await player.ask("event_join", event=code)
    await world.advance()
    # The line begins with runs of 3, 1, 2 and 8.
    games = await world.round(ada, code, *players)
    for player, game, moves in zip(players, games, (None, 30, 18, 9, 2), strict=True):
        await play(world, player, game, moves)
    await after_round(ada, code)
    awards = (await ada.ask("event_finish", event=code))["awards"]
    given = {one["player"]["name"]: one["award"] for one in awards}
    assert [given[player.name] for player in players] == [
        "winner",
        "top_three",
        "longest_run",
        "good_run",
        "played_every_round",
    ]
    await ada.ask("event_again", event=code)
    assert (await bob.ask("event", event=code))["me"]["last_award"] == "top_three"


@pytest.mark.parametrize(
    ("opening", "events", "run"),
    [
        (0, "p21-w p27-w p22-w s-w", 3),
        (0, "p21-w p27-w undo p27-w p22-w", 3),
        (0, "p21-w p27-w p22-w undo", 2),
        (2, "p21-w p27-w p22-w s-w s-w p20-w", 1),
    ],
)
async def test_a_run_is_of_the_players_own_moves_that_stand(opening, events, run):
    game = Game.dealt(Header("game", "ada", RULES, Deal(SEED), 0, opening=opening))
    for event in events.split():
        game = game.after(event, 0)
    assert await party.longest_run(game) == run


@pytest.mark.parametrize(
    ("ranks", "given"),
    [("1", "-"), ("11", "--"), ("12", "-l"), ("122", "-ll"), ("1114", "---l"), ("12345678", "----ssll")],
)
def test_the_lower_half_gets_one(ranks, given):
    levels = by_standings({str(player): int(rank) for player, rank in enumerate(ranks)}, ())
    assert "".join(levels.get(str(player), "-")[0] for player in range(len(ranks))) == given


def test_only_those_who_have_gained_a_place_are_climbing():
    def rows(order):
        return [Standing(player, rank, 1, 0, 0, []) for rank, player in enumerate(order, 1)]

    assert party.climbing(rows("dbnac"), rows("abcd")) == ["d"]
