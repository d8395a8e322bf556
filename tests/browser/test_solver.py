import asyncio

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from samedeal.features.deals.pool import DealPool
from tests.support.deals import SEEDS, easy_klondike, losing_calculation

pytestmark = pytest.mark.usefixtures("compiled_solver")


async def test_a_hint_is_pointed_out_with_its_reason(people, ada):
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())
    await person.play("t1-f1")
    await person.press("Hint")
    await person.sees("Put the A♦ on its foundation. That turns a card in column 2.")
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
    await person.sees(f"My game · After move {len(good)} of")
    await person.press("How to win")
    await person.page.get_by_role("slider").press("End")
    await expect(table).to_have_attribute("data-status", "won")
    await person.sees("Won in")
    await person.press("All steps")
    await person.page.locator(".steps button").nth(3).click()
    shown = [await person.cards(pile) for pile in ("t1", "t2", "t3", "t4")]
    seq = int(await table.get_attribute("data-seq"))
    await person.sees(f"How to win · After move {seq} of")
    await person.press("Play on from here")
    await person.reaches(seq)
    assert seq > len(good)
    assert [await person.cards(pile) for pile in ("t1", "t2", "t3", "t4")] == shown


async def test_a_row_of_draws_is_one_hint(people, ada):
    game = await ada.play(SEEDS["klondike-1"]["seed"])
    while (hint := await ada.ask("hint", game=game["game"], seq=game["seq"]))["moves"].count("s-w") < 3:
        game = await ada.do(game, " ".join(hint["moves"]))
    person = await people.open(f"/game/{game['game']}", player=ada)
    await person.reaches(game["seq"])
    await person.press("Hint")
    await person.sees(hint["message"])
    await person.play(hint["move"])
    await person.press("Draw to it")
    await person.reaches(game["seq"] + len(hint["moves"]) - 1)
    await expect(person.page.locator(".picked")).to_have_attribute("data-card", hint["params"]["card"])


async def test_moves_go_on_while_a_hint_is_thought_about(people, world, ada):
    world.nodes[0].core.solver.run = lambda *_, **__: asyncio.Future()
    person = await people.at_table(ada, {"game": "klondike"}, easy_klondike())
    await person.press("Hint")
    await person.sees("Thinking…")
    await person.play("s-w s-w")


@pytest.mark.any_pace
async def test_a_win_shows_par_its_line_and_the_board_by_moves(people, world, ada):
    game = await world.daily(ada, 52)
    par = (await ada.ask("par", game=game["game"]))["par"]
    person = await people.open("/board/klondike-3", player=ada)
    await person.press("Fewest moves")
    for name in ("Bob", "Cy", "Di"):  # The sentence outlasts each redrawing of the board.
        await person.sees(f"The shortest win that the computer found has {par} moves.")
        await world.daily(await world.player(name), 52)
        await person.sees(name)
    await expect(person.page.locator(".ranking .mine td").nth(2)).to_have_text(str(game["moves"]))
    await world.advance(days=1)
    await person.page.goto(f"/game/{game['game']}")
    await person.press("Result")
    await expect(person.page.locator(".stat.par dd")).to_have_text(str(par))
    await person.press("Shortest win")
    await person.page.wait_for_selector(".review .segments")
    await person.press("Shortest win")
    await person.sees(f"Shortest win · After move 0 of {par}")


async def test_a_race_against_a_bot_on_an_easy_deal(people, world):
    await world.nodes[0].services[DealPool].add("klondike-1", 2, "family night")
    person = await people.open("/")
    await person.open_section("/friends")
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
