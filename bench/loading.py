"""How soon the first card shows on a slow line, in a real Chromium, over plain HTTP."""

from statistics import median
from urllib.parse import urlsplit

from playwright.async_api import Page, async_playwright

from bench.rig import Figure, samedeal
from bench.slow_line import SlowLine
from tools.chromium import FLAGS, installed_chromium

RUNS = 5
_FIRST_CARD = """window.firstCard = new Promise((resolve) => {
    const look = () =>
        document.querySelector(".card") ? resolve(performance.now()) : requestAnimationFrame(look);
    look();
})"""


async def _visit(page: Page, line: SlowLine, url: str) -> tuple[float, int, int]:
    """Seconds to the first card, and the requests and bytes until the page is quiet."""
    await page.goto("about:blank")
    line.requests = line.bytes_down = 0
    await page.goto(url, wait_until="commit")
    shown_ms = await page.evaluate("window.firstCard")
    await page.wait_for_load_state("networkidle")
    return shown_ms / 1000, line.requests, line.bytes_down


async def loading() -> list[Figure]:
    # home.test stands for an address on a home network, which gets no service worker.
    flags = [*FLAGS, "--host-resolver-rules=MAP home.test 127.0.0.1"]
    cold, returns = [], []
    with samedeal() as node:
        line = SlowLine(urlsplit(node.url).port or 0, round_trip_s=0.15)
        async with line.serving() as port, async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=installed_chromium(), args=flags)
            for _ in range(RUNS):
                async with await browser.new_context(viewport={"width": 390, "height": 844}) as context:
                    await context.add_init_script(_FIRST_CARD)
                    page, url = await context.new_page(), f"http://home.test:{port}/play/klondike"
                    cold.append(await _visit(page, line, url))
                    returns.append(await _visit(page, line, url))
            await browser.close()

    figures = []
    for name, visits, target_s in (("a first visit", cold, 2.0), ("a return", returns, 1.0)):
        seconds, requests, size = (median(column) for column in zip(*visits, strict=True))
        spread = f"{min(visits)[0]:.2f} to {max(visits)[0]:.2f}"
        measured = f"{seconds:.2f} s ({spread}), {requests} requests with the socket, {size / 1000:.0f} KB"
        is_met = seconds <= target_s and (visits is cold or requests <= 5)
        target = f"{target_s} s" if visits is cold else f"{target_s} s, 5 requests"
        figures.append(Figure(f"First card on {name}, at 150 ms and 1.6 Mbit/s", measured, target, is_met))
    return figures
