"""Draws the icons, the picture that shared links unfurl with, and the docs' screenshots."""

import asyncio
import base64
import json
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright

from samedeal import Client
from samedeal.app.node import Node
from samedeal.features.deals.pool import DealPool
from samedeal.model.daily import CHALLENGES
from samedeal.settings import Settings
from samedeal.solver import blind
from samedeal.store.embedded import embedded_redis
from tools.chromium import FLAGS, installed_chromium

ROOT = Path(__file__).parents[1]
ART = ROOT / "client_web/samedeal_web/art"
FELT = "margin:0;height:100vh;display:flex;align-items:center;justify-content:center;background:#0f5a41"
SEED, _LINE = json.loads((ROOT / "tests/data/seeds.json").read_text())["klondike-1"].values()
LINE = _LINE.split()
KLONDIKE = ("/play/klondike?seed=sunday+morning", "2 3 d d f d d d d w 7 4 7 4 3 d d d w 3 7 3 d w 5")
TRIPEAKS = ("/play/tripeaks?seed=sunday+morning", "")
PARTY_SEED = "party 983"
PYRAMID = ("/play/pyramid?seed=family+night", "d d")


@asynccontextmanager
async def new_page(browser: Browser, width: int, height: int, scale: float = 1) -> AsyncIterator[Page]:
    async with await browser.new_context(
        viewport={"width": width, "height": height}, device_scale_factor=scale, reduced_motion="reduce"
    ) as context:
        yield await context.new_page()


async def phone(browser: Browser, url: str, keys: str = "", token: str | None = None) -> str:
    """An image element that shows `url` on a phone, after `keys` have been pressed."""
    async with new_page(browser, 360, 640, scale=2) as page:
        if token:
            await page.add_init_script(f"localStorage['samedeal.token'] = {json.dumps(token)}")
        await page.goto(url)
        await page.wait_for_selector(".card, .daily, .praise")
        for key in keys.split():
            await page.keyboard.press(f"Digit{key}" if key.isdigit() else key, delay=60)
        await page.wait_for_selector(".toast", state="detached")
        picture = base64.b64encode(await page.screenshot()).decode()
    style = "height:86vh;margin:0 1.5vw;border:6px solid #0b211a;border-radius:22px"
    return f'<img style="{style}" src="data:image/png;base64,{picture}">'


async def save(browser: Browser, path: Path, width: int, height: int, content: str) -> None:
    async with new_page(browser, width, height) as page:
        await page.set_content(f'<body style="{FELT}">{content}</body>')
        await page.screenshot(path=path)


async def big_screen(browser: Browser, site: str) -> None:
    """In the middle of a round, where each guest has followed a known win for a while."""
    guests = [Client(site, bot=False) for _ in range(12)]
    event = (await guests[0].event_create(name="Friday cup", rules={"game": "klondike"}, rounds=3))["event"]
    for guest in guests:
        await guest.event_join(event=event)
    async with new_page(browser, 1280, 720) as page:
        await page.goto(f"{site}/event/{event}/screen")
        await guests[0].event_start(event=event)
        await page.wait_for_selector(".bars li")
        for number, guest in enumerate(guests):
            game = (await guest.ask("event", event=event))["me"]["game"]
            for seq, move in enumerate(LINE[: len(LINE) - 6 * number]):
                await guest.move(game=game, seq=seq, move=move)
            await guest.close()
        await page.wait_for_timeout(3000)  # The bars glide to their places.
        await page.screenshot(path=ROOT / "docs/big-screen.png")


async def party(browser: Browser, site: str) -> None:
    """The break before the last round, on the big screen and on two phones."""
    rules, guests = CHALLENGES["tripeaks"], [Client(site, bot=False) for _ in range(8)]
    line = blind.whole_line(rules, rules.deal_seed(PARTY_SEED), "hard", is_natural=True)
    event = (await guests[0].ask("event_create", name="Party", party=True))["event"]
    for guest in guests:
        await guest.event_join(event=event)
    async with new_page(browser, 1280, 720) as page:
        await page.goto(f"{site}/event/{event}/screen")
        for _ in range(4):
            await guests[0].event_start(event=event)
            await page.wait_for_selector("[data-stage=round]")
            for number, guest in enumerate(guests):
                game = await guest.ask("resume", game=(await guest.ask("event", event=event))["me"]["game"])
                for move in line[game["seq"] :][: 34 - 3 * number]:
                    game = await guest.ask("move", game=game["game"], seq=game["seq"], move=move)
                if game["status"] == "playing":
                    await guest.ask("resign", game=game["game"], seq=game["seq"])
            await page.wait_for_selector(".titled")
        picture = base64.b64encode(await page.screenshot()).decode()
    phones = [await phone(browser, f"{site}/event/{event}", token=guests[one].token) for one in (0, -1)]
    style = "height:86vh;margin:0 1.5vw;border:6px solid #0b211a"
    screen = f'<img style="{style}" src="data:image/png;base64,{picture}">'
    await save(browser, ROOT / "docs/party.png", 1560, 560, screen + "".join(phones))
    for guest in guests:
        await guest.close()


async def draw(redis_url: str, folder: Path) -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    site = f"http://127.0.0.1:{listener.getsockname()[1]}"
    node = Node(
        Settings(
            data_dir=folder,
            days_ahead=0,
            warm_solver=False,
            spare_time=False,
            no_rate_limits=True,
            public_url="https://cards.example.org",
        ),
        redis_url,
    )
    async with node.serving(listener), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=installed_chromium(), args=FLAGS)
        for size in (192, 512):
            await save(browser, ART / f"icon-{size}.png", size, size, (ART / "icon.svg").read_text())
        klondike, *others = [
            await phone(browser, site + path, keys) for path, keys in (KLONDIKE, TRIPEAKS, PYRAMID)
        ]
        words = (
            '<div style="margin-right:5vw;color:#fff;font:44px Charter,Georgia,serif">'
            '<b style="font-size:120px">samedeal</b><br>One deal. Everyone plays it.</div>'
        )
        await save(browser, ART / "share.png", 1200, 630, words + klondike)
        await save(
            browser,
            ROOT / "docs/screens.png",
            1560,
            680,
            "".join([await phone(browser, site), klondike, *others]),
        )
        await node.services[DealPool].add("klondike-1", 1, SEED)
        await big_screen(browser, site)
        for spaces in range(5):  # A seed is trimmed before it is dealt.
            await node.services[DealPool].add("tripeaks", 1, PARTY_SEED + " " * spaces)
        await party(browser, site)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, embedded_redis(Path(folder)) as url:
        asyncio.run(draw(url, Path(folder)))
