"""What the page says is kept, or private, is."""

import json

from playwright.async_api import expect

from tests.browser.person import LAPTOP


async def test_the_download_holds_all_of_my_data(people, world, ada):
    await world.event(ada, ada)
    person = await people.open("/account", player=ada)
    async with person.page.expect_download() as started:
        await person.press("Download")
    saved = json.loads((await (await started.value).path()).read_text())
    assert saved.keys() == (await ada.ask("my_data")).keys() - {"type", "re", "next"}
    assert saved["events"][0]["name"] == "Friday cup"


async def test_nothing_that_looks_read_only_lets_anyone_join(people, world, ada, bob):
    club = (await ada.ask("club_create", name="Family"))["club"]
    await world.daily(ada, home=2, challenge="klondike-1")
    person = await people.open(f"/club/{club}", LAPTOP, ada)
    await person.page.get_by_text("How it is scored").click()
    assert (await ada.ask("club", club=club))["read_only_link"] is None  # Looking shares nothing.
    async with person.page.expect_request("**/table.xlsx") as download:
        await person.press("Spreadsheet")
    file_link = (await download.value).url
    read_only = (await ada.ask("club", club=club))["read_only_link"]
    assert file_link.split("/")[4] == read_only
    assert await bob.refused("club_join", club=read_only) == "read_only_link"
    await person.page.goto(f"/club/{read_only}")
    await person.sees("How it is scored")
    assert person.path == f"/club/{read_only}"


async def test_a_private_player_s_profile_and_race(people, world, ada, bob):
    await ada.ask("account", unlisted=True)
    code, *_ = await world.race(ada, bob)
    stranger = await people.open(f"/race/{code}/watch")
    await stranger.sees("This player keeps their games private.")
    await ada.ask("race_end", race=code)
    await stranger.sees("Standings")
    await expect(stranger.page.get_by_text("Ada")).to_have_count(0)
    await stranger.page.goto(f"/player/{ada.id}")
    await stranger.sees("Ada keeps their games private.")
    await expect(stranger.page.locator(".calendar")).to_have_count(0)


async def test_another_device_follows_the_name_and_the_switch(people, world, ada):
    await ada.ask("account", unlisted=True)
    person = await people.open("/account", LAPTOP, ada, url=(await world.add_node()).url)
    await expect(person.page.get_by_role("checkbox")).to_be_checked()
    await ada.ask("account", unlisted=False)
    await expect(person.page.get_by_role("checkbox")).not_to_be_checked()
    await ada.ask("rename", name="Lovelace")
    await expect(person.page.locator(".me")).to_contain_text("Lovelace")


async def test_a_deleted_player_s_live_game_ends_at_once(people, ada):
    game = await ada.do(await ada.play(), "s-w")
    watcher = await people.open(f"/game/{game['game']}")
    await watcher.sees("Ada")
    await ada.ask("delete_account", player=ada.id)
    await watcher.sees("Nothing on this table")
    await expect(watcher.page.get_by_text("Ada")).to_have_count(0)
