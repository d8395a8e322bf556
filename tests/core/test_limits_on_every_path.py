"""What is limited, kept for a time or allowed once is so on every path, and a refusal changes nothing."""

import re
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from samedeal.core.capacity import Capacity
from samedeal.core.games.past import GAMES
from samedeal.core.games.store import GameStore, game_key, log_key
from samedeal.features.deals.pool import DealPool
from samedeal.features.moderation.service import Moderation
from samedeal.model.calendar import DAY_MS
from samedeal.model.club import MAX_REMOVED, Club
from samedeal.model.daily import CHALLENGES
from samedeal.model.header import Deal
from samedeal.model.race import MAX_KICKED, MAX_SEATS, Race
from tests.support.client import request_for
from tests.support.databases import every_row
from tests.support.deals import SEEDS
from tests.support.keys import everything

KLONDIKE = {"game": "klondike", "draw": 3}
WINNABLE = {"rules": KLONDIKE, "deal": {"winnable": True}}


async def with_bots(world, host, bots):
    code = await world.lobby(host)
    for _ in range(bots):
        await host.ask("race_add_bot", race=code, strength="easy")
    return code


@pytest.mark.usefixtures("compiled_solver")
@pytest.mark.parametrize("seconds", [1, 3])
async def test_a_race_with_no_person_ends(world, ada, bob, seconds):
    code = await with_bots(world, ada, 2)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=seconds)
    await ada.ask("race_leave", race=code)
    await world.advance(seconds=2)
    race = await bob.ask("watch", race=code)
    assert race["status"] == "finished"
    assert "playing" not in [racer["status"] for racer in race["players"]]


async def test_bots_count_against_whoever_added_them_in_rematches_too(world):
    ada = await world.player(node=await world.add_node(bots_per_player=3))
    first = await with_bots(world, ada, 2)
    await ada.ask("race_start", race=first)
    await world.advance(seconds=3)
    second = await with_bots(world, ada, 1)
    assert await ada.refused("race_add_bot", race=second, strength="easy") == "player_bot_limit"
    await ada.ask("race_end", race=first)
    await ada.ask("race_add_bot", race=second, strength="easy")
    assert [racer["bot"] for racer in (await ada.ask("race_rematch", race=first))["players"]] == [
        "easy",
        None,
    ]


@pytest.mark.parametrize("gone", ["the day before", "in the countdown"])
async def test_an_absent_players_attempt_never_starts(world, ada, bob, gone):
    code = await world.lobby(ada, bob, challenge="calculation")
    if gone == "in the countdown":
        await ada.ask("race_start", race=code)
    await bob.close()
    await ada.pushed("race", lambda race: [racer["connected"] for racer in race["players"]] == [True, False])
    if gone == "the day before":
        await world.advance(hours=13)
        await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    assert (await ada.pushed("game", race=code))["kind"] == "daily"
    assert [daily["game"] for daily in (await (await world.again(bob)).ask("home"))["dailies"]] == [None] * 7


@pytest.mark.parametrize("why", ["banned", "seat_limit", "store_nearly_full"])
async def test_a_refused_race_changes_nothing(world, redis_server, bob, why):
    node = await world.add_node(lobbies_per_player=1)
    ada = await world.player(node=node)
    await world.stock()
    finished, game = await world.race(ada, **WINNABLE)
    await ada.do(game, "resign")
    await ada.ask("unwatch", race=finished)
    if why == "banned":
        await node.services[Moderation].ban(ada.id)
    elif why == "seat_limit":
        await world.lobby(ada)
    else:
        node.services[Capacity].measure = AsyncMock()
        node.services[Capacity].is_nearly_full = True

    def stored():
        found = everything(redis_server.client)
        return {key: value for key, value in found.items() if ":pool:" in key or ":player:" in key}

    before = stored()
    assert await ada.refused("race_create", **WINNABLE) == why
    assert await ada.refused("race_rematch", race=finished) == why
    assert await ada.refused("quick_match", challenge="klondike-3") == why
    assert (stored(), (await bob.ask("watch", race=finished))["rematch"]) == (before, None)


async def test_a_refused_practice_game_changes_nothing(world, redis_server):
    ada = await world.player(node=await world.add_node(open_games_per_player=1))
    assert await ada.refused("play", rules=KLONDIKE, deal={"game": "nonesuch"}) == "no_such_game"
    assert not redis_server.client.keys("*:games")
    await ada.play()
    await world.stock(deals=1)
    assert await ada.refused("play", **WINNABLE) == "open_game_limit"
    assert (await world.nodes[0].services[DealPool].sizes("klondike-3"))[1] == 1


@pytest.mark.usefixtures("compiled_solver")
async def test_a_hint_on_one_node_counts_in_a_win_on_another(world, ada, bob):
    *line, last = (await world.stock()).split()
    game = await ada.do(await ada.ask("play", **WINNABLE), " ".join(line))
    await ada.ask("unwatch", game=game["game"])  # so this node is not told of the hint
    await (await world.again(ada, await world.add_node())).ask("hint", game=game["game"], seq=game["seq"])
    assert (await ada.do(game, last))["hinted"]
    assert [(tally["played"], tally["won"]) for tally in (await ada.ask("profile"))["tallies"]] == [(1, 0)]


async def test_untouched_deals_and_lessons_are_in_no_list_and_push_no_game_out(world, ada, bob):
    game = await ada.do(await ada.play(), "s-w")
    for _ in range(13):
        world.clock.ms += 1
        await ada.play()
        lesson = await ada.do(await ada.ask("play", rules=KLONDIKE, lesson=True), "s-w s-w")
    await ada.do(lesson, "resign")
    assert [going["game"] for going in (await ada.ask("home"))["games"]] == [game["game"]]
    assert [going["game"] for going in (await bob.ask("live"))["games"]] == [game["game"]]
    assert (await ada.ask("profile"))["recent"] == []


async def test_deals_that_no_list_shows_give_way_at_the_limit(world):
    ada = await world.player(node=await world.add_node(open_games_per_player=2))
    game, _ = await ada.do(await ada.play(), "s-w"), await ada.play()
    world.clock.ms += DAY_MS
    await ada.play()
    assert await ada.refused("play", rules=KLONDIKE) == "open_game_limit"
    await ada.do(game, "s-w")


@pytest.mark.parametrize("kind", ["duel", "daily"])
async def test_a_claim_that_outlives_its_game_gives_no_second_try(world, redis_server, ada, bob, kind):
    ghost = await ada.do(await ada.play(), "s-w resign")
    request = (
        {"type": "duel_start", "game": ghost["game"]}
        if kind == "duel"
        else {"type": "daily", "challenge": "calculation"}
    )
    game = await bob.do(await bob.ask(**request), "s-w" if kind == "duel" else "resign")
    redis_server.client.delete(game_key(game["game"]), log_key(game["game"]))
    await world.nodes[0].core.database.execute(GAMES.update().filter_by(id=game["game"]).values(header=None))
    assert await bob.refused(**request) == "try_used"
    assert (await bob.ask("watch", game=ghost["game"]))["piles"]


def test_what_a_club_or_a_race_remembers_of_those_who_left_is_bounded():
    club = Club("id", "secret", "Family", ("owner",))
    race = Race("CODE", CHALLENGES["calculation"], Deal("seed"), 60, False, 0).seating("host", "game")
    for player in map(str, range(500)):
        club = club.joined_by(player).removing(player)
        race = race.seating(player, "game").kicking(player)
    assert (len(club.removed), club.removed[-1], len(race.kicked), race.kicked[-1]) == (
        MAX_REMOVED,
        "499",
        MAX_KICKED,
        "499",
    )
    rematch = replace(race, rematch="NEXT", wins={str(wins): wins for wins in range(500)}).following(
        Deal("seed"), 0
    )
    assert (len(rematch.wins), rematch.wins["499"]) == (MAX_SEATS, 499)


async def test_a_read_does_not_write(world, redis_server, ada, bob):
    await world.rig("klondike-1")
    code, adas, _ = await world.race(ada, bob, time_limit_s=10, deal={"seed": "family night"})
    club = (await ada.ask("club_create", name="Family"))["club"]
    ended = await ada.do(await ada.play(SEEDS["calculation"]["seed"]), "s-w resign")
    await world.stop_node(world.nodes[0])
    node = await world.add_node()
    ada = await world.again(ada)

    async def stored():
        keys = {
            key: value
            for key, value in everything(redis_server.client).items()
            if not re.search(":(board|ladder)", key)
        }
        return keys, await every_row(node)

    async with world.without_jobs():
        world.clock.ms += 60_000  # the race and its games are overdue
        await node.core.uptime.beat()
        for key in redis_server.client.scan_iter():  # A lease would otherwise run out by the real clock.
            redis_server.client.persist(key)
        before = await stored()
        for kind in ("home", "live", "profile", "my_data", "account"):
            await ada.ask(kind)
        for kind in ("leaderboard", "season", "ladder"):
            await ada.ask(kind, challenge="klondike-1", club=club, period="week")
        await ada.ask("duel", game=ended["game"])
        assert (await ada.ask("replay", game=adas["game"]))["total"] == 2
        assert (await ada.ask("club", club=club))["races"][0]["race"] == code
        assert await ada.refused(**request_for(adas, "s-w")) == "stale_seq"
        assert await stored() == before


async def test_a_nearly_full_store_starts_no_race_and_takes_no_seat_away(world, ada, bob):
    await world.stock()
    rated, friendly = (await ada.ask("quick_match", challenge="klondike-3"))["race"], await world.lobby(bob)
    capacity = world.nodes[0].services[Capacity]
    capacity.measure, capacity.is_nearly_full = AsyncMock(), True
    assert await bob.refused("race_start", race=friendly) == "store_nearly_full"
    assert await ada.refused("quick_match", challenge="klondike-1") == "store_nearly_full"
    assert len((await bob.ask("watch", race=rated))["players"]) == 1


async def test_going_back_to_yesterdays_daily_keeps_a_seat_for_todays(world, ada, bob, eve):
    world.clock.set("2027-01-01T23:50:00Z")
    ghost = await world.daily(bob, 1)
    await ada.ask("daily", challenge="klondike-3")
    world.clock.set("2027-01-02T00:10:00Z")
    code = await world.lobby(eve, ada, challenge="klondike-3")
    await ada.ask("duel_start", game=ghost["game"])
    assert len((await eve.ask("watch", race=code))["players"]) == 2


async def test_a_banned_players_report_spends_none_of_the_addresss_quota(world):
    node = await world.add_node(reports_per_hour=1)
    ada, bob = await world.player(node=node), await world.player(node=node)
    await node.services[Moderation].ban(ada.id)
    assert await ada.refused("report", player=bob.id) == "banned"
    await bob.ask("report", player=ada.id)


async def test_a_move_that_is_resent_after_the_deadline_is_confirmed_once(world, ada, monkeypatch):
    _, game = await world.race(ada)
    await ada.do(game, "s-w")
    store = world.nodes[0].services[GameStore]

    async def with_replicas(game):
        return await store.append(game, game)

    monkeypatch.setattr(store, "confirm", confirm := AsyncMock(side_effect=with_replicas))
    world.clock.ms += DAY_MS
    assert (await ada.do(game, "s-w"))["status"] == "lost"
    assert confirm.await_count == 1
