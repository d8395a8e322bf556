import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.person import People
from tools.chromium import FLAGS, installed_chromium

expect.set_options(timeout=20_000)


@pytest.fixture
async def people(world, request):
    async with async_playwright() as playwright:
        # home.test stands for an address on a home network, where a page is not a secure context.
        flags = [*FLAGS, "--host-resolver-rules=MAP home.test 127.0.0.1"]
        whole = request.node.get_closest_marker("whole_browser") is not None
        browser = await playwright.chromium.launch(executable_path=installed_chromium(whole), args=flags)
        people = People(world, browser)
        yield people
        await browser.close()
    assert not people.page_errors
