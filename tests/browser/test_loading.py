"""The page arrives in a few files of one release, and outlasts a lost signal."""

import pytest
from playwright.async_api import expect

from tests.support.proxy import Proxy

NEXT_WORKER_INSTALLED = """async () => {
    const registration = await navigator.serviceWorker.ready;
    const isInstalled = () => (registration.waiting ?? registration.active).scriptURL.endsWith("lang=de");
    while (!isInstalled()) await new Promise(requestAnimationFrame);
}"""


async def test_a_return_asks_for_no_script_and_a_screen_comes_when_it_is_needed(people, world):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await people.open("/play/klondike", url=f"http://home.test:{proxy.port}")
        await person.reaches(0)
        assert not [path for path in proxy.paths if "club" in path]
        await person.page.goto("about:blank")
        proxy.paths.clear()
        await person.page.goto("/play/klondike")
        await person.reaches(0)
        assert set(proxy.paths) <= {"/play/klondike", "/ws", "/cookie"}


async def test_a_page_whose_release_has_gone_reloads_and_runs_no_mix(people, world):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await people.open("/rules/klondike", url=f"http://127.0.0.1:{proxy.port}")
        await person.page.get_by_title("Change your name").click()
        await person.page.evaluate("window.isOldPage = true")
        world.nodes[0].gateway._site.release = "newer"
        async with person.page.expect_response(lambda response: response.status == 404):
            await person.press("My account")
        proxy.cut()  # the old node stops
        await person.sees("There is no sign-up")
    loaded = await person.page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    assert {url.partition("?v=")[2].partition("&")[0] for url in loaded if ".js" in url or ".css" in url} == {
        "newer"
    }
    assert not await person.page.evaluate("window.isOldPage")


async def test_a_screen_that_is_first_needed_offline_comes_with_the_signal(people):
    person = await people.open("/rules/klondike")
    await person.page.get_by_title("Change your name").click()
    await person.page.context.set_offline(True)
    async with person.page.expect_event("requestfailed", lambda request: "account" in request.url):
        await person.press("My account")
    await person.page.context.set_offline(False)
    await person.sees("There is no sign-up")


@pytest.mark.whole_browser
async def test_opened_with_no_signal_it_shows_its_own_screen_and_then_carries_on(people, world, ada):
    node = await world.add_node()
    person = await people.open("/", player=ada, url=node.url)
    await person.page.evaluate("navigator.serviceWorker.ready")
    await world.stop_node(node)
    await person.page.goto("/play/klondike")
    await expect(person.page.get_by_role("heading")).to_have_text("No signal")
    await world.add_node(node.port)
    await person.reaches(0)


async def test_a_new_service_worker_does_not_take_over_while_the_site_is_open(people):
    person = await people.open("/")
    await person.page.evaluate("navigator.serviceWorker.ready")
    await person.page.goto("/?lang=de")
    await person.page.evaluate(NEXT_WORKER_INSTALLED)
    await person.page.goto("/play/klondike?lang=de")
    await person.reaches(0)
    assert (await person.page.evaluate("navigator.serviceWorker.controller.scriptURL")).endswith("lang=en")


async def test_two_servers_on_one_host_each_keep_their_cookie(people, world):
    first, second = world.nodes[0], await world.add_node()
    person = await people.open("about:blank")
    names = []
    for node in (first, second):
        async with person.page.expect_response("**/cookie"):
            await person.page.goto(node.url)
        names.append(await person.page.evaluate("localStorage['samedeal.token']"))
    await person.page.goto(f"{first.url}/healthz")
    await person.page.evaluate("localStorage.clear()")
    await person.page.goto(first.url)
    await person.sees("the same deal for everyone")
    assert await person.page.evaluate("localStorage['samedeal.token']") == names[0] != names[1]
