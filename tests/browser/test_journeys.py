"""People in separate browsers, from a link to a result."""

import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.support.deals import SEEDS, moves_to_decide
from tests.support.process import run_samedeal


@pytest.mark.parametrize(("challenge", "size"), [("klondike-1", LAPTOP), ("calculation", (360, 640))])
async def test_a_daily_is_won_and_shows_on_an_open_board(people, world, challenge, size):
    await world.rig(challenge)
    reader = await people.open(f"/board/{challenge}")
    await reader.sees("First place is free")

    ada = await people.open("/", size)
    await ada.page.get_by_title("Change your name").click()
    await ada.page.locator("dialog input").fill("Ada")
    await ada.press("Save")
    await expect(ada.page.locator("dialog")).to_have_count(0)
    await ada.page.get_by_text("More of today’s deals").click()
    await ada.page.locator(f'a[href="/daily/{challenge}"]').click()
    await ada.sees("the clock starts when the cards are dealt")
    await ada.press("Start the clock")
    await ada.reaches(0)
    await world.advance(seconds=83)
    await ada.play_each_kind(world, " ".join(moves_to_decide(challenge)))

    await expect(ada.table).to_have_attribute("data-status", "won")
    await ada.sees("Your first win in this game!")
    await expect(reader.page.locator(".histogram")).to_contain_text("< 2 min")
    await expect(reader.page.locator("tbody tr")).to_contain_text(["AdaWon1:23.0"])
    await reader.page.get_by_role("link", name="Ada").click()
    await reader.sees("The cards show when this daily has closed")
    await ada.page.goto("/")
    await expect(ada.page.locator(".daily.won")).to_contain_text("1:23")


@pytest.mark.parametrize(("game", "challenge"), [("Klondike", "klondike-1"), ("Calculation", "calculation")])
async def test_two_racers_and_a_watcher(people, world, ada, bob, game, challenge):
    moves = SEEDS[challenge]["line"].split()
    opening = " ".join(moves[: next(n for n, move in enumerate(moves) if "-f" in move) + 1])
    host = await people.open("/", LAPTOP, ada)
    await host.open_section("/friends")
    await host.press("Custom race")
    await expect(host.page.get_by_label("Let people who watch see the cards")).to_be_checked()
    await host.page.get_by_role("radio", name=game).check()
    await host.page.get_by_label("Or name a deal").fill(SEEDS[challenge]["seed"].upper())
    await host.press("Create the race")
    link = await host.page.get_by_label("Invite link").input_value()

    guest = await people.open(link, player=bob)
    await guest.sees("The host chose this deal")
    await guest.sees("People who watch see the cards")
    await guest.page.reload()
    await guest.sees("Waiting for Ada to start")
    await host.press("Start the race")
    await expect(guest.page.get_by_role("timer")).to_be_visible()
    await guest.page.reload()
    await expect(guest.page.get_by_role("timer")).to_be_visible()
    await world.advance(seconds=3)
    await host.reaches(0)
    await guest.reaches(0)

    watcher = await people.open("/live", LAPTOP)
    await watcher.page.get_by_role("link", name="Ada and Bob").click()
    await guest.play(opening)
    await expect(watcher.page.locator(f'[data-player="{bob.id}"] .table')).to_have_attribute(
        "data-seq", str(guest.seq)
    )
    await expect(host.page.locator(".rivals li").first).to_contain_text("Bob")
    await expect(host.page.locator(".watchers")).to_match_aria_snapshot("- text: 1 watching")
    await guest.page.reload()
    await guest.reaches(guest.seq)
    await guest.press("React")
    await guest.press("🔥")
    await expect(host.page.locator(".reaction")).to_have_text("🔥Bob")

    await guest.end_game()
    await host.sees("Bob stopped at")
    await expect(guest.page.locator(".tile .table")).to_have_count(2)
    await host.end_game()
    await guest.sees("You win!")
    await watcher.sees("Bob wins")

    await host.press("Rematch")
    await guest.press("Join the rematch")
    await expect(host.page.locator(f'[data-player="{bob.id}"] .tally')).to_have_text("1 win")
    await host.press("Start the race")
    await expect(watcher.page.get_by_role("timer")).to_be_visible()


@pytest.mark.parametrize("name", ["<img src=x onerror=f(1)>", "=1+1", "José", "李雷", "👨‍👩‍👧‍👦"])
async def test_a_name_is_shown_as_typed(people, world, name):
    player = await world.player(name)
    game = await player.do(await player.ask("daily", challenge="calculation"), "s-w resign")
    code = await world.lobby(player)
    person = await people.open("/")
    for path in ("/board/calculation", f"/race/{code}/watch", f"/game/{game['game']}"):
        await person.page.goto(path)
        await expect(person.page.locator("main .name").first).to_have_text(name)
        await expect(person.page.locator("img[src=x]")).to_have_count(0)


async def test_a_name_that_is_too_long_is_refused_with_the_limit(people):
    person = await people.open("/")
    await person.page.get_by_title("Change your name").click()
    await person.page.locator("dialog input").fill("<img src=x onerror=alert(1)>")
    await person.press("Save")
    await person.sees("A name has 1 to 24 characters.")


async def test_every_time_zone_has_one_day_and_an_open_tab_gets_the_next(people, world, ada):
    world.clock.set("2027-01-01T23:59:00Z")
    await ada.do(await ada.ask("daily", challenge="calculation"), "resign")
    west = await people.open("/", player=ada, timezone_id="Pacific/Pago_Pago", locale="en-GB")
    east = await people.open("/", timezone_id="Pacific/Kiritimati", locale="en-GB")
    for person, local in ((west, "13:00"), (east, "14:00")):
        await person.sees("Friday 1 January")
        await person.sees(f"New deals in 1 min, at {local}")
    await west.sees("4 of 52 cards")
    await world.advance(minutes=2)
    await west.sees("Saturday 2 January")
    await expect(west.page.locator(".daily:is(.new, .featured)")).to_have_count(7)


async def test_the_devices_clock_plays_no_part(people, world, ada):
    await ada.ask("daily", challenge="calculation")
    await world.advance(minutes=7)
    person = await people.open("/", player=ada)
    await person.page.clock.set_system_time("2001-01-01T00:00:00Z")
    await person.page.goto("/daily/calculation")
    await expect(person.page.locator(".stat.time dd")).to_contain_text("7:")


async def test_a_practice_link_carries_its_options_and_a_bad_one_says_why(people):
    person = await people.open("/play/Klondike?seed=Family+Night&draw=3&scoring=VEGAS&utm_source=chat")
    await person.reaches(0)
    await person.play("s-w")
    await person.page.reload()
    await person.reaches(1)
    assert await person.cards("w") == ["KS", "TH", "QC"]
    await expect(person.page.locator(".stat.score dd")).to_have_text("-52")
    await person.page.goto("/play/klondike?draw=2")
    await person.sees("rules.draw: must be 1 or 3")


async def test_an_earlier_days_deal_opens_from_its_board(people, world, ada):
    game = await ada.do(await ada.ask("daily", challenge="klondike-3"), "s-w")
    await world.advance(days=1)
    person = await people.open("/board/klondike-3")
    await person.press("The day before")
    await person.sees("Ada")
    await person.press("Play this deal")
    await person.reaches(0)
    assert await person.cards("t7") == game["piles"]["t7"]


async def test_tv_follows_a_live_game_and_its_link_becomes_a_replay(people, ada):
    viewer = await people.open("/tv", LAPTOP)
    await viewer.sees("Nothing on just now")
    game = await ada.do(await ada.play(), "s-w")
    table = viewer.page.locator(".table")
    await expect(table).to_have_attribute("data-seq", "1")
    await viewer.page.goto(f"/game/{game['game']}")
    await ada.pushed("watchers", count=1)
    await expect(table).to_have_attribute("data-seq", "1")
    await ada.do(game, "s-w s-w s-w resign")

    await viewer.page.get_by_role("slider").fill("2")
    assert await viewer.cards("w") == ["KS", "TH"]
    await viewer.press("Step back")
    assert await viewer.cards("w") == ["KS"]
    await viewer.press("1×")
    await viewer.press("Play")
    await expect(table).to_have_attribute("data-status", "lost")


async def test_a_race_that_ends_closes_its_questions_and_says_when_the_rematch_has_begun(
    people, world, ada, bob
):
    code, *_ = await world.race(ada, bob)
    guest = await people.open(f"/race/{code}", player=bob)
    await guest.press("End")
    await ada.ask("race_end", race=code)
    await guest.sees("It’s a tie")
    await expect(guest.page.locator("dialog")).to_have_count(0)
    await ada.ask("race_start", race=(await ada.ask("race_rematch", race=code))["race"])
    await guest.sees("See the rematch")


async def test_a_daily_attempt_outlasts_its_race_and_ends_with_its_result(people, world, ada, bob):
    code, *_ = await world.race(ada, bob, challenge="calculation", time_limit_s=10)
    guest = await people.open(f"/race/{code}", player=bob)
    await guest.reaches(0)
    await world.advance(seconds=10)
    await guest.sees("Your daily attempt goes on")
    await guest.play("s-w")
    await guest.end_game()
    await guest.sees("Leaderboard")


async def test_a_game_saved_from_its_replay_is_verified(people, ada, tmp_path):
    game = await ada.do(await ada.play(), "s-w resign")
    person = await people.open(f"/game/{game['game']}")
    async with person.page.expect_download() as saving:
        await person.press("Save")
    await (await saving.value).save_as(tmp_path / "game.json")
    assert (
        run_samedeal("verify", tmp_path / "game.json").stdout
        == "Verified: lost, with 0 cards home at 0 ms.\n"
    )
