import pytest
from playwright.async_api import expect

from samedeal.features.insights.service import Insights
from samedeal.features.puzzles.store import PuzzleStore
from tests.features.test_insights import play_plainly

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]


async def open_puzzle(world, player):
    _, game = await world.nodes[0].services[PuzzleStore].open_try(player.id)
    return await world.nodes[0].core.games.get(game)


async def test_one_tap_leads_to_a_puzzle_and_one_to_the_next(people, world, ada):
    await ada.do(await ada.ask("play", rules={"game": "tripeaks"}), "s-w resign")
    person = await people.open("/play", player=ada)
    await person.page.get_by_role("link", name="Puzzles").click()
    await person.sees("without drawing")
    first = await open_puzzle(world, ada)
    await person.page.reload()
    await person.reaches(0)
    await person.tap("s")
    await person.sees("A puzzle is solved without the stock.")
    await person.play(" ".join(first.header.puzzle.solution), person.by_tap)
    await person.sees("Solved!")
    await person.sees("Your first rating")
    await person.double_tap("Next")
    await person.sees("without drawing")
    await expect(person.page.get_by_role("dialog")).to_have_count(0)

    await person.press("Give up")
    await person.sees("Rating −")
    rating = (await ada.ask("puzzle_rating"))["rating"]
    await person.press("Show me")
    await person.sees("Solved!")
    await person.sees("Not rated")
    await person.press("Next")
    await person.sees("without drawing")
    assert (await ada.ask("puzzle_rating"))["rating"] == rating

    waiting = await open_puzzle(world, ada)
    await person.press("Home")
    await person.page.wait_for_selector(".daily")
    await person.page.goto("/puzzle/freecell")
    await person.sees("Finish this puzzle first")
    await person.reaches(0)
    assert (await ada.ask("puzzle_rating"))["rating"] == rating
    await person.play(waiting.header.puzzle.solution[0], person.by_tap)
    await person.press("Home")
    await person.page.wait_for_selector(".daily")
    assert (await ada.ask("puzzle_rating"))["rating"] < rating


async def test_insights_fill_in_and_lead_to_a_position_to_play_on_from(people, world, ada):
    await play_plainly(world, ada, 12)
    await ada.do(await ada.ask("play", rules={"game": "tripeaks"}), "s-w resign")
    person = await people.open("/me", player=ada)
    await person.press("Insights: TriPeaks")
    await person.sees("Losses still to review")
    await world.nodes[0].services[Insights].work()
    await person.sees("You most often")
    await person.sees("Too few games yet")
    await person.page.locator("[href$='?review']").first.click()
    await person.sees("lost it:")
    await person.press("Play on from here")
    await person.page.wait_for_selector(".playing .card")
