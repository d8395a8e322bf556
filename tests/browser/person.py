"""Someone at a browser of their own, who plays by real touch, mouse and key events."""

import re
from collections import Counter
from urllib.parse import urlsplit

from playwright.async_api import expect

from samedeal.language import ENGLISH, best_language

PHONE, SIDEWAYS, LAPTOP = (360, 640), (844, 390), (1366, 768)
# The finish plays itself, and may have by now. An observer answers sooner than Playwright's polling does.
ONCE_ANSWERED = """(seq) => new Promise((resolve, reject) => {
    const look = () => {
        const table = document.querySelector(`.playing .table:is([data-seq="${seq}"], [data-status=won])`);
        if (!table) return;
        observer.disconnect();
        resolve(table.dataset.status);
    };
    const watched = ["data-seq", "data-status"];
    const observer = new MutationObserver(look);
    observer.observe(document, {subtree: true, childList: true, attributeFilter: watched});
    setTimeout(() => reject(new Error(`The table never reached ${seq}.`)), 30_000);
    look();
})"""


def parts(move):
    source, target, count = re.fullmatch(r"(\w+)[-+]([a-z]\d*)(?:x(\d+))?", move).groups()
    return source, target, int(count or 1)


class People:
    def __init__(self, world, browser):
        self.world, self.browser, self.page_errors = world, browser, []

    async def open(self, path, size=PHONE, player=None, url=None, stored=None, **options):
        options = {
            "reduced_motion": "reduce",
            "has_touch": size != LAPTOP,
            "is_mobile": size != LAPTOP,
            "locale": "en-GB",
        } | options
        url = url or self.world.nodes[0].url
        stored = (stored or {}) | ({"token": player.token} if player else {})
        stored = [{"name": f"samedeal.{name}", "value": value} for name, value in stored.items()]
        context = await self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            base_url=url,
            storage_state={"cookies": [], "origins": [{"origin": url, "localStorage": stored}]},
            **options,
        )
        page = await context.new_page()
        page.on("pageerror", lambda error: self.page_errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and self.page_errors.append(line.text)
        )
        person = Person(page, await context.new_cdp_session(page), options["has_touch"])
        person.language = best_language(options["locale"]) or ENGLISH
        await page.goto(path)
        return person

    async def at_table(self, player, rules, layout, **options):
        game = await player.ask("play", rules=rules, deal={"layout": layout})
        person = await self.open(f"/game/{game['game']}", player=player, **options)
        await person.reaches(0)
        return person


class Person:
    def __init__(self, page, devtools, touches):
        self.page, self.devtools, self.touches = page, devtools, touches
        self.table = page.locator(".playing .table")
        self.seq = 0
        self._event_time = 1_800_000_000.0

    @property
    def path(self):
        return urlsplit(self.page.url).path

    def pile(self, name):
        return self.page.locator(f"[data-pile={name}]").first

    async def cards(self, pile):
        return (
            await self.pile(pile)
            .locator(".card")
            .evaluate_all("cards => cards.map(c => c.dataset.card ?? '??')")
        )

    async def press(self, name):
        name = self.language.translated(name)
        control = self.page.get_by_role("button", name=name, exact=True).or_(
            self.page.get_by_role("link", name=name, exact=True)
        )
        await control.last.click()

    async def open_section(self, path):
        await self.page.click(f".sections [href$='{path}']")

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def reaches(self, seq):
        self.seq = seq
        await self.page.wait_for_selector(f'.playing .table[data-seq="{seq}"] .card', state="attached")

    async def point(self, pile, count=1):
        """Near the top edge of the card that is `count` from the top, or of the empty pile."""
        return await self.page.evaluate(
            """([name, count]) => {
                const pile = document.querySelector(`[data-pile=${name}]`);
                const box = ([...pile.children].at(-count)).getBoundingClientRect();
                return {x: box.x + box.width / 2, y: box.y + box.width / 6};
            }""",
            [pile, count],
        )

    async def pointer(self, phase, point, after_s=0.02):
        # Events carry their own times, so a slow machine cannot turn two taps into a double tap, or back.
        self._event_time += after_s
        if self.touches:
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
            event = {"type": kind, "touchPoints": [] if phase == "up" else [point]}
        else:
            kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[phase]
            event = {"type": kind, "button": "left", "clickCount": 1, **point}
        method = "Input.dispatchTouchEvent" if self.touches else "Input.dispatchMouseEvent"
        await self.devtools.send(method, event | {"timestamp": self._event_time})

    async def tap_at(self, point, after_s=1.0):
        await self.pointer("down", point, after_s)
        await self.pointer("up", point)

    async def tap(self, pile, count=1, after_s=1.0):
        await self.tap_at(await self.point(pile, count), after_s)

    async def drag(self, move, off_by=(0, 0), drop=True):
        source, target, count = parts(move)
        start, end = await self.point(source, count), await self.point(target)
        end = {"x": end["x"] + off_by[0], "y": end["y"] + off_by[1]}
        await self.pointer("down", start, after_s=1)
        await self.pointer("move", end)
        if drop:
            await self.pointer("up", end)
        return end

    async def by_drag(self, move):
        await (self.tap("s") if move in ("s-w", "w-s", "s-t") else self.drag(move))

    async def by_tap(self, move):
        source, target, count = parts(move)
        await self.tap("s" if move == "w-s" else source, count)
        if await self.page.locator(".picked").count():
            await self.tap(target)

    async def by_key(self, move):
        def key(pile):
            return {"s": "d", "w": "w"}.get(pile) or ("Shift+" if pile[0] == "f" else "") + f"Digit{pile[1]}"

        source, target, _ = parts(move)
        for pile in ["s"] if "s" in (source, target) else [source, target]:
            await self.page.keyboard.press(key(pile))

    async def play(self, line, how=None):
        for move in line.split():
            await (how or self.by_drag)(move)
            self.seq += 1
            if await self.page.evaluate(ONCE_ANSWERED, self.seq) == "won":
                return

    async def play_each_kind(self, world, line, how=None):
        """Makes the first three moves of each kind and the last. Another tab of theirs makes the rest."""
        token = await self.page.evaluate("localStorage.getItem('samedeal.token')")
        tab, game = await (await world.connect()).hello(token=token), self.path.rpartition("/")[2]
        made, moves = Counter(), line.split()
        for number, move in enumerate(moves, 1):
            source, target, count = parts(move)
            made[kind := (source[0], target[0], count > 1)] += 1
            if made[kind] > 3 and number < len(moves):
                self.seq = (await tab.do({"game": game, "seq": self.seq}, move))["seq"]
            else:
                await self.page.evaluate(ONCE_ANSWERED, self.seq)
                await self.play(move, how)

    async def double_tap(self, name):
        """Two taps on one spot, whatever the first has put there."""
        button = self.page.get_by_role("button", name=name, exact=True).last
        await button.click(trial=True)
        box = await button.bounding_box()
        await self.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=40)

    async def hide_tab(self):
        await self.page.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"
        )
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    async def end_game(self):
        await self.press("End")
        await self.press("End game")
