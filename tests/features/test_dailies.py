import asyncio
import json
from hashlib import sha256

import pytest

from tests.support.client import request_for


async def daily(player, challenge="calculation"):
    return await player.ask("daily", challenge=challenge)


async def test_everyone_gets_one_deal_and_each_challenge_has_its_own(ada, bob):
    one, three = await daily(ada, "klondike-1"), await daily(ada, " Klondike-3")
    assert (await daily(bob, "klondike-1"))["piles"] == one["piles"] != three["piles"]
    assert (one["rules"]["undo"], three["rules"]["draw"]) == ("safe", 3)


async def test_two_tabs_get_one_attempt_ended_or_not(world, ada):
    tabs = [ada, await world.again(ada), await world.again(ada, await world.add_node())]
    games = await asyncio.gather(*map(daily, tabs))
    assert len({game["game"] for game in games}) == 1
    await ada.do(games[0], "resign")
    again = await daily(tabs[2])
    assert (again["game"], again["status"]) == (games[0]["game"], "lost")


async def test_the_clock_starts_with_the_cards_and_survives_a_reload(world, ada):
    await daily(ada)
    await world.advance(seconds=40)
    assert (await daily(await world.again(ada)))["elapsed_ms"] == 40_000


async def test_a_daily_won_after_midnight_counts_for_the_day_it_started(world, ada):
    world.clock.set("2027-01-01T23:59:50Z")
    line = await world.rig("calculation")
    game = await daily(ada)
    await world.advance(minutes=4)
    assert [going["game"] for going in (await ada.ask("home"))["games"]] == [game["game"]]
    await ada.do(game, line)
    assert await ada.board("calculation", date="2027-01-01") == [(1, "Ada", 52)]
    assert await ada.board("calculation") == []
    assert (await daily(ada))["seq"] == 0


@pytest.mark.any_pace
async def test_an_abandoned_attempt_is_closed_and_ranked_at_one(world, ada, bob):
    line = (await world.rig("calculation")).split()
    game = await ada.do(await daily(ada), " ".join(line[:30]))
    await world.advance(hours=12, minutes=59, seconds=59)
    assert await bob.board("calculation", date="2027-01-01") == []
    await world.advance(seconds=1)
    assert await bob.board("calculation", date="2027-01-01") == [(1, "Ada", game["home"])]
    assert (await ada.pushed("game"))["status"] == "lost"


async def test_a_move_past_the_deadline_is_refused_before_any_sweep(world, ada):
    game = await daily(ada)
    world.clock.set("2027-01-02T01:00:00Z")
    assert await ada.refused(**request_for(game, "s-w")) == "stale_seq"
    assert (await ada.pushed("game"))["elapsed_ms"] == 13 * 3_600_000


async def test_the_seed_is_secret_until_the_close_and_then_matches_its_hash(world, ada):
    published = (await ada.ask("leaderboard", challenge="klondike-1"))["seed_sha256"]
    game = await daily(ada, "klondike-1")
    await ada.do(game, "resign")
    retry = await ada.ask("play", rules={"game": "klondike"}, deal={"game": game["game"]})
    await ada.do(retry, "s-w resign")
    assert (
        await ada.refused("race_create", rules={"game": "klondike"}, deal={"game": retry["game"]})
        == "daily_still_open"
    )
    await world.advance(hours=12, minutes=30)
    await ada.ask("leaderboard", challenge="klondike-1", date="2027-01-01")
    before_the_close = json.dumps(ada.received)

    await world.advance(minutes=30)
    seed = (await ada.ask("leaderboard", challenge="klondike-1", date="2027-01-01"))["seed"]
    assert seed not in before_the_close
    assert sha256(seed.encode()).hexdigest() == published
    assert (await ada.play(seed))["piles"] == game["piles"] == retry["piles"]
    assert (await ada.ask("resume", game=retry["game"]))["seed"] == seed


async def test_practice_retries_and_archived_deals_move_no_board(world, ada):
    line = await world.rig("calculation")
    rules = {"game": "calculation"}
    attempt = await ada.do(await daily(ada), "s-w resign")
    await ada.do(await ada.ask("play", rules=rules, deal={"game": attempt["game"]}), line)
    await world.advance(days=1)
    seed = (await ada.ask("leaderboard", challenge="calculation", date="2027-01-01"))["seed"]
    for _ in range(2):
        assert (await ada.do(await ada.play(seed, **rules), line))["status"] == "won"
    assert await ada.board("calculation", date="2027-01-01") == [(1, "Ada", 4)]
    assert await ada.board("calculation") == []


async def test_days_to_come_have_no_board_and_days_before_the_server_an_empty_one(ada):
    assert await ada.refused("leaderboard", challenge="calculation", date="2027-01-02") == "future_date"
    board = await ada.ask("leaderboard", challenge="calculation", date="0001-01-01")
    assert (board["total"], board["seed_sha256"]) == (0, None)
