"""A player who moves between devices, and one who meets the operator."""

import json

from playwright.async_api import expect

from samedeal.features.moderation.service import Moderation
from samedeal.features.moderation.store import ModerationStore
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
    await phone.sees("1 day in a row")
    await is_playing_as(phone, "Ada")

    assert await phone.page.evaluate("localStorage.clear() ?? document.cookie") == ""
    await phone.page.reload()
    await is_playing_as(phone, "Ada")

    await laptop.press("Sign others out")
    await laptop.press("Sign them out")
    await phone.press("Sign in")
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

    await phone.page.get_by_label("Keep my games private").check()
    await phone.sees("Saved")
    async with phone.page.expect_download() as started:
        await phone.press("Download")
    data = json.loads((await (await started.value).path()).read_text())
    assert (data["account"]["unlisted"], data["games"][0]["record"]["result"]["home"]) == (True, 3)

    reader = await people.open("/board/klondike-3", player=bob)
    await reader.sees("Ada")
    await phone.press("Delete my player")
    await phone.press("Keep my player")
    await expect(phone.page.get_by_role("button", name="Delete my player")).to_be_enabled()
    assert await phone.page.get_by_role("button", name="Delete my player").evaluate(
        "button => button.click() ?? document.querySelector('dialog[open] .danger').disabled"
    ), "the second tap of a double tap cannot agree"
    await phone.press("Delete for good")
    await phone.sees("Your player is deleted")
    await reader.sees("First place is free")
    await laptop.sees("Start afresh?")
    await phone.press("Today’s deals")
    await phone.sees("Played here before?")
    await expect(phone.page.get_by_title("Change your name")).not_to_contain_text("Ada")


async def test_a_held_result_is_explained_and_a_name_is_reported(people, world, bob):
    strict = world.nodes[0]
    ada = await world.player("Ada", strict)
    won = await world.daily(ada, 52, seconds=2)
    person = await people.open("/", player=ada)
    await person.sees("Held for the operator to look at")
    await person.page.goto("/board/klondike-3")
    await person.sees("until the operator has looked at it")
    await strict.services[Moderation].approve(won["game"])
    await person.sees("1st of 1")

    reader = await people.open("/board/klondike-3", player=bob)
    await reader.press("Ada")
    await reader.page.locator(".titles a").click()
    await reader.press("Report name")
    await reader.press("Report")
    await reader.sees("Reported")
    assert await strict.services[ModerationStore].reports() == {ada.id: {bob.id: "Ada"}}


async def test_a_double_tap_makes_one_code_and_it_stays_in_view(people, ada):
    person = await people.open("/account", player=ada)
    await person.sees("Make a code")
    await person.double_tap("Make a code")
    code = await person.page.locator(".recovery").inner_text()
    await person.page.mouse.click(5, 5)
    await expect(person.page.locator(".recovery")).to_have_count(1)

    other = await people.open("/recover")
    await other.page.get_by_label("Recovery code").fill(code)
    await other.press("Find my player")
    await other.sees("Play as Ada?")
    await other.double_tap("Yes, that’s me")
    await is_playing_as(other, "Ada")
    assert (await ada.ask("account"))["devices"] == 2

    await other.press("My account")
    await other.press("Sign others out")
    await other.sees("Your recovery code goes on working")
    await other.press("Sign them out")
    await other.sees("on this device only")
    await other.sees("You made one on")


async def test_signing_out_the_device_that_holds_the_code_warns_and_offers_another(people, ada):
    await ada.ask("recovery_code")
    person = await people.open(f"/link/{(await ada.ask('device_link'))['code']}")
    await person.press("Yes, that’s me")
    await person.press("My account")
    await person.press("Sign others out")
    await person.sees("so it stops working too")
    await person.press("Sign them out")
    await person.sees("Make a recovery code?")
    await person.press("Make a code")
    await person.sees("it is shown only now")


async def test_a_device_link_says_what_would_be_left_behind(people, ada, bob):
    await bob.ask("club_create", name="Family")
    await bob.ask("daily", challenge="calculation")
    person = await people.open(f"/link/{(await ada.ask('device_link'))['code']}", player=bob)
    await person.sees("left behind, with a daily under way, 1 club and its name")


async def test_the_count_of_devices_stays_true_and_a_signed_out_one_takes_a_new_link(people, ada):
    laptop = await people.open("/account", LAPTOP, ada)

    async def new_link():
        await laptop.press("Add a device")
        return await laptop.page.get_by_label("Device link").input_value()

    link = await new_link()
    await laptop.press("Close")
    phone = await people.open(link)
    await phone.press("Yes, that’s me")
    await laptop.sees("on 2 devices")
    await ada.ask("sign_out_others")
    await phone.sees("Start afresh?")
    await phone.page.goto(await new_link())
    await phone.press("Yes, that’s me")
    await is_playing_as(phone, "Ada")
