"""Work that grows with a crowd is done once, and a sender pays for what they cause. Times are in bench/."""

import asyncio
import time
from collections import Counter

import pytest

from samedeal.core.feature import Feature, Timer
from samedeal.core.timers import Task, TimerStore
from samedeal.features.seasons.tables import Tables
from samedeal.model.ids import new_id
from samedeal.shares import Share, metered


def commands_run(redis_server):
    return redis_server.client.info("stats")["total_commands_processed"]


async def test_a_rush_on_quick_match_seats_everyone_once_at_a_linear_cost(world, redis_server):
    await world.stock(deals=100)
    other, each = await world.add_node(), []
    for size in (20, 200):
        crowd = [await world.player(node=other if n % 2 else None) for n in range(size)]
        before = commands_run(redis_server)
        await asyncio.gather(*(player.ask("quick_match", challenge="klondike-3") for player in crowd))
        each.append((commands_run(redis_server) - before) / size)
        for _ in range(3):  # Whoever is still alone finds a table before the clock closes them all.
            await world.advance()
        for _ in range(3):
            await world.advance(seconds=4)
        seats = Counter([(await player.pushed("game"))["race"] for player in crowd])
        assert min(seats.values()) >= 2
    assert each[1] < 3 * each[0]


async def test_many_who_ask_for_a_week_at_once_share_one_computation(world, ada, monkeypatch):
    await world.daily(ada, 1)
    tables, spans, all_asked = world.nodes[0].services[Tables], [], asyncio.Event()
    add_up = tables._add_up

    async def held(club, span):
        spans.append(span)
        await all_asked.wait()
        return await add_up(club, span)

    monkeypatch.setattr(tables, "_add_up", held)
    crowd = [await world.player() for _ in range(20)]
    asking = asyncio.gather(*(player.ask("season", period="week") for player in crowd))
    for _ in range(5):
        await ada.ask("ping")
    all_asked.set()
    assert ({week["total"] for week in await asking}, spans.count(spans[0])) == ({1}, 1)


async def test_a_live_timer_goes_before_thousands_of_bulk_ones(world):
    core, timers, order = world.nodes[0].core, world.nodes[0].services[TimerStore], []

    def timer(kind):
        async def run(name):
            order.append(kind)
            await timers.drop(Task(kind, name))

        return Timer(run, is_bulk=kind == "bulk")

    core.hooks.features.append(Feature(timers={"bulk": timer("bulk"), "live": timer("live")}))
    await world.advance()  # A sweep that is under way does not know the new kinds.
    soon = world.clock.now() + 1000
    await asyncio.gather(*(timers.put(Task("bulk", new_id()), soon) for _ in range(5000)))
    await timers.put(Task("live", new_id()), soon + 1)
    await world.advance(seconds=2)
    assert (len(order), order.index("live") < 1000) == (5001, True)


async def test_work_that_overdraws_its_share_waits_at_its_next_await():
    share, balances = Share(0.5, burst_s=0.001), []

    async def work():
        for _ in range(3):
            balances.append(share.balance_s)
            until = time.thread_time() + 0.01
            while time.thread_time() < until:
                pass
            await asyncio.sleep(0)

    began = time.monotonic()
    await metered(work(), share)
    assert time.monotonic() - began >= 0.04, "the 30 ms that it took are at most half, after its savings"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("play", {"rules": {"game": "klondike"}}),
        ("race_create", {"rules": {"game": "klondike"}}),
        ("club_create", {"name": "Full"}),
        ("quick_match", {"challenge": "klondike-3"}),
    ],
)
async def test_what_an_address_can_store_is_bounded_and_the_daily_stays_open(world, kind, fields):
    world.settings = {}
    node = await world.add_node(stored_mb_per_hour=1)
    ada, bob = await world.player(node=node), await world.player(node=node)
    await world.stock()
    node.core.allowances.of("127.0.0.1").store(499_900)
    assert await ada.refused(kind, **fields) == await bob.refused(kind, **fields) == "too_many_games"
    await ada.ask("daily", challenge="calculation")
    await world.advance(minutes=5)
    await ada.ask(kind, **fields)
