"""The page does not wait for what it knows, and the table keeps its place through slips and breaks."""

import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.browser.test_connection import through
from tests.support.client import eventually
from tests.support.deals import easy_klondike, losing_calculation
from tests.support.proxy import Proxy

KLONDIKE = {"game": "klondike"}
NOTE_MOVES = """() => {
    const send = WebSocket.prototype.send;
    window.moves = [];
    WebSocket.prototype.send = function (text) {
        if (JSON.parse(text).move) moves.push(JSON.parse(text).move);
        send.call(this, text);
    };
    const now = performance.now();
    performance.now = () => now; // A slow machine must not make the line look dead.
}"""


async def test_draws_and_drags_go_out_at_once_and_a_seen_card_shows_before_its_answer(people, world, ada):
    game = await ada.do(await ada.ask("play", rules=KLONDIKE, deal={"layout": easy_klondike()}), "s-w " * 24)
    async with Proxy(world.nodes[0].port) as proxy:
        person = await people.open(f"/game/{game['game']}", player=ada, url=f"http://127.0.0.1:{proxy.port}")
        await person.reaches(24)
        await person.page.evaluate(NOTE_MOVES)
        proxy.flowing.clear()
        for move in ("w-s", "s-w", "s-w", "t1-f1", "t2-f2"):
            await person.by_drag(move)
        assert await person.page.evaluate("moves") == ["w-s", "s-w", "s-w", "t1-f1", "t2-f2"]
        assert (await person.cards("w"), await person.cards("t2")) == (["8C", "8D"], ["??"])
        proxy.flowing.set()
        await person.reaches(29)


async def test_a_refused_move_takes_back_those_behind_it(people, world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await through(proxy, people, ada)
        await person.page.evaluate(NOTE_MOVES)
        proxy.flowing.clear()
        for move in ("s-w", "t1-t7", "s-w", "s-w"):
            await person.by_drag(move)
        assert (await person.cards("t1"), len(await person.cards("w"))) == ([], 3)
        proxy.flowing.set()
        await person.sees("2 later moves were taken back too.")
        assert (await person.cards("t1"), await person.cards("w")) == (["AC"], ["8C"])


async def test_one_undo_takes_back_a_move_and_the_cards_that_followed_even_after_a_reload(people):
    person = await people.open("/play/freecell?microsoft=1", LAPTOP)
    await person.reaches(0)
    for key in "6c6c":
        await person.page.keyboard.press(key)
    await person.reaches(5)
    await person.page.reload()
    await person.reaches(5)
    await person.press("Undo")
    await person.reaches(9)
    await expect(person.page.locator(".moves dd")).to_have_text("1")
    await person.page.reload()
    await person.reaches(9)
    # On AZERTY, Q lies where A does on QWERTY.
    await person.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "q", "code": "KeyA"})
    await expect(person.pile("c1").locator(".picked")).to_be_attached()


async def test_the_way_back_takes_the_place_of_undo_until_the_first_move(people):
    person = await people.open("/play/klondike?draw=3")
    await person.reaches(0)
    await person.play("s-w")
    covered = person.pile("w").locator(".edge").filter(visible=True)
    await expect(covered).to_have_count(2)
    await person.press("Restart")
    back = person.page.get_by_role("button", name="Go back")
    await expect(back).to_be_focused()
    await expect(person.page.locator(".titles p")).to_have_text("Solo")
    await person.page.reload()
    await expect(back).to_be_visible()
    await person.reaches(0)
    await person.play("s-w")
    await expect(back).to_be_hidden()


async def test_a_practice_clock_stands_at_home_and_offline_and_undo_uncovers_the_cards(people, world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await through(proxy, people, ada)
        game = person.path.rpartition("/")[2]

        async def is_paused_at(seq):
            found = await ada.ask("resume", game=game)
            return found["seq"] == seq and found["paused"]

        await person.play("s-w")
        await person.press("Home")
        await eventually(lambda: is_paused_at(2))
        await person.page.go_back()
        await person.sees("Paused")
        await person.press("Undo")
        await person.reaches(3)
        await expect(person.pile("t1")).to_be_visible()
        proxy.flowing.clear()
        proxy.cut()
        await person.sees("No connection")
        await person.sees("Reconnecting")
        world.clock.ms += 900
        proxy.flowing.set()
        await eventually(lambda: is_paused_at(4))
        assert (await ada.ask("resume", game=game))["elapsed_ms"] == 0


async def test_a_lesson_goes_on_after_a_reload(people):
    person = await people.open("/learn/klondike")
    await person.reaches(0)
    await person.play("t1-f3 t2-t3", person.by_tap)
    await person.page.reload()
    await person.sees("3/6")


@pytest.mark.usefixtures("compiled_solver")
async def test_a_lost_game_shows_the_shortest_win_and_the_step_that_is_on_the_table(people, ada):
    seed, moves, losing = losing_calculation()
    game = await ada.ask("play", rules={"game": "calculation"}, deal={"seed": seed})
    await ada.do(game, " ".join([*moves, losing, "resign"]))
    person = await people.open(f"/game/{game['game']}?review", player=ada)
    await person.press("How to win")
    await person.press("Step back")
    await person.sees("As you played:")
    await person.press("Shortest win")
    await person.sees("Shortest win · After move 0 of")


async def test_sound_vibration_and_looks_follow_the_settings(people):
    person = await people.open("/play/klondike?seed=family+night", reduced_motion="no-preference")
    await person.reaches(0)
    await person.page.evaluate(
        """() => {
            window.felt = [];
            navigator.vibrate = () => felt.push('vibration');
            AudioBufferSourceNode.prototype.start = () => felt.push('sound');
        }"""
    )
    await person.press("Settings")
    await person.page.get_by_label("Sound").check()
    await person.page.get_by_label("Night").check()
    assert set(await person.page.evaluate("felt.splice(0)")) == {"sound", "vibration"}
    await person.page.get_by_label("Sound").uncheck()
    await person.page.get_by_label("Vibration").uncheck()
    await person.press("Close")
    await person.page.evaluate("felt = []")
    await person.play("s-w s-w s-w w-t5")
    assert await person.page.evaluate("felt") == []
    back = await person.pile("s").locator(".paper").last.evaluate("p => getComputedStyle(p).backgroundImage")
    assert "moon" in back
