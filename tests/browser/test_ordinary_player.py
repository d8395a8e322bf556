"""The daily, home and the result, as someone who loses now and then meets them."""

import pytest
from playwright.async_api import expect

from samedeal.features.deals.daily_seeds import DailySeedStore
from samedeal.model.daily import CHALLENGES
from tests.browser.person import PHONE
from tests.support.deals import SEEDS

pytestmark = pytest.mark.any_pace
CONTROLS = "a[href], button, input, select, summary"


async def controls_in(person, place):
    return await person.page.locator(place).locator(CONTROLS).filter(visible=True).count()


async def test_a_stuck_daily_goes_back_and_is_won_for_70(people, world, ada, bob):
    await world.daily(bob, 52, challenge="calculation")
    game, line = await ada.ask("daily", challenge="calculation"), SEEDS["calculation"]["line"]
    game = await ada.do(game, " ".join(line.split()[:4]))
    while not game["stuck"]:
        game = await ada.do(game, "w-t1" if "w-t1" in game["legal"] else game["legal"][0])
    person = await people.open("/daily/calculation", player=ada)
    await person.page.locator(".notice").get_by_role("button", name="Go back and play on").click()
    await person.page.get_by_role("slider").fill("4")
    await person.sees(f"After move 4 of {game['moves']}")
    await person.press("Play on from here")
    await person.reaches(4)
    await person.play_each_kind(world, " ".join(line.split()[4:]))
    await person.sees("The day is marked")
    await person.sees("70 points")
    assert await controls_in(person, "dialog") <= 5
    assert await ada.board("calculation") == [(1, "Bob", 52), (2, "Ada", game["home"])]
    await person.page.goto("/week/calculation")
    await expect(person.page.locator(".ranking .mine strong")).to_have_text("70")
    assert person.path == "/week"


async def test_a_pass_without_a_move_offers_the_way_back_and_so_does_home(people, world, ada):
    await world.rig("klondike-3")
    await ada.ask("daily", challenge="klondike-3")
    person = await people.open("/daily/klondike-3", player=ada)
    await person.reaches(0)
    await person.play(("s-w " * 8 + "w-s ") * 2)
    await person.sees("Stuck?")
    await person.press("Go back and play on")
    await person.page.locator("dialog .primary").click()
    await person.sees("Slide to any earlier point")
    await person.page.goto("/")
    await person.page.locator(".featured").get_by_text("Go back and play on").click()
    await person.sees("Slide to any earlier point")


async def test_the_next_day_home_leads_to_my_losing_move(people, world, ada, compiled_solver):
    await world.daily(ada, 3)
    await world.advance(days=1)
    person = await people.open("/", player=ada)
    await person.page.get_by_text("See where it turned").click()
    await person.sees("You stopped too soon.")


@pytest.mark.parametrize("home", [0, 3, 52])
async def test_a_result_has_five_controls_at_most_and_names_no_last_place(people, world, ada, bob, home):
    await world.daily(bob, 52, seconds=30)
    game = await world.daily(ada, home)
    for hours in (0, 24):
        await world.advance(hours=hours)
        person = await people.open(f"/game/{game['game']}?result", player=ada)
        await person.sees("1 day in a row" if home else "You made no move")
        await person.page.wait_for_selector("dialog .primary")
        assert await controls_in(person, "dialog") <= 5
        await expect(person.page.locator("dialog")).not_to_contain_text("2nd")


async def test_a_regulars_home_has_no_slogan_and_keeps_to_16_controls(people, world, ada, bob):
    person = await people.open("/", PHONE, ada)
    await person.sees("Solitaire, with the same deal")
    await person.page.reload()
    await expect(person.page.locator("h1")).to_have_text("Friday 1 January")

    for name in ("Office", "Family"):
        await bob.ask("club_join", club=(await ada.ask("club_create", name=name))["club"])
    for challenge in CHALLENGES:
        await bob.ask("react", game=(await world.daily(ada, 5, challenge=challenge))["game"], emoji="👍")
    await world.advance(days=1)
    for _ in range(5):
        await ada.do(await ada.play(), "s-w")
    await person.page.reload()
    await expect(person.page.locator(".daily:visible")).to_have_count(5)
    await expect(person.page.locator("[href^='/club/']").first).to_be_in_viewport(ratio=1)
    assert await controls_in(person, "body") <= 16
    await person.sees("Go on with")
    await person.page.click("summary")
    await expect(person.page.locator(".daily:visible")).to_have_count(len(CHALLENGES))
    await expect(person.page.locator("[href^='/club/']:visible")).to_have_count(2)


async def test_ratings_and_the_score_show_only_where_they_mean_something(people, world, ada):
    person = await people.open("/board/klondike-1", player=ada)
    await expect(person.page.locator(".tabs a")).to_have_text(["Day", "Week", "Month"])
    await world.rate(ada, 1600, challenge="freecell")
    await world.nodes[0].core.player_changes.update(ada.id, name="Ada")
    await person.page.reload()
    await person.press("Ratings")
    await expect(person.page.locator(".segments a")).to_have_text(["FreeCell"])

    for link, count in (("/play/klondike", 0), ("/play/klondike?scoring=standard", 1)):
        await person.page.goto(link)
        for _ in range(2):
            await person.reaches(0)
            await expect(person.page.locator(".stat.score")).to_have_count(count)
            before = person.page.url
            await person.press("New deal")
            await person.page.wait_for_url(lambda url, before=before: "/game/" in url and url != before)
            await person.page.reload()


async def test_the_calendar_turns_over_and_the_last_month_can_be_made_up_for_an_hour(people, world, ada):
    world.clock.set("2027-01-31T23:59:57Z")
    person = await people.open("/me", player=ada)
    await person.sees("January 2027")
    await expect(person.page.locator("main")).not_to_contain_text("more days")
    world.clock.set("2027-02-01T00:00:01Z")
    await person.sees("February 2027")

    await person.page.goto("/daily/klondike-3/2027-01-28")
    await person.sees("the day is marked in your month")
    seed = SEEDS["klondike-3"]
    await (
        world.nodes[0]
        .services[DailySeedStore]
        .fix(world.nodes[0].clock.daily("klondike-3", -4), seed["seed"], 1)
    )
    await ada.reach(await ada.ask("make_up", challenge="klondike-3", date="2027-01-28"), seed["line"], 52)
    await person.page.goto("/me")
    await person.press("The month before")
    await person.press("Thursday 28 January: Won later")
    await expect(person.page.locator("dialog")).to_contain_text("Won later")
    await expect(person.page.locator("dialog")).not_to_contain_text("Not played")
