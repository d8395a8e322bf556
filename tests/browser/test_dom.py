"""`fill`, which every screen draws with."""

import pytest

from tests.browser.person import LAPTOP


@pytest.fixture
async def run(people):
    page = (await people.open("/mat", size=LAPTOP)).page
    return lambda body: page.evaluate(
        """async () => {
            const { button, fill, h, meter } = await import("/static/ui/dom.js");
            const box = document.body.appendChild(h("div"));
            BODY
        }""".replace("BODY", body)
    )


async def test_a_button_stays_with_its_translation_and_gets_the_new_listener(run):
    assert await run("""
        const pressed = [];
        const go = (number) => h("button", { onclick: () => pressed.push(number) }, "Go");
        const draw = (number, text) => fill(box, h("p", {}, text), h("div", {}, go(number)));
        draw(1, "one");
        const first = box.querySelector("button");
        first.replaceChildren(h("font", {}, "Los"));  // as a browser's translation does
        draw(2, "one");
        first.click();
        draw(3, "three");
        first.click();
        return [pressed, first.isConnected, box.textContent];
    """) == [[2, 3], True, "threeLos"]


async def test_a_row_changes_in_place_and_keeps_what_its_user_has_done(run):
    assert await run("""
        const draw = (share) => fill(box, h("details", {}, h("input"), meter(share), `${share}%`));
        draw(10);
        const [details, input] = box.querySelectorAll("details, input");
        details.open = true;
        input.focus();
        input.value = "typed";
        draw(50);
        const share = details.querySelector(".meter").style.getPropertyValue("--share");
        return [details.isConnected, details.open, document.activeElement.value, share, details.textContent];
    """) == [True, True, "typed", "0.5", "50%"]


async def test_a_control_never_turns_into_another_and_stays_off_while_it_works(run):
    assert await run("""
        const row = (id) => h("p", { "data-player": id }, id, button("Remove", () => new Promise(() => {})));
        fill(box, ["ada", "bob", "eve"].map(row));
        const [adas, , eves] = box.querySelectorAll("button");
        eves.focus();
        eves.click();
        fill(box, ["eve", "bob"].map(row));
        const { activeElement: focused } = document;
        return [adas.isConnected, focused.parentNode.dataset.player, focused.ariaDisabled];
    """) == [False, "eve", "true"]
