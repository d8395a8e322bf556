import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from tests.support.deals import easy_klondike, losing_calculation

pytestmark = pytest.mark.usefixtures("compiled_solver")


async def test_a_hint_is_pointed_out_with_its_reason(people, ada):
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())
    await person.play("t1-f1")
    await person.press("Hint")
    await person.sees("Ace of diamonds to foundation 2: it turns a card.")
    await expect(person.page.locator(".picked")).to_have_attribute("data-card", "AD")
    await person.play("s-w")
    await expect(person.page.locator(".picked, .target")).to_have_count(0)


async def test_a_loss_is_reviewed_on_its_replay_and_played_on_from(people, ada):
    seed, good, bad = losing_calculation()
    game = await ada.do(await ada.play(seed, game="calculation"), " ".join([*good, bad]))
    person = await people.open(f"/game/{game['game']}", player=ada)
    await person.reaches(game["seq"])
    await person.end_game()
    await person.press("Could I have won?")
    await person.sees(f"Move {len(good) + 1} lost it")
    table = person.page.locator(".table")
    await expect(table).to_have_attribute("data-seq", str(len(good)))
    violations = (await Axe().run(person.page)).response["violations"]
    assert not [violation["id"] for violation in violations if violation["impact"] in ("serious", "critical")]
    await person.press("Winning line")
    await person.page.get_by_role("slider").press("End")
    await expect(table).to_have_attribute("data-status", "won")
    await person.press("Play on from here")
    await person.reaches(len(good))


async def test_a_race_against_a_bot_on_an_easy_deal(people, world):
    await world.nodes[0].features.deals.pool.add("klondike-1", 2, "family night")
    person = await people.open("/")
    await person.press("Custom race")
    await person.page.get_by_role("radio", name="Easy").check()
    await person.press("Create the race")
    await person.sees("Winnable · Easy")
    await person.press("hard")
    await person.sees("Hard bot")
    await person.press("Start the race")
    await expect(person.page.get_by_role("timer")).to_be_visible()
    await world.advance(seconds=3)
    await expect(person.page.locator(".rivals")).to_contain_text("Hard bot")
