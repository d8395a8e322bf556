"""Text as people type it, browsers that are a little odd, and results that are told one way."""

import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.support.deals import SEEDS, easy_klondike
from tools.chromium import FLAGS, installed_chromium

pytestmark = pytest.mark.any_pace


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ms100000", "Microsoft deal 100000"),
        ("11.982", "Microsoft deal 11982"),
        ("６１７", "Microsoft deal 617"),
        ("family\u00a0night", "“family night”"),
    ],
)
async def test_a_deal_typed_into_the_sheet(people, ada, typed, shown):
    person = await people.open("/", LAPTOP, ada)
    await person.open_section("/play")
    await person.press("Winnable deals and options")
    await person.page.get_by_role("radio", name="FreeCell").check(force=True)
    await person.page.get_by_label("Or name a deal").fill(typed)
    await person.page.keyboard.press("Enter")
    await person.reaches(0)
    assert shown in await person.page.locator(".titles p").text_content()


async def test_a_race_s_code_typed_in_full_width_letters(people, world, ada):
    code = await world.lobby(ada)
    person = await people.open("/friends")
    await person.page.get_by_label("Race code").fill("".join(chr(ord(letter) + 0xFEE0) for letter in code))
    await person.page.keyboard.press("Enter")
    await person.sees("Waiting for Ada to start")


async def test_a_challenge_that_is_finished_too_slowly_has_one_verdict(people, world, ada, bob):
    line = SEEDS["klondike-1"]["line"]
    ghost = await bob.do(await bob.play(SEEDS["klondike-1"]["seed"]), line)
    first, rest = line.split(" ", 1)
    duel = await ada.do(await ada.ask("duel_start", game=ghost["game"]), first)
    await world.advance(seconds=5)
    await ada.do(duel, rest)
    person = await people.open(f"/game/{duel['game']}", player=ada)
    await person.press("Result")
    await person.sees("You lost to Bob")
    await expect(person.page.get_by_text("You won")).to_have_count(0)


async def test_go_back_brings_a_timed_game_back_as_it_was(people, world, ada):
    person = await people.at_table(ada, {"game": "klondike", "timed": True}, easy_klondike())
    await person.play("t1-f1 t2-f2")
    await world.advance(seconds=61)
    await person.press("Restart")
    await person.press("Go back")
    await person.reaches(2)
    await expect(person.page.locator(".time dd")).to_contain_text("1:")
    assert int(await person.page.locator(".score dd").text_content()) <= 25 - 12


@pytest.mark.usefixtures("compiled_solver")
async def test_play_on_from_a_move_that_was_undone(people, ada):
    game = await ada.ask("play", rules={"game": "klondike"}, deal={"layout": easy_klondike()})
    await ada.do(game, "t1-f1 undo s-w resign")
    person = await people.open(f"/game/{game['game']}?review", LAPTOP, ada)
    await person.sees("Play on from here")
    await person.page.get_by_label("Move number").fill("1")
    await person.press("Play on from here")
    await person.reaches(1)
    assert await person.cards("f1") == ["AC"]


async def test_an_odd_locale_and_an_unnamed_zone_still_run_an_event(people, world, ada):
    odd = await people.browser.browser_type.launch(
        executable_path=installed_chromium(), args=[*FLAGS, "--accept-lang=en-US@posix"], env={"TZ": "JST-9"}
    )
    try:
        page = await odd.new_page()
        await page.goto(f"{world.nodes[0].url}/friends")
        await page.get_by_role("button", name="Run an event").click()
        await page.get_by_role("radio", name="At a set time").check(force=True)
        # Chromium cannot read that zone, and keeps to UTC.
        await expect(page.get_by_text("In your time zone (UTC+0:00)")).to_be_visible()
        await page.get_by_role("button", name="Create the event").click()
        await page.wait_for_url("**/event/*")
        assert (await ada.ask("event", event=page.url))["time_zone"] == "Etc/GMT+0"
    finally:
        await odd.close()
