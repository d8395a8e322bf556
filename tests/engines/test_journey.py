"""One short journey in Safari's engine and in Firefox: home, a daily by tap and drag, a race and a reload."""

import asyncio

import pytest
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.person import parts
from tests.support.deals import SEEDS
from tools import engines

POINT = """
const pile = document.querySelector(`[data-pile=${arguments[0]}]`);
const box = [...pile.children].at(-arguments[1]).getBoundingClientRect();
return [Math.round(box.x + box.width / 2), Math.round(box.y + box.width / 6)];"""
# Counted in frames: WebKit calls an animation finished before it has laid out where the animation ends.
UNTIL_STILL = """
const moves = (one) => one.playState === "running" && one.effect.getTiming().iterations !== Infinity;
const count = (stillFrames) => {
  if (stillFrames === 3) return arguments[0]();
  requestAnimationFrame(() => count(document.getAnimations().some(moves) ? 0 : stillFrames + 1));
};
count(0);"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        passing = (StaleElementReferenceException, ElementClickInterceptedException)
        self.wait = WebDriverWait(driver, 30, poll_frequency=0.05, ignored_exceptions=passing)

    def until(self, condition):
        return self.wait.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def sees(self, text):
        self.until(lambda: text in self.driver.find_element(By.TAG_NAME, "body").text)

    def press(self, label):
        path = f"(//*[self::a or self::button][normalize-space()='{label}'][not(@disabled)])[last()]"
        self.until(lambda: self.click(self.driver.find_element(By.XPATH, path)))

    def click(self, element):
        self.driver.execute_async_script(UNTIL_STILL)
        element.click()
        return True

    def reaches(self, seq):
        self.find(f'.playing .table[data-seq="{seq}"] .card')
        self.driver.execute_async_script(UNTIL_STILL)

    def play(self, moves, first_seq=0):
        """Draws by a tap, and moves cards by dragging."""
        for seq, move in enumerate(moves, first_seq):
            self.reaches(seq)
            source, target, count = parts(move)
            actions = ActionChains(self.driver, duration=30)
            pointer = actions.w3c_actions.pointer_action
            pointer.move_to_location(*self.driver.execute_script(POINT, source, count)).pointer_down()
            if source != "s":
                pointer.move_to_location(*self.driver.execute_script(POINT, target, 1))
            pointer.pointer_up()
            actions.perform()
        self.reaches(first_seq + len(moves))


def journey(browser, url, lobby, start_race):
    moves = SEEDS["klondike-3"]["line"].split()[:6]
    assert {"s-w"} < set(moves), "both a tap and a drag"
    with browser() as driver:
        driver.set_window_size(500, 900)
        visitor = Visitor(driver)
        driver.get(url)
        visitor.sees("the same deal for everyone")
        visitor.click(visitor.find("summary"))
        visitor.until(lambda: visitor.click(visitor.find('a[href="/daily/klondike-3"]')))
        visitor.press("Start the clock")
        visitor.play(moves[:3])
        driver.refresh()
        visitor.play(moves[3:], first_seq=3)
        visitor.press("End")
        visitor.press("End game")
        visitor.sees("1 of 52 cards")
        visitor.sees("1 day in a row")

        driver.get(f"{url}/race/{lobby}")
        visitor.find(".name-offer input").send_keys("Zoë", Keys.ENTER)
        visitor.sees("Saved.")
        start_race()
        line = SEEDS["klondike-1"]["line"].split()
        moves = line[: next(count for count, move in enumerate(line, 1) if "-f" in move)]
        visitor.play(moves)
        driver.refresh()
        visitor.reaches(len(moves))
        visitor.press("End")
        visitor.press("End game")
        visitor.sees("You win!")


@pytest.mark.parametrize("browser", [engines.webkit, engines.firefox])
async def test_a_daily_and_a_race(world, ada, browser):
    await world.rig("klondike-3")
    code = await world.lobby(ada)
    loop = asyncio.get_running_loop()

    async def start_race():
        await ada.ask("race_start", race=code)
        await world.advance(seconds=3)
        await ada.do(await ada.pushed("game", race=code), "resign")

    await asyncio.to_thread(
        journey,
        browser,
        world.nodes[0].url,
        code,
        lambda: asyncio.run_coroutine_threadsafe(start_race(), loop).result(),
    )
    race = await ada.ask("watch", race=code)
    assert [(racer["name"], racer["home"]) for racer in race["players"]] == [("Ada", 0), ("Zoë", 1)]
