"""Matches, reports and the moderator's evidence, in the page."""

import pytest
from playwright.async_api import expect

from samedeal.features.moderation.service import Moderation


async def test_a_match_is_played_now_and_home_tells_how_it_was_decided(people, world, ada, bob):
    line = await world.stock()
    for player in (ada, bob):
        await world.rate(player, 1500)
    person = await people.open("/match/klondike-3", player=ada)
    await person.double_tap("Play now")
    await person.reaches(0)
    await person.page.reload()
    await person.sees("Rated match · 10:00 limit")
    await person.play(line.split()[0])
    await person.end_game()
    await person.sees("Waiting for a rival")
    assert (await ada.ask("seats"))["races"] == []

    await world.advance(hours=5)
    await bob.reach(await bob.ask("match_play", challenge="klondike-3"), line, 2)
    await person.page.goto("/")
    await person.page.get_by_role("link", name="You lost to Bob").click()
    await person.sees("Their result: 2 of 52 cards")
    await person.press("Their game")
    await expect(person.page.locator(".replaying .table")).to_be_visible()
    await person.page.goto("/ladder/klondike-3")
    await expect(person.page.locator(".panel", has_text="My matches")).to_contain_text("You lost to Bob")


@pytest.mark.usefixtures("compiled_solver")
async def test_an_open_daily_offers_no_help_and_the_next_day_its_best_game(people, world, ada, bob):
    await world.daily(bob, 52)
    await world.daily(ada, 3)
    person = await people.open("/daily/klondike-3", player=ada)
    await person.sees("1 day in a row")
    await expect(person.page.locator("dialog")).not_to_contain_text("2nd")
    await expect(person.page.get_by_role("button", name="Could I have won?")).to_have_count(0)
    await person.press("Go back and play on")
    await person.press("Play on from here")
    await person.sees("Daily, another try")
    await expect(person.page.get_by_role("button", name="Hint")).to_have_count(0)

    await world.advance(hours=14)
    await person.page.goto("/")
    await person.sees("Yesterday’s best")
    await person.page.goto("/board/klondike-3/2027-01-01")
    await person.press("Shortest win")
    await person.sees("Shortest win · After move 0 of")
    await person.press("Step forward")
    await person.sees("Shortest win · After move 1 of")


async def test_results_are_reported_and_a_moderator_compares_a_win_with_its_scout(
    people, world, ada, bob, eve
):
    await world.nodes[0].services[Moderation].set_moderator(eve.id, True)
    await world.daily(bob, 9)
    await world.advance(days=1)
    await world.daily(eve, 1)
    loss, scout = await world.daily(ada, 2), await world.player()
    await world.daily(scout, 1, seconds=300)
    await world.daily(bob, 52)
    await world.advance(seconds=5)
    winner = await people.open("/daily/klondike-3", player=bob)
    await winner.sees("1st of 4")
    await winner.page.goto(f"/game/{loss['game']}")
    await winner.sees("The cards show when this daily has closed.")
    await winner.press("Report")
    await winner.sees("Report this result?")
    await winner.press("Report")
    await winner.sees("Reported. Thank you.")

    moderator = await people.open("/admin", player=eve)
    await expect(moderator.page.locator(".case")).to_contain_text(["1 report", "A newcomer on their network"])
    await moderator.page.locator(".case", has_text="newcomer").get_by_role("link", name="Look").click()
    await moderator.sees(f"The attempt of {scout.name}: This player was made that day")
    await moderator.sees("Opened this deal 5 min earlier")
    await moderator.press("Step forward")
    await expect(moderator.page.locator(".side-by-side .table[data-seq='1']")).to_have_count(2)
    await moderator.press("Dismiss")
    await moderator.sees("Flagged results (1)")
    assert (await bob.board("klondike-3"))[0] == (1, "Bob", 52)
