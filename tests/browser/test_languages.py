"""Choosing a language, and every screen in one that is longer than English."""

import re

import pytest
from playwright.async_api import expect

from samedeal.language import best_language
from samedeal.language.catalogues import PSEUDO
from tests.browser.person import PHONE
from tests.browser.tour import every_screen
from tests.support.deals import easy_klondike

pytestmark = pytest.mark.usefixtures("compiled_solver")

WORDS_ON_THE_PAGE = """() => {
    const copy = document.body.cloneNode(true);
    const untranslated = "svg, noscript, code, .code, .languages, option[lang], .big-screen aside p";
    for (const element of copy.querySelectorAll(untranslated)) element.remove();
    const labels = ["aria-label", "title", "placeholder", "alt", "data-label"];
    return [document.title, ...[...copy.querySelectorAll("*")].flatMap((element) => [
        ...[...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")),
        ...labels.map((name) => element.getAttribute(name)),
    ])].join(" ");
}"""
NOT_OURS = {"samedeal", "Ada", "Bob", "Family", "Friday", "cup", "Microsoft", "PySolFC", "XA"}

CLIPPED = """() => {
    const isCut = (element) => {
        const {display, overflowX, overflowY} = getComputedStyle(element);
        const isTooWide = display !== "inline" && element.scrollWidth > element.clientWidth + 1;
        const isTooHigh = overflowY === "hidden" && element.scrollHeight > element.clientHeight + 2;
        const hasEdges = overflowX !== "visible" || element.matches(".button, .panel, .segments > *, th, td");
        return element.getBoundingClientRect().right > innerWidth + 1 || (hasEdges && isTooWide) || isTooHigh;
    };
    const all = [...document.querySelectorAll("#screen *, dialog *")]
        .filter((element) => element.textContent.trim() && element.checkVisibility())
        .filter((element) => !element.closest(".unseen, .bare, .card, .me, .name, .one-line"));
    const scrolls = document.documentElement.scrollWidth > document.documentElement.clientWidth;
    const describe = ({parentElement, className, tagName, textContent}) =>
        `${parentElement.className} > ${className || tagName}: ${textContent.slice(0, 30)}`;
    return [...(scrolls ? ["the page"] : []), ...all.filter(isCut).map(describe)];
}"""


async def test_no_screen_has_english_or_cuts_longer_words_off(people, world, ada, bob):
    person = await people.open("/", PHONE, ada, locale=PSEUDO, is_mobile=False)
    findings = {}
    async for place in every_screen(person, world, ada, bob, reloads=True):
        words = set(re.findall(r"[A-Za-z]*[a-z][A-Za-z]+", await person.page.evaluate(WORDS_ON_THE_PAGE)))
        findings[place] = [*(words - NOT_OURS), *await person.page.evaluate(CLIPPED)]
    assert {place: found for place, found in findings.items() if found} == {}


async def test_the_browser_decides_until_the_picker_overrides_it(people):
    person = await people.open("/", locale="es-MX")
    html = person.page.locator("html")
    await expect(html).to_have_attribute("lang", "es")
    await person.sees("viernes, 1 de enero")

    await person.page.locator(".masthead button:has([href='#icon-globe'])").click()
    names = ["English", "Deutsch", "Español", "Français", "日本語", "Português (Brasil)"]
    await expect(person.page.locator(".languages button")).to_have_text(names)
    await person.page.get_by_role("button", name="日本語").click()
    await expect(html).to_have_attribute("lang", "ja")
    await person.page.goto("/play/klondike")
    await person.reaches(0)
    person.language = best_language("ja")
    loaded = await person.page.evaluate("performance.getEntriesByType('resource').map(file => file.name)")
    assert {url.partition("lang=")[2] for url in loaded if ".js" in url} == {"ja"}

    for name in ("Settings", "日本語", "Use my browser’s language"):
        await person.press(name)
    await expect(html).to_have_attribute("lang", "es")


async def test_a_german_table_has_german_court_cards_refusals_and_hints(people, ada):
    german = best_language("de")
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike(), locale="de-AT")
    await person.drag("t2-t3")
    await expect(person.page.locator(".toast")).not_to_contain_text("column")
    await person.press("Hint")
    await expect(person.page.locator(".hint")).to_contain_text(
        re.compile(
            "|".join(german.t("Put the {card} on its foundation.", card=f"A{suit}") for suit in "♣♦♥♠")
        )
    )

    await person.page.goto("/play/freecell?microsoft=1")
    for card, letter in (("JD", "B"), ("QC", "D"), ("KH", "K")):
        await expect(person.page.locator(f"[data-card={card}] use").first).to_have_attribute(
            "href", f"#rank-{letter}"
        )


LEFT_EDGES = """(element, parts) => parts.map((part) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(part));
    const [range, at] = [new Range(), walker.currentNode.data.indexOf(part)];
    range.setStart(walker.currentNode, at);
    range.setEnd(walker.currentNode, at + part.length);
    return range.getBoundingClientRect().left;
})"""


async def test_a_right_to_left_name_leaves_its_sentence_in_order(people, world, ada):
    sara = await world.player("سارة!")
    code = await world.lobby(sara, ada)
    club = (await ada.ask("club_create", name="Family"))["club"]
    await sara.ask("club_join", club=club)
    person = await people.open(f"/race/{code}", player=ada)

    # Her exclamation mark ends her name, so it stands to its left.
    edges = await person.page.locator(".waiting-for").evaluate(LEFT_EDGES, ["for", "!", "سارة", "start"])
    assert edges == sorted(edges)
    await person.page.goto(f"/club/{club}")
    await person.press("Manage")
    await person.page.locator("dialog .member button").click()
    edges = await person.page.locator("dialog h2").last.evaluate(LEFT_EDGES, ["Remove", "!", "سارة", "?"])
    assert edges == sorted(edges)


async def test_the_page_and_the_server_fill_a_message_in_alike(people):
    person = await people.open("/", locale="fr-FR")
    text = (
        "{n, plural, =2 {deux {who}} one {# {who, select, Ada {A} other {B}}} other {# x}} "
        "{n, selectordinal, one {#er} other {#e}}"
    )
    cases = [{"n": n, "who": who} for n in (0, 1, 2, 1234) for who in ("Ada", "سارة")]
    filled = await person.page.evaluate(
        "([text, cases]) => import('/static/ui/language.js').then(({t}) => cases.map((one) => t(text, one)))",
        [text, cases],
    )
    assert filled == [best_language("fr").t(text, **case) for case in cases]
    assert (filled[0], filled[2], filled[6]) == ("0 A 0e", "1 A 1er", "1\u202f234 x 1\u202f234e")


async def test_a_plural_can_count_by_an_element(people, bob):
    game = await bob.ask("daily", challenge="calculation")
    person = await people.open(f"/game/{game['game']}", locale="fr")
    await expect(person.page.locator(".closed .figure")).to_have_text("4 cartes sur 52")
    await expect(person.page.locator(".closed .figure strong")).to_have_text("4")
