"""Screens that stay true while the day turns, a name changes or someone joins."""

from playwright.async_api import expect

from tests.support.deals import SEEDS

DRAW_3 = "klondike-3"


async def test_a_dailys_start_page_turns_at_midnight_and_an_unfinished_one_keeps_its_day(people, world, ada):
    world.clock.set("2027-01-01T23:50:00Z")
    await ada.do(await ada.ask("daily", challenge=DRAW_3), "s-w")
    person = await people.open("/daily/calculation", player=ada)
    await person.sees("Friday 1 January")
    await world.advance(minutes=11)
    await person.sees("Saturday 2 January")
    await person.page.goto("/")
    await person.sees("Daily · 1 Jan")
    await world.advance(hours=2)
    await person.page.goto("/me")
    await person.sees("Daily · 1 Jan")


async def test_the_streak_shows_and_the_calendar_marks_a_win_on_a_retry(people, world, ada):
    lost = await world.daily(ada, 1)
    await world.advance(days=1)
    await ada.do(
        await ada.ask("play", rules=lost["rules"], deal={"game": lost["game"]}), SEEDS[DRAW_3]["line"]
    )
    await world.daily(ada, 52, seconds=200)
    person = await people.open("/", player=ada)
    await person.page.get_by_text("2 days in a row").click()
    await person.press("Friday 1 January: Won later")
    await person.page.get_by_role("link", name="Won on a retry").click()
    await person.press("Play this deal")
    await person.reaches(0)


async def test_a_board_turns_to_the_top_of_a_page_and_back_returns_to_that_page(people, world, ada):
    for _ in range(51):
        await world.daily(await world.player("Sam"), 1)
    await world.advance(days=2)
    person = await people.open(f"/board/{DRAW_3}/2027-01-01", player=ada)
    await expect(person.page.get_by_role("link", name="Play this deal")).to_be_in_viewport()
    names = person.page.locator("tbody .name")
    await expect(names).to_have_count(25)
    first_page = await names.all_inner_texts()
    assert len(set(first_page)) > 20
    await person.press("Next")
    await person.sees("Previous")
    await expect(names.first).to_be_in_viewport()
    second_page = await names.all_inner_texts()
    assert second_page != first_page
    await names.first.click()
    await person.page.wait_for_selector(".transport")
    await person.page.go_back()
    await expect(names).to_have_text(second_page)


async def test_the_week_shows_a_new_name(people, world, ada):
    await world.daily(ada, 1)
    person = await people.open(f"/week/{DRAW_3}", player=ada)
    await person.page.get_by_title("Change your name").click()
    await person.page.locator("dialog input").fill("Adelaide")
    await person.press("Save")
    await expect(person.page.locator("tbody .name")).to_have_text("Adelaide")


async def test_an_open_manage_sheet_knows_of_a_new_member(people, ada, bob):
    club = (await ada.ask("club_create", name="Family"))["club"]
    owner = await people.open(f"/club/{club}", player=ada)
    await owner.press("Manage")
    await bob.ask("club_join", club=club)
    await owner.press("Leave the club")
    await owner.sees("Bob becomes its owner.")


async def test_a_replay_shows_a_stock_that_could_be_turned_over(people, ada):
    games = [
        await ada.do(await ada.play(draw=3, passes=passes), "s-w " * 8 + "resign") for passes in (None, 1)
    ]
    looks = []
    for game in games:
        person = await people.open(f"/game/{game['game']}", player=ada)
        await person.page.wait_for_selector(".card")
        looks.append(await person.pile("s").get_attribute("aria-label"))
    assert looks == ["stock: empty, turn the waste over", "stock: empty, no passes left"]
