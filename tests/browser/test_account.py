"""A player who moves between devices, and one who meets the operator."""

import json

from playwright.async_api import expect

from tests.browser.person import LAPTOP


async def is_playing_as(person, name):
    await expect(person.page.get_by_title("Change your name")).to_contain_text(name)


async def test_a_player_is_linked_kept_by_the_cookie_recovered_and_deleted(people, world, ada, bob):
    await world.daily(ada, 3)
    laptop = await people.open("/account", LAPTOP, ada)
    await laptop.press("Make a code")
    code = await laptop.page.locator(".recovery").inner_text()
    await laptop.press("Close")
    await laptop.press("Add a device")
    await laptop.page.wait_for_function("() => document.querySelector('dialog img')?.naturalWidth > 0")
    phone = await people.open(await laptop.page.get_by_label("Device link").input_value())
    await phone.press("Yes, that’s me")
    await phone.sees("Day streak")
    await is_playing_as(phone, "Ada")

    assert await phone.page.evaluate("localStorage.clear() ?? document.cookie") == ""
    await phone.page.reload()
    await is_playing_as(phone, "Ada")

    await laptop.press("Sign others out")
    await laptop.press("Sign them out")
    await phone.press("I have a code")
    await expect(phone.page.get_by_title("Change your name")).to_be_visible()
    other_tab = await phone.page.context.new_page()
    await other_tab.goto("/account")
    await expect(other_tab.get_by_title("Change your name")).to_be_visible()
    await phone.page.get_by_label("Recovery code").fill(code[:-2])
    await phone.press("Find my player")
    await phone.sees("That code is mistyped")
    await phone.page.get_by_label("Recovery code").fill(code.lower())
    await phone.press("Find my player")
    await phone.press("Yes, that’s me")
    await expect(other_tab.get_by_title("Change your name")).to_contain_text("Ada")
    await other_tab.close()
    await phone.press("My account")

    await phone.page.get_by_label("Keep my games off the live list").check()
    await phone.sees("Saved")
    async with phone.page.expect_download() as started:
        await phone.press("Download")
    data = json.loads((await (await started.value).path()).read_text())
    assert (data["account"]["unlisted"], data["games"][0]["record"]["result"]["home"]) == (True, 3)

    reader = await people.open("/board/klondike-3", player=bob)
    await reader.sees("Ada")
    await phone.press("Delete my player")
    await phone.press("Keep my player")
    assert await phone.page.get_by_role("button", name="Delete my player").evaluate(
        "button => button.click() ?? document.querySelector('dialog[open] .danger').disabled"
    ), "the second tap of a double tap cannot agree"
    await phone.press("Delete for good")
    await phone.sees("Your player is deleted")
    await reader.sees("First place is free")
    await laptop.sees("Start afresh?")
    await phone.press("Today’s deals")
    await phone.sees("My profile")
    await expect(phone.page.get_by_title("Change your name")).not_to_contain_text("Ada")


async def test_a_held_result_is_explained_and_a_name_is_reported(people, world, bob):
    strict = world.nodes[0]
    ada = await world.player("Ada", strict)
    won = await world.daily(ada, 52, seconds=2)
    person = await people.open("/", player=ada)
    await person.press("Held for the operator to look at : Klondike, draw 3")
    await person.sees("until the operator has looked at it")
    await strict.features.moderation.service.approve(won["game"])
    await person.sees("1st of 1")

    reader = await people.open("/board/klondike-3", player=bob)
    await reader.press("Ada")
    await reader.page.locator(".titles a").click()
    await reader.press("Report name")
    await reader.press("Report")
    await reader.sees("Reported")
    assert await strict.features.moderation.store.reports() == {ada.id: {bob.id: "Ada"}}
