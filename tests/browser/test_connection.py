"""The page on a bad line."""

import pytest
from playwright.async_api import expect

from tests.support.client import eventually
from tests.support.deals import easy_klondike
from tests.support.proxy import Proxy

KLONDIKE = {"game": "klondike"}


async def through(proxy, people, player):
    return await people.at_table(player, KLONDIKE, easy_klondike(), url=f"http://127.0.0.1:{proxy.port}")


async def test_a_move_shows_before_its_answer_and_input_made_meanwhile_waits(people, world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await through(proxy, people, ada)
        proxy.flowing.clear()
        await person.tap("t1")
        assert (await person.cards("f1"), await person.table.get_attribute("data-seq")) == (["AC"], "0")
        await person.drag("t2-f2")
        await person.sees("Waiting for the server")
        proxy.flowing.set()
        await person.reaches(2)
        assert await person.cards("f2") == ["AD"]


async def test_four_moves_a_second_at_200_ms_lose_nothing(people, world, ada):
    async with Proxy(world.nodes[0].port, round_trip_s=0.2) as proxy:
        person = await through(proxy, people, ada)
        # Each column goes home from the top, so most taps land on a card that is not yet turned.
        for pile in [
            "t1",
            "t2",
            "t2",
            "t3",
            "t3",
            "t3",
            "t4",
            "t4",
            "t4",
            "t4",
            "s",
            "s",
            "s",
            "s",
            "s",
            "s",
        ]:
            await person.tap(pile, after_s=0.23)
            await person.page.wait_for_timeout(180)  # the player's pace, not a wait for the page
        await person.reaches(16)
        await expect(person.page.locator(".stat.home dd")).to_have_text("10")


async def test_a_dead_socket_is_noticed_and_its_move_is_resent(people, world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await through(proxy, people, ada)
        proxy.go_silent()
        await person.tap("s")
        await person.reaches(1)
        assert await person.cards("w") == ["8C"]


async def test_the_page_says_that_it_is_offline_and_comes_back_by_itself(people, world, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    port = world.nodes[0].port
    await world.stop_node(world.nodes[0])
    await person.by_key("t1-f1")
    await person.sees("Reconnecting…")
    node = await world.add_node(port)
    node.gateway._site.release = "a newer one"
    await person.reaches(1)
    await person.sees("A new version is ready")


async def test_a_watchers_tab_wakes_to_the_present(people, world, ada):
    game = await ada.play()
    async with Proxy(world.nodes[0].port) as proxy:
        watcher = await people.open(f"/game/{game['game']}", url=f"http://127.0.0.1:{proxy.port}")
        await expect(watcher.page.locator(".table")).to_have_attribute("data-seq", "0")
        await watcher.devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
        proxy.cut()
        await ada.do(game, "s-w s-w s-w")
        await watcher.devtools.send("Page.setWebLifecycleState", {"state": "active"})
        await expect(watcher.page.locator(".table")).to_have_attribute("data-seq", "3")


async def test_a_token_that_the_server_does_not_know_offers_a_fresh_start(people, ada):
    ada.token = "forgotten.token"
    person = await people.open("/", player=ada)
    await person.press("Start as a new player")
    await person.sees("the same deal for everyone")


async def test_the_first_table_costs_at_most_80_kb(people, world):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await people.open("/play/klondike", url=f"http://127.0.0.1:{proxy.port}")
        await person.reaches(0)
        await person.page.wait_for_load_state("networkidle")
        print(f"The first table: {proxy.bytes_down} bytes, headers included")
        assert 20_000 < proxy.bytes_down <= 80_000


@pytest.mark.whole_browser
async def test_it_can_be_installed(people):
    person = await people.open("/")
    manifest = await person.devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    errors = (await person.devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}


async def test_an_invite_is_copied_over_plain_http(people, world):
    site = f"http://home.test:{world.nodes[0].port}"
    person = await people.open("/", url=site)
    assert await person.page.evaluate("[navigator.clipboard, navigator.share]") == [None, None]
    await person.press("Race a friend")
    await person.press("Copy link")
    await person.sees("Copied")
    invite = site + person.path
    await eventually(lambda: person.page.get_by_alt_text("QR code").evaluate("image => image.naturalWidth"))
    await person.page.get_by_title("Change your name").click()
    await person.page.keyboard.press("ControlOrMeta+V")
    await expect(person.page.locator("dialog input")).to_have_value(invite)
