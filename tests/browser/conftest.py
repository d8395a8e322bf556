import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.person import People
from tools.chromium import FLAGS, installed_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
async def browsers():
    """Starts each kind of Chromium once. Every person has a context of their own in it."""
    # home.test stands for an address on a home network, where a page is not a secure context.
    flags = [*FLAGS, "--host-resolver-rules=MAP home.test 127.0.0.1"]
    started = {}
    async with async_playwright() as playwright:

        async def browser(whole):
            program = installed_chromium(whole)
            if program not in started or not started[program].is_connected():
                started[program] = await playwright.chromium.launch(executable_path=program, args=flags)
            return started[program]

        yield browser


@pytest.fixture
async def people(world, browsers, request):
    browser = await browsers(whole=request.node.get_closest_marker("whole_browser") is not None)
    people = People(world, browser)
    yield people
    for context in browser.contexts:
        await context.close()
    assert not people.page_errors
