"""`fill`, which every screen draws with."""

from tests.browser.person import LAPTOP

BUTTONS = """async (work) => {
    const { fill, h } = await import("/static/ui/dom.js");
    const [box, pressed] = [document.body.appendChild(h("div")), []];
    const button = (number) => h("button", { onclick: () => pressed.push(number) }, "Go");
    const draw = (number, text) => fill(box, h("p", {}, text), h("div", {}, button(number)));
    draw(1, "one");
    const first = box.querySelector("button");
    first.replaceChildren(h("font", {}, "Los"));  // as a browser's translation does
    draw(2, "one");
    first.click();
    draw(3, "three");
    first.click();
    return [pressed, first.isConnected, box.textContent];
}"""


async def test_a_button_that_looks_the_same_stays_and_gets_the_new_listener(people):
    person = await people.open("/mat", size=LAPTOP)
    assert await person.page.evaluate(BUTTONS) == [[2, 3], True, "threeLos"]
