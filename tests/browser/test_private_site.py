import pytest

from samedeal.features.accounts.invites import Invites
from samedeal.features.moderation.service import Moderation

pytestmark = pytest.mark.settings(invite_only=True)


@pytest.fixture
async def host(world):
    invite = await world.nodes[0].services[Invites].make()
    return await (await world.connect()).hello(invite=invite, name="Grandma")


async def test_a_stranger_is_told_and_the_hosts_link_lets_them_in_for_good(world, people):
    person = await people.open("/")
    await person.sees("This site is private. Ask someone")
    await person.page.goto("/invite/abcdefabcdefabcd")
    await person.sees("that link is no invitation")
    await person.page.goto(f"/invite/{await world.nodes[0].services[Invites].make()}")
    await person.open_section("/friends")
    await person.page.reload()
    await person.sees("Run an event")


async def test_a_friends_link_to_a_lobby_is_enough(world, people, host):
    person = await people.open(f"/race/{await world.lobby(host)}")
    await person.sees("Grandma")


async def test_a_member_signs_in_on_a_new_device_and_downloads_results(world, people, host):
    event = await world.event(host, host, rounds=1)
    (game,) = await world.round(host, event, host)
    await host.do(game, "s-w resign")
    await world.advance(seconds=1)
    person = await people.open(f"/link/{(await host.ask('device_link'))['code']}")
    await person.sees("Grandma")
    await person.page.locator("main .primary").click()
    await person.page.wait_for_url(lambda url: "/link/" not in url)
    await person.page.goto(f"/event/{event}")
    async with person.page.expect_download() as download:
        await person.press("Spreadsheet")
    assert (await (await download.value).path()).read_bytes().startswith(b"PK")


async def test_a_big_screen_opens_on_a_tv_and_a_ban_puts_it_out(world, people, host):
    tv = await people.open(f"/event/{await world.event(host, host)}/screen")
    await tv.sees("Grandma")
    token = await tv.page.evaluate("localStorage.getItem('samedeal.token')")
    await world.nodes[0].services[Moderation].ban(token.partition(".")[0])
    await tv.sees("This site is private")
    assert await tv.page.get_by_text("Grandma").count() == 0
