"""What the page shows while the server is down, and afterwards."""

import re

import pytest
from playwright.async_api import expect

from samedeal.features.deals.supply import DealSupply
from tests.support.client import eventually

pytestmark = pytest.mark.any_pace


async def test_the_cards_are_covered_and_the_result_says_what_was_left_out(people, world, ada):
    person = await people.open("/daily/calculation", player=ada)
    await person.press("Start the clock")
    await person.reaches(0)
    port = world.nodes[0].port
    await world.stop_node(world.nodes[0])
    await person.sees("No connection")
    await expect(person.page.locator(".card:visible")).to_have_count(0)
    await world.advance(minutes=10)
    await world.add_node(port)
    await expect(person.page.locator(".card").first).to_be_visible()
    await expect(person.page.locator(".time dd")).to_have_text(re.compile(r"^0:"))
    await person.end_game()
    await person.sees("The server was down for 10:00, which is left off the clock.")


async def test_the_cards_are_covered_while_redis_takes_no_move(people, world, ada, redis_server):
    person = await people.open("/play/klondike", player=ada)
    await person.reaches(0)
    redis_server.client.config_set("min-replicas-to-write", 1)
    try:
        world.clock.ms += 1
        await person.sees("The server is down")
        await expect(person.page.locator(".card:visible")).to_have_count(0)
    finally:
        redis_server.client.config_set("min-replicas-to-write", 0)
    await expect(person.page.locator(".card").first).to_be_visible()
    await person.play("s-w")


async def test_a_daily_that_is_not_ready_says_why_and_starts_no_clock(people, world, ada):
    supply, is_found = world.nodes[0].services[DealSupply], []
    make = supply._make

    async def slowly(daily):
        await eventually(lambda: is_found)
        await make(daily)

    supply._make = slowly
    person = await people.open("/daily/freecell", player=ada)
    await person.sees("Finding a deal that can be won…")
    is_found.append(True)
    await person.sees("Winnable ·")
    assert (await ada.ask("home"))["dailies"][-1]["game"] is None
