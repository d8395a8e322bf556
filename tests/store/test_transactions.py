"""What has several steps happens once and wholly, also when two nodes do it at the same moment."""

import asyncio
import datetime
import random

import pytest
from structlog.testing import capture_logs

from samedeal.core.feature import Feature, Timer
from samedeal.core.players.sockets import NOTICES
from samedeal.core.timers import Task, TimerStore
from samedeal.features.ghosts.store import DuelStore
from samedeal.features.leaderboards.store import BoardStore
from samedeal.features.moderation.service import Moderation
from samedeal.model.history import Days
from samedeal.store.errors import Unavailable
from samedeal_protocol.errors import Refusal
from tests.support.client import eventually
from tests.support.deals import SEEDS

LINE = SEEDS["klondike-3"]["line"]


@pytest.fixture
async def moderators(world):
    await world.add_node()
    return [node.services[Moderation] for node in world.nodes]


@pytest.fixture
async def held(world, ada, bob):
    """Ada's game, in a rated race that she has won too fast."""
    for player in (ada, bob):
        await world.rate(player, 1500)
    _, adas, bobs = await world.match(ada, bob)
    await bob.do(bobs, "resign")
    world.clock.ms += 2000
    return (await ada.do(adas, LINE))["game"]


def together(*steps):
    return asyncio.gather(*steps, return_exceptions=True)


async def rating_of(player):
    return (await player.ask("profile"))["ratings"]["klondike-3"]


async def test_two_approvals_change_a_rating_once(moderators, held, bob):
    outcomes = await together(*(one.approve(held) for one in moderators))
    assert (await rating_of(bob), sum(isinstance(one, Refusal) for one in outcomes)) == (1475, 1)


async def test_a_race_that_is_approved_and_hidden_at_once_is_not_rated(moderators, held, bob):
    await together(moderators[0].approve(held), moderators[1].hide(held))
    assert (await rating_of(bob), (await bob.ask("profile"))["rivals"]) == (1500, [])


async def test_an_approval_brings_back_the_best_time_and_the_head_to_head_until_it_is_undone(
    moderators, held, ada
):
    async def record():
        profile = await ada.ask("profile")
        return profile["tallies"][0]["best_ms"], [rival["wins"] for rival in profile["rivals"]]

    assert await record() == (None, [])
    approval = await moderators[0].approve(held)
    assert await record() == (2000, [1])
    await moderators[1].undo(approval)
    assert await record() == (None, [])


async def test_a_ban_and_an_undo_at_once_leave_the_log_and_the_account_agreeing(moderators, ada):
    for _ in range(5):
        await together(moderators[0].undo(await moderators[0].ban(ada.id)), moderators[1].ban(ada.id))
        stands = any(not action.undone for action in (await moderators[0].actions()).values())
        assert (await ada.ask("account"))["banned"] == stands


async def test_an_entrant_who_is_removed_and_readmitted_at_once_is_in_or_out(world, ada, bob):
    tab, code = await world.again(ada, await world.add_node()), await world.event(ada, bob)
    for _ in range(5):
        await together(
            *(
                one.ask(kind, event=code, player=bob.id)
                for one, kind in ((ada, "event_remove"), (tab, "event_readmit"))
            )
        )
        event = await ada.ask("event", event=code)
        assert len(event["removed"]) + event["total"] == 1


async def test_two_owners_in_each_other_s_events_can_both_delete_themselves(world, ada, eve):
    bob = await world.player("Bob", await world.add_node())
    codes = [await world.event(ada, bob), await world.event(bob, ada)]
    await asyncio.gather(*(one.ask("delete_account", player=one.id) for one in (ada, bob)))
    assert [(await eve.ask("event", event=code))["status"] for code in codes] == ["cancelled"] * 2


async def test_a_timer_that_keeps_failing_is_logged(world):
    async def refusing(_):
        raise Refusal.of("signed_out")

    core = world.nodes[0].core
    core.hooks.features.append(Feature(timers={"stuck": Timer(refusing)}))
    await world.nodes[0].services[TimerStore].put(Task("stuck", "thing"), world.clock.ms + 1)
    with capture_logs() as logs:
        for _ in range(6):
            await world.advance(seconds=6)
    assert [(entry["task"], entry["reason"]) for entry in logs] == [("stuck:thing", "signed_out")]


async def test_an_entry_reaches_a_socket_whose_node_was_resubscribing(world, redis_server, ada, bob):
    tab, code = await world.again(bob, await world.add_node()), await world.event(ada)
    await eventually(lambda: redis_server.client.pubsub_shardnumsub(NOTICES)[0][1] == 2)
    redis_server.client.client_kill_filter(_type="pubsub")
    await bob.ask("event_join", event=code)
    await world.round(ada, code, tab)


async def test_a_club_s_finished_week_stands_when_members_come_and_go(world, ada, bob, eve):
    club = (await ada.ask("club_create", name="Family"))["club"]
    await bob.ask("club_join", club=club)
    for player, home in ((ada, 1), (bob, 2), (eve, 3)):
        await world.daily(player, home)
    await world.advance(days=3)

    async def winners():
        week = await ada.ask("season", period="week", club=club, date="2027-01-01")
        return [(row["player"]["name"], row["points"]) for row in week["entries"]]

    await bob.ask("club_leave", club=club)
    await eve.ask("club_join", club=club)
    assert await winners() == [("Bob", 3), ("Ada", 2)]
    await bob.ask("delete_account", player=bob.id)
    assert await winners() == [("Ada", 2)]


async def test_one_of_two_devices_that_sign_each_other_out_stays(world):
    other_node = await world.add_node()
    for _ in range(5):
        laptop = await world.player()
        token = (await laptop.ask("sign_in", code=(await laptop.ask("device_link"))["code"]))["token"]
        phone = await (await world.connect(other_node)).hello(token=token)
        await asyncio.gather(laptop.send("sign_out_others"), phone.send("sign_out_others"))
        hellos = [
            await (await world.connect()).send("hello", protocol=1, token=one.token)
            for one in (laptop, phone)
        ]
        assert sorted(hello["type"] for hello in hellos) == ["error", "welcome"]


async def test_a_ban_during_a_board_s_build_is_not_overwritten(world, moderators, ada, bob, monkeypatch):
    for player in (ada, bob):
        await world.daily(player, 1)
    rankings = world.nodes[0].services[BoardStore].rankings
    read = rankings._read

    async def banning_meanwhile(name):
        async for rows in read(name):
            await moderators[1].ban(ada.id)
            yield rows

    monkeypatch.setattr(rankings, "_read", banning_meanwhile)
    assert await bob.board("klondike-3") == [(1, "Bob", 1)]


async def test_a_nul_in_an_id_finds_nothing_and_leaves_the_database_in_use(world, ada):
    for request in (
        {"type": "profile", "player": "a\0"},
        {"type": "watch", "game": "\0"},
        {"type": "my_data", "after": "\0"},
    ):
        assert (await ada.send(**request)).get("code") != "unavailable"
    await ada.ask("home")


def test_days_give_the_streaks_that_counting_does():
    chance, today = random.Random(1), datetime.date(2027, 1, 31)
    for _ in range(200):
        ago, days = chance.sample(range(-1, 12), chance.randrange(12)), Days()
        for count in ago:
            days = days.adding(today - datetime.timedelta(count))

        def run_from(start, ago=ago):
            return next(length for length in range(20) if start + length not in ago)

        assert days.streak(today) == (run_from(0) or run_from(1))
        assert days.best_streak == max(map(run_from, ago), default=0)


async def test_a_duel_whose_claim_was_lost_is_still_the_only_try(world, ada, bob, monkeypatch):
    async def failing(*_):
        raise Unavailable("cut")

    ghost = (await ada.do(await ada.play(), "s-w resign"))["game"]
    with monkeypatch.context() as patched:
        patched.setattr(world.nodes[0].services[DuelStore], "claim", failing)
        assert await bob.refused("duel_start", game=ghost) == "store_unreachable"
    (dealt,) = (await bob.ask("home"))["games"]
    await bob.do(dealt, "s-w resign")
    assert (await bob.ask("duel_start", game=ghost))["game"] == dealt["game"]


async def test_a_slow_node_does_not_deal_a_settled_game_again(world, ada):
    games, ended = world.nodes[0].core.games, await world.daily(ada, 1)
    assert (await games.create((await games.get(ended["game"])).header)).ended
