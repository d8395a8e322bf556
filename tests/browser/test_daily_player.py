"""Fewer taps, a table for the thumb, pausing, and slips that cost nothing."""

from playwright.async_api import expect

from tests.browser.person import LAPTOP, PHONE
from tests.support.deals import calculation_layout, easy_klondike

KLONDIKE, CALCULATION = {"game": "klondike"}, {"game": "calculation"}
SEEDED = "/play/klondike?seed=family+night"
TALL = (390, 844)


async def at(people, path, *size, **options):
    person = await people.open(path, *size, **options)
    await person.reaches(0)
    return person


async def test_safe_cards_go_home_by_themselves_until_the_game_is_won(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike(), stored={"autoHome": "on"})
    await person.tap("t1")
    await person.sees("You won!")


async def test_a_card_that_was_taken_back_stays_until_the_next_move(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    await person.page.clock.install()
    await person.play("t1-f1")
    await person.press("Undo")
    await person.reaches(2)
    await person.press("Settings")
    await person.page.get_by_label("Move cards to the foundations").check()
    await person.press("Close")
    await person.page.clock.run_for(2000)
    assert await person.cards("t1") == ["AC"]
    await person.tap("s")
    await expect(person.pile("f1").locator("[data-card=AC]")).to_be_attached()


async def test_restart_and_new_deal_take_one_tap_and_have_a_way_back(people):
    person = await at(people, SEEDED)
    dealt = await person.cards("t7")
    await person.play("s-w s-w")
    waste = await person.cards("w")
    await person.press("New deal")
    await person.reaches(0)
    await person.press("Go back")
    await person.reaches(2)
    assert await person.cards("w") == waste
    await person.page.reload()
    await person.press("Restart")
    await person.reaches(0)
    assert await person.cards("t7") == dealt
    await person.press("Settings")
    await person.press("Help")
    await person.sees("Seed: family night")


async def test_a_tap_on_the_hints_target_plays_it(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    await person.press("Hint")
    target = await person.page.locator(".target").get_attribute("data-pile")
    await person.tap(target)
    await person.reaches(1)
    assert len(await person.cards(target)) == 1


async def test_the_stock_is_by_the_thumb_and_column_one_is_leftmost_for_either_hand(people):
    for hand, stock_is_right in (({}, True), ({"leftHanded": "on"}, False)):
        person = await at(people, SEEDED, TALL, stored=hand)
        stock, first, last = [await person.point(pile) for pile in ("s", "t1", "t7")]
        undo = await person.page.get_by_role("button", name="Undo").bounding_box()
        assert (stock["x"] > 195, undo["x"] > 195) == (stock_is_right, stock_is_right)
        assert stock["y"] > 650
        assert first["x"] < last["x"]
        await person.play("s-w s-w s-w w-t5")
    person = await at(people, SEEDED, TALL, stored={"stock": "top"})
    assert (await person.point("s"))["y"] < 100


async def test_ranks_grow_with_the_setting_and_with_the_text_size(people):
    person = await at(people, SEEDED, LAPTOP)
    rank = person.pile("t1").locator("use").first
    await expect(rank).to_have_attribute("height", "24")
    await person.press("Settings")
    await person.page.get_by_label("Large card faces").check()
    await expect(rank).to_have_attribute("height", "42")
    person = await at(people, SEEDED, PHONE)
    await person.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    await expect(person.pile("t1").locator("use").first).to_have_attribute("height", "46")


async def test_a_pause_covers_the_cards_through_a_reload_and_hiding_the_page_pauses(people):
    person = await at(people, SEEDED)
    await person.play("s-w")
    await person.press("Pause")
    await person.reaches(2)
    await person.page.reload()
    await person.sees("Paused")
    await expect(person.pile("t1")).to_be_hidden()
    await person.page.keyboard.press("d")
    await person.press("Resume")
    await person.play("s-w")
    assert len(await person.cards("w")) == 2
    await person.page.evaluate(
        """() => {
            Object.defineProperty(document, 'hidden', {value: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }"""
    )
    await person.reaches(4)
    await person.sees("Paused")


async def test_a_tap_outside_a_sheet_only_closes_it(people):
    person = await at(people, SEEDED)
    stock = await person.point("s")
    await person.press("Pause")
    await person.press("Settings")
    await person.page.touchscreen.tap(20, 4)  # over the way home
    await expect(person.page.locator("dialog")).to_have_count(0)
    await person.press("Resume")
    await person.tap_at(stock)
    await person.reaches(1)


async def test_keys_work_in_another_alphabet_and_do_not_repeat_or_redo(people):
    person = await at(people, SEEDED, LAPTOP)
    for event in (
        {"key": "\N{CYRILLIC SMALL LETTER VE}", "code": "KeyD"},
        {"key": "d", "code": "KeyD", "repeat": True},
        {"key": "Z", "code": "KeyZ", "ctrlKey": True, "shiftKey": True},
    ):
        await person.page.dispatch_event("body", "keydown", event)
    await person.reaches(1)
    await person.play("s-w")
    assert len(await person.cards("w")) == 2


async def test_a_slow_double_click_is_one_move(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike(), size=LAPTOP)
    await person.play("t1-f1")
    point = await person.point("t2")
    point["y"] += 20
    await person.tap_at(point)
    await person.reaches(2)
    await person.tap_at(point, after_s=0.3)
    await person.play("s-w")
    assert [await person.cards(pile) for pile in ("t2", "w")] == [["AH"], ["8C"]]


async def test_a_long_seed_is_refused_at_its_field_and_choices_are_remembered(people):
    person = await people.open("/")
    await person.open_section("/play")
    await person.press("Winnable deals and options")
    await person.page.get_by_role("group", name="Draw").get_by_label("Three").check()
    await person.page.get_by_label("Or name a deal").fill("x" * 77)
    await person.sees("at most 64 characters. This has 77.")
    await expect(person.page.get_by_label("Winnable")).to_be_disabled()
    await person.page.get_by_label("Or name a deal").fill("x")
    await person.press("Deal")
    await person.sees("Klondike, draw 3")
    await person.press("Home")
    await person.open_section("/play")
    await person.press("Winnable deals and options")
    await expect(person.page.get_by_role("group", name="Draw").get_by_label("Three")).to_be_checked()


async def test_the_pass_and_the_rules_are_shown(people):
    person = await at(people, f"{SEEDED}&draw=3&passes=3&scoring=vegas")
    await person.sees("Vegas scoring")
    await person.play("s-w " * 8 + "w-s")
    await person.sees("Pass 2/3")


async def test_a_foundation_says_what_it_needs(people, ada):
    person = await people.at_table(ada, CALCULATION, calculation_layout("KC"))
    await person.play("s-w")
    await person.tap("w")
    await person.tap("f1")
    await expect(person.page.locator(".toast")).to_contain_text("needs a 2")


async def test_whatever_a_lesson_lights_or_names_can_be_tapped(people):
    for game, piles in (("klondike", "t1 t2 t3 t1"), ("calculation", "s w s w s t4 s t1 s f3")):
        person = await at(people, f"/learn/{game}")
        for seq, pile in enumerate(piles.split(), 1):
            await person.tap(pile)
            await person.reaches(seq)


async def test_a_draw_is_dropped_only_once_answers_have_stopped(people):
    person = await at(people, SEEDED)
    await person.page.clock.install()
    await person.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) {
                if (JSON.parse(text).type !== 'move') return send.call(this, text);
                WebSocket.prototype.send = send;
                window.deliver = () => send.call(this, text);
            };
        }"""
    )
    await person.tap("s")
    await person.page.clock.run_for(2100)
    await person.tap("s")
    await person.sees("were not played")
    await person.page.evaluate("deliver()")
    await person.reaches(1)
    assert len(await person.cards("w")) == 1


async def test_a_pause_reaches_a_second_tab_and_its_game_can_be_replayed(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    await person.play("s-w")
    other = await people.open(person.path, player=ada)
    await other.reaches(1)
    await person.page.get_by_role("button", name="Pause").dblclick()
    await other.sees("Paused")
    await person.press("Resume")
    await person.reaches(2)
    await person.play("t1-f1")
    await expect(other.pile("f1").locator("[data-card=AC]")).to_be_visible()
    await person.end_game()
    await person.sees("Could I have won?")
    await person.page.goto(f"{person.path}?replay")
    await person.page.get_by_role("slider").press("End")
    await expect(person.pile("f1").locator("[data-card=AC]")).to_be_visible()


async def test_a_double_tap_on_new_deal_deals_once(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    await person.play("s-w")
    await person.page.clock.install()
    await person.page.clock.pause_at(await person.page.evaluate("Date.now() / 1000 + 1"))
    await person.press("New deal")
    await person.reaches(0)
    await person.press("New deal")
    await person.play("s-w")
    assert len((await ada.ask("my_data"))["games"]) == 2
