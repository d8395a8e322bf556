"""Screen readers, colour, handedness, stillness and paper."""

import itertools

import pypdfium2
import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from samedeal.games.calculation.rules import Calculation
from tests.browser.person import LAPTOP, PHONE
from tests.browser.tour import every_screen
from tests.support.deals import easy_klondike


async def test_piles_and_cards_have_names_and_moves_are_announced(people, ada):
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())
    await expect(person.pile("t2")).to_have_accessible_name("column 2: 1 face down, ace of diamonds")
    await expect(person.page.locator("[data-card=AD]")).to_have_accessible_name("ace of diamonds")
    await expect(person.page.locator(".pile[aria-label], .card[aria-label]")).to_have_count(13 + 52)
    await person.play("t2-f2 s-w")
    await expect(person.page.locator("#announcer p")).to_have_text(
        ["ace of diamonds to foundation 2. Turned up ace of hearts in column 2.", "Drew 8 of clubs."]
    )
    assert await person.page.evaluate("document.getAnimations().length") == 0, "motion is reduced"


async def test_four_colours_and_a_mirrored_table_are_remembered(people, ada):
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())

    async def looks():
        await person.reaches(0)
        colours = await person.table.locator(".face").evaluate_all(
            "all => all.map(f => getComputedStyle(f).color)"
        )
        return len(set(colours)), (await person.point("s"))["x"] > (await person.point("f4"))["x"]

    assert await looks() == (2, False)
    await person.press("Settings")
    for setting in ("Four-colour deck", "Left-handed table", "Sound"):
        await person.page.get_by_label(setting).check()
    await person.page.reload()
    assert await looks() == (4, True)
    await person.play("t1-f1")


# Only rules that can find something serious are run, and only their violations leave the page.
SERIOUS = """async () => {
    const isSlight = (rule) => rule.impact === "minor" || rule.impact === "moderate";
    const slight = axe._audit.rules.filter(isSlight);
    const rules = Object.fromEntries(slight.map(({id}) => [id, {enabled: false}]));
    const options = {rules, resultTypes: ["violations"], selectors: false, preload: false};
    const {violations} = await axe.run(options);
    return violations.map(({id, nodes}) => [id, nodes[0].html.slice(0, 120)]);
}"""


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", LAPTOP)])
async def test_axe_finds_nothing_serious_on_any_screen(people, world, ada, bob, scheme, size):
    person = await people.open("/", size, ada, color_scheme=scheme)
    await person.page.add_init_script(Axe().axe_script)
    findings = []
    async for place in every_screen(person, world, ada, bob):
        findings += [(*place, *found) for found in await person.page.evaluate(SERIOUS)]
    assert findings == []
    await person.page.evaluate("document.querySelector('h1').style.opacity = 0.1")
    assert [rule for rule, _ in await person.page.evaluate(SERIOUS)] == ["color-contrast"]


TEXT_SIZE_IS = "(size) => getComputedStyle(document.documentElement).fontSize === size"
STICKS_OUT = """() => [...document.querySelectorAll("#screen *, dialog *")]
    .filter((element) => !element.closest(".unseen, .bare, .table, .mat, .titles, .grow, .name"))
    .filter((element) => element.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
    .map((element) => element.className.baseVal ?? (element.className || element.tagName))"""


async def test_every_screen_reflows_at_320_px_with_ordinary_and_doubled_text(people, world, ada, bob):
    person = await people.open("/", (320, 568), ada, is_mobile=False)
    findings = {}
    async for place in every_screen(person, world, ada, bob):
        for text_px in (32, 16):
            await person.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
            await person.page.wait_for_function(TEXT_SIZE_IS, arg=f"{text_px}px")
            findings[*place, text_px] = await person.page.evaluate(STICKS_OUT)
    assert {place: found for place, found in findings.items() if found} == {}


async def test_the_mat_prints_whole_on_one_sheet_with_the_engines_sequences(people):
    person = await people.open("/mat", LAPTOP)
    await expect(person.page.locator(".mat-place")).to_have_count(8)
    sequences = [ranks.replace("T", "10") for ranks in Calculation.sequences.values()]
    await expect(person.page.locator(".mat-sequence")).to_have_text(sequences)
    places = [f"{kind} {number}" for kind in ("Foundation: add", "Waste pile") for number in range(1, 5)]
    # Chromium's own dialog starts from upright paper and obeys the page's size. Safari's ignores that size.
    for paper, is_sideways, obeys in itertools.product(("A4", "Letter"), (False, True), (False, True)):
        printed = await person.page.pdf(format=paper, landscape=is_sideways, prefer_css_page_size=obeys)
        (sheet,) = pypdfium2.PdfDocument(printed)
        on_the_sheet = sheet.get_textpage().get_text_bounded()
        assert [place for place in places if place not in on_the_sheet] == [], (paper, is_sideways, obeys)


# A word that lies on two lines, although it would fit across a phone. A row may have no room for a long name.
BROKEN_WORDS = """() => {
    const found = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        if (!parent.checkVisibility() || parent.closest(".unseen, .bare, code, .invite")) continue;
        if (parent.closest(":not(.step) > .name")) continue;
        for (const word of node.data.matchAll(/\\p{L}{2,20}/gu)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
            if (lines.size > 1) found.push(word[0]);
        }
    }
    return found;
}"""


async def test_no_word_is_broken_on_a_narrow_phone_in_german(people, world, ada, bob):
    await bob.ask("rename", name="Wolfeschlegelstein")
    person = await people.open("/", (320, 568), ada, locale="de-DE")
    findings = {
        place: await person.page.evaluate(BROKEN_WORDS)
        async for place in every_screen(person, world, ada, bob)
    }
    assert {place: found for place, found in findings.items() if found} == {}
    await person.page.evaluate("document.querySelector('h1').style.width = '1em'")
    assert await person.page.evaluate(BROKEN_WORDS)
