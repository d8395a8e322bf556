"""What a slow line costs a scripted player in Chromium, who reacts to what is on the screen."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Browser, Page, async_playwright

from bench.rig import Figure, Target, samedeal, sockets
from bench.slow_line import SlowLine
from samedeal.model.daily import CHALLENGES
from samedeal.rules.position import Move, Position, is_draw, parse
from samedeal.rules.solitaire import Solitaire
from samedeal.solver import blind, grading
from tools.chromium import FLAGS, installed_chromium

ROUND_TRIPS_MS, JITTER, THINK_MS = (0, 100, 250, 400), 0.1, 350
_PLAYER = (Path(__file__).parent / "player.js").read_text()
Step = dict[str, Any]


def _script(rules: Solitaire, seed: str) -> tuple[list[Step], int] | None:
    """What the player does to win by the hints, and the game's length with the moves that make themselves."""
    position, steps, plan, length = rules.deal_seed(seed), list[Step](), list[Move](), 0
    while not (rules.can_finish(position) or rules.is_won(position)):
        if not (plan := plan or blind.plan(rules, position, position.unshown, "hard", is_natural=True)):
            return None
        steps.append(_step(rules, position, plan[0]))
        position, length = rules.after(position, plan.pop(0)), length + 1
        for move in rules.safe_run(position) if rules.game == "freecell" else ():
            position, length = rules.after(position, move), length + 1
            plan = plan[1:] if plan[:1] == [move] else []
    return steps, length + len(rules.finishing_moves(position))


def _step(rules: Solitaire, position: Position, move: Move) -> Step:
    """A card is tapped where a tap plays it, and otherwise dragged."""
    source, _, count = parse(move)
    its_moves = [one for one in rules.legal(position) if parse(one)[::2] == (source, count) and one != "w-s"]
    is_tap = its_moves == [move] or (its_moves[:1] == [move] and not rules.sequences)
    how = "draw" if is_draw(move) else "tap" if is_tap else "drag"
    return {"sees": rules.visible(position), "move": move, "how": how}


@asynccontextmanager
async def _at_table(browser: Browser, node: Target, round_trip_ms: int, link: str) -> AsyncIterator[Page]:
    line = SlowLine(urlsplit(node.url).port or 0, round_trip_ms / 1000, JITTER)
    phone: dict[str, Any] = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
    async with line.serving() as port, await browser.new_context(**phone) as context:
        await context.add_init_script(_PLAYER)
        page = await context.new_page()
        await page.goto(f"http://127.0.0.1:{port}{link}")
        await page.wait_for_selector(".card")
        await asyncio.sleep(2)  # They look at the deal first.
        yield page


async def _as_stored(node: Target, page: Page) -> Any:
    await page.wait_for_timeout(1500)
    async with sockets(node, 1) as (watcher,):
        return await watcher.ask(type="watch", game=page.url.rpartition("/")[2])


async def _one_game(browser: Browser, node: Target, rules: Solitaire) -> list[Figure]:
    seeds = (seed for number in range(100) if grading.is_winnable(rules, seed := f"line{number}"))
    seed, (steps, length) = next((seed, found) for seed in seeds if (found := _script(rules, seed)))
    link = f"/play/{rules.game}?seed={seed}"

    async def play(round_trip_ms: int) -> Any:
        async with _at_table(browser, node, round_trip_ms, link) as page:
            await page.evaluate("([steps, ms]) => playThrough(steps, ms)", [steps, THINK_MS])
            return await _as_stored(node, page)

    figures, games = [], []
    for pair in (ROUND_TRIPS_MS[:2], ROUND_TRIPS_MS[2:]):  # More pages at once would slow each other.
        games += await asyncio.gather(*map(play, pair))
    for round_trip_ms, game in zip(ROUND_TRIPS_MS, games, strict=True):
        more = game["elapsed_ms"] / games[0]["elapsed_ms"] - 1
        is_whole = (game["status"], game["moves"]) == ("won", length)
        measured = (
            f"{game['elapsed_ms'] / 1000:.1f} s ({more:+.1%}), {game['refunded_ms'] / 1000:.1f} s refunded"
        )
        measured += "" if is_whole else "; MOVES WERE LOST"
        target = "3%" if 0 < round_trip_ms <= 250 else ""
        name = f"{rules.title}, {len(steps)} moves by hand, at {round_trip_ms} ms"
        figures.append(Figure(name, measured, target, abs(more) <= 0.03 and is_whole))

    async with _at_table(browser, node, 0, link) as page:
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        waits = await page.evaluate("([steps, ms]) => playThrough(steps, ms)", [steps[:50], THINK_MS])
    p90 = quantiles(waits, n=10)[-1]
    measured = f"median {median(waits):.0f} ms, p90 {p90:.0f}, worst {max(waits):.0f}"
    return [
        *figures,
        Figure("  from a tap to its first frame, CPU slowed 4 times", measured, "50 ms", p90 <= 50),
    ]


async def lag() -> list[Figure]:
    figures = []
    with samedeal() as node:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=installed_chromium(), args=FLAGS)
            for challenge in ("klondike-1", "calculation", "freecell"):
                figures += await _one_game(browser, node, CHALLENGES[challenge])
            async with _at_table(browser, node, 400, "/play/klondike") as page:
                await page.evaluate("drum(16, 150)")
                played = (await _as_stored(node, page))["moves"]
            await browser.close()
    return [
        *figures,
        Figure("16 taps on the stock, 150 ms apart, at 400 ms", f"{played} played", "16", played == 16),
    ]
