import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP, PHONE, SIDEWAYS, parts
from tests.support.boards import MICROSOFT_1, PYSOL_KLONDIKE_31999
from tests.support.deals import SEEDS, moves_to_decide

SEED, LINE = SEEDS["freecell"].values()
BY_HAND = {"autoHome.freecell": "off"}


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, LAPTOP], ids=["drag", "drag sideways", "keys"])
async def test_a_game_is_won(people, world, size):
    person = await people.open(f"/play/freecell?seed={SEED}", size, stored=BY_HAND)
    await person.reaches(0)

    async def by_key(move):
        source, target, count = parts(move)
        if count > 1 or (source[0] == target[0] == "t" and not await person.cards(target)):
            await person.pile(source).focus()
            keys = ["ArrowUp"] * (count - 1) + ["Space"] if count > 1 else ["ArrowDown", "Space"]
        else:
            keys = [key_of(source)]
        for key in (*keys, key_of(target)):
            await person.page.keyboard.press(key)

    def key_of(pile):
        return (
            "qwer"[int(pile[1]) - 1]
            if pile[0] == "c"
            else ("Shift+" if pile[0] == "f" else "") + f"Digit{pile[1]}"
        )

    await person.play_each_kind(
        world, " ".join(moves_to_decide("freecell")), by_key if size == LAPTOP else None
    )
    await person.sees("You won!")


async def test_safe_cards_go_home_by_themselves_and_a_run_that_cannot_move_says_why(people):
    person = await people.open("/play/freecell?microsoft=1")
    await person.sees("Microsoft deal 1")
    await person.reaches(0)
    await person.tap("t6")
    await person.reaches(1)
    await person.tap("t6")
    await expect(person.pile("f4")).to_have_attribute("aria-label", "foundation 4: ace of spades")
    await expect(person.pile("c1")).to_have_attribute("aria-label", "cell 1: 3 of diamonds")
    await expect(person.pile("f1").locator(".card")).to_have_count(2)
    assert await person.cards("f1") == ["AC", "2C"]
    await person.tap("t3", count=5)
    await person.sees("Cards move together only if they go down in alternating colours.")


async def test_the_lesson(people):
    person = await people.open("/learn/freecell")
    await person.reaches(0)
    await person.play("t2-f3 t2-t3 t4-c1 t4-f4 t3-t5x2 c1-t7", person.by_tap)
    await person.sees("That’s the game")


async def test_the_sheets_take_a_number_or_a_pasted_board(people):
    person = await people.open("/")
    await person.open_section("/play")
    await person.press("Winnable deals and options")
    await person.page.get_by_label("Or name a deal").fill("31999")
    await expect(person.page.get_by_label("PySolFC", exact=True)).to_be_checked()
    await person.press("Deal")
    await person.sees("PySolFC deal 31999")
    await person.reaches(0)
    assert await person.cards("t1") == ["4C"]

    for sheet, action, board in (
        ("Winnable deals and options", "Deal", MICROSOFT_1),
        ("Custom race", "Create the race", PYSOL_KLONDIKE_31999),
    ):
        await person.page.goto("/play" if action == "Deal" else "/friends")
        await person.press(sheet)
        await person.page.get_by_text("Or paste a layout").click()
        await person.page.locator("textarea").fill(board.replace("6S", "6X"))
        await person.press(action)
        await person.sees("'6X' is not a card")
        await person.page.locator("textarea").fill(board)
        await person.press(action)
        await (person.reaches(0) if board == MICROSOFT_1 else person.sees("The host chose this deal"))


async def test_a_parameter_that_looks_like_a_deal_is_named(people):
    person = await people.open("/play/klondike?game=31999&draw=3&utm_source=5")
    await person.sees("“game=31999”")
    await person.press("PySolFC deal 31999")
    await expect(person.page.locator(".titles")).to_contain_text("Klondike, draw 3Solo · PySolFC deal 31999")
