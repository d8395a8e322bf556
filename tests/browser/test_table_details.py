"""Small things about the table that a player notices at once."""

import pytest
from playwright.async_api import expect

from tests.support.deals import SEEDS
from tests.support.proxy import Proxy


@pytest.mark.parametrize("size", [(360, 700), (360, 740), (390, 780)])
async def test_the_stock_is_in_one_place_in_a_solo_game_and_a_daily(people, ada, size):
    await ada.ask("daily", challenge="klondike-1")
    person, at_foot = await people.open("/play/klondike", size, ada), set()
    for path in ("/play/klondike", "/daily/klondike-1"):
        await person.page.goto(path)
        await person.reaches(0)
        at_foot.add((await person.point("s"))["y"] > size[1] / 2)
    assert len(at_foot) == 1


async def test_undo_after_going_back_takes_the_automatic_moves_with_it(people):
    person = await people.open("/play/freecell?microsoft=1")
    await person.reaches(0)
    await person.play("t6-c1 t6-c2")
    await person.reaches(5)
    await person.press("Restart")
    await person.press("Go back")
    await person.reaches(5)
    await person.page.keyboard.press("u")
    await person.reaches(9)
    assert await person.cards("c2") == []


async def test_only_the_hinted_card_plays_a_hint(people, ada, compiled_solver):
    game = await ada.play(SEEDS["freecell"]["seed"], game="freecell")
    source = (await ada.ask("hint", game=game["game"], seq=0))["move"].partition("-")[0]
    person = await people.open(f"/game/{game['game']}", player=ada)
    await person.reaches(0)
    await person.press("Hint")
    await person.page.wait_for_selector(".toast .hint")
    await person.tap(source, count=len(game["piles"][source]))
    await expect(person.page.locator(".toast .hint")).to_have_count(0)
    assert (await ada.ask("resume", game=game["game"]))["seq"] == 0


async def test_playing_on_from_a_winning_line_explains_its_hints_and_back_returns(
    people, ada, compiled_solver
):
    game = await ada.do(await ada.play(SEEDS["klondike-1"]["seed"]), "s-w resign")
    person = await people.open(f"/game/{game['game']}?review", player=ada)
    await person.press("How to win")
    for _ in range(3):
        await person.press("Step forward")
    place = await person.page.locator(".where").inner_text()
    await person.press("Play on from here")
    await person.press("Hint")
    await person.sees("a hint cannot see the hidden cards")
    await person.page.go_back()
    await expect(person.page.locator(".where")).to_have_text(place)


async def test_the_header_keeps_to_one_line_and_a_solo_clock_stands_offline(people, world):
    async with Proxy(world.nodes[0].port) as proxy:
        link = "/play/klondike?draw=3&passes=3&scoring=vegas&seed=family+night"
        person = await people.open(link, url=f"http://127.0.0.1:{proxy.port}")
        await person.reaches(0)
        assert (await person.page.locator(".titles p").bounding_box())["height"] < 20
        await person.play("s-w")
        proxy.flowing.clear()
        proxy.cut()
        await person.sees("No connection")
        await expect(person.page.locator(".stat.time dd")).to_be_visible()
        await expect(person.page.locator(".stat.time dd")).to_have_text("0:00")


async def test_a_numbered_deal_is_shared_by_its_number(people):
    person = await people.open("/play/freecell?microsoft=617", permissions=["clipboard-read"])
    await person.reaches(0)
    await person.press("End")
    await person.press("Share")
    await person.sees("Copied")
    heading, _, link = (await person.page.evaluate("navigator.clipboard.readText()")).splitlines()
    assert (heading.rpartition(" · ")[2], "microsoft=617" in link) == ("Microsoft deal 617", True)


async def test_a_forgotten_player_who_opens_recover_is_asked_for_their_code(people):
    person = await people.open("/recover", stored={"token": "000000000000.gone"})
    await person.sees("Enter your recovery code")
