import asyncio
import io
import re

import openpyxl
import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.features.test_events import LINE, after_round
from tests.support.client import eventually

HD, FULL_HD = (1280, 720), (1920, 1080)
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const box = element.getBoundingClientRect();
    return box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || box.top < 0 || box.left < 0
        || element.scrollHeight > element.clientHeight + 8 && element.matches(".wall, .fitted");
}).map(element => element.outerHTML.slice(0, 80))"""


def first_moves(count):
    return " ".join(LINE.split()[:count])


async def fits(person, selector=".big-screen *"):
    for width, height in (HD, FULL_HD):
        await person.page.set_viewport_size({"width": width, "height": height})

        async def nothing_is_out():
            return not await person.page.evaluate(OUT_OF_SIGHT, selector)

        await eventually(nothing_is_out)


async def rows_of(download):
    saved = (await (await download.value).path()).read_bytes()
    return list(openpyxl.load_workbook(io.BytesIO(saved)).active.values)


async def join_as(person, name):
    await person.page.get_by_label("Your name").fill(name)
    await person.page.get_by_role("button", name="Join").click()


@pytest.mark.any_pace
async def test_a_whole_event_with_an_owner_two_phones_a_latecomer_and_the_big_screen(world, people, eve):
    await world.stock()
    owner = await people.open("/", LAPTOP, timezone_id="Europe/Berlin")
    await owner.open_section("/friends")
    await owner.press("Run an event")
    await owner.page.get_by_label("Name", exact=True).fill("Office <b>cup")
    await owner.page.get_by_label("Rounds", exact=True).fill("2")
    await owner.page.get_by_label("At a set time").check()
    await owner.page.get_by_label("Your time").fill("2026-12-31T16:00")
    await owner.page.get_by_text("Game: Klondike, draw 1").click()
    await owner.page.get_by_role("group", name="Draw").get_by_label("Three").check()
    await owner.press("Create the event")
    await owner.sees("That start time has already passed.")
    await owner.page.get_by_label("Your time").fill("2027-01-01T16:00")
    await owner.double_tap("Create the event")
    await owner.sees("You run this event")
    link, code = owner.path, owner.path.split("/")[-1]
    await world.advance()

    screen = await people.open(f"{link}/screen", LAPTOP)
    ada = await people.open(link.lower(), timezone_id="America/New_York", locale="en-US")
    await ada.sees("Friday, January 1 at 10:00 AM EST")
    await ada.press("Add to calendar")
    feed = await ada.page.get_by_role("link", name="Subscribe").get_attribute("href")
    assert re.fullmatch(r"webcal://.*/calendar/\w+/event\.ics", feed)
    async with ada.page.expect_download() as calendar:
        await ada.press("Download")
    await ada.page.keyboard.press("Escape")
    assert b"DTSTART:20270101T150000Z" in (await (await calendar.value).path()).read_bytes()
    await join_as(ada, "Ada")
    bob = await people.open(link)
    await join_as(bob, "Bob")
    await expect(screen.page.locator(".names .name")).to_have_count(2)
    await screen.sees("Bob")
    await bob.sees("You’re in.")
    await bob.page.goto("/rules/klondike")
    await owner.page.close()

    await world.advance(hours=3)
    for phone, moves in ((ada, 12), (bob, 1)):
        await phone.reaches(0)
        await phone.play(first_moves(moves))
    assert bob.path == link
    await bob.page.reload()
    await bob.reaches(1)
    world.clock.ms += 2000
    late = await people.open(link)
    await join_as(late, "Lee")
    await late.reaches(0)
    await expect(screen.page.locator(".bars .name")).to_have_text(["Ada", "Bob", "Lee"])
    assert await screen.page.locator(".card").count() == 0
    await fits(screen)
    for phone in (ada, bob, late):
        await phone.end_game()
    await ada.sees("Round 2 of 2 starts in")
    await expect(ada.page.locator(".stats.summary dd")).to_have_text(["1st", "1st", "100"])
    await screen.sees("The best two games of round 1")
    await fits(screen)
    await world.advance(seconds=56)
    await screen.page.reload()
    await expect(screen.page.locator(".points strong")).to_have_text(["100", "79", "0"])

    await world.advance(seconds=4)
    await ada.reaches(0)
    await ada.play(first_moves(1))
    await world.advance(minutes=5)
    for person in (ada, bob, late, screen):
        await person.sees("Ada wins")
    await fits(screen)
    async with bob.page.expect_download() as results:
        await bob.press("Spreadsheet")
    assert (await rows_of(results))[1][:3] == (1, "Ada", 200)
    assert (await eve.ask("event", event=code))["total"] == 3, "neither the owner nor the screen took a seat"


async def test_the_owner_edits_starts_ends_pauses_removes_and_hands_over(world, people, ada, bob, eve):
    start = world.clock.ms + 3_600_000
    code = await world.event(ada, bob, eve, starts_at=start, rounds=3, break_s=45, time_limit_s=100)
    owner = await people.open(f"/event/{code}", player=ada)
    await owner.press("Edit")
    await owner.page.get_by_label("Name", exact=True).fill("Winter cup")
    await owner.press("Save")
    edited = await bob.pushed("event", name="Winter cup")
    assert [edited[key] for key in ("starts_at", "break_s", "time_limit_s")] == [start, 45, 100]
    assert edited["rules"]["draw"] == 3

    await owner.press("Start now")
    await owner.press("Start")
    await bob.pushed("event", status="running")
    await world.advance(seconds=3)
    await owner.sees("Round 1, live")
    await owner.press("Pause after this round")
    await owner.press("End the round")
    await owner.press("End the round")
    await owner.sees("Paused after round 1 of 3")
    await owner.press("Go on")
    await owner.sees("Round 2 of 3 starts in")

    await owner.press("Players")
    await owner.press("Remove Eve")
    await owner.press("Remove")
    await eve.pushed("event", barred="removed")
    await owner.press("Let back in")
    await owner.page.locator(f"dialog [data-player={bob.id!r}]").get_by_text("Hand over").click()
    await owner.press("Hand over")
    await expect(owner.page.get_by_text("You run this event")).to_have_count(0)

    heir = await people.open(f"/event/{code}", player=bob)
    await heir.press("Finish or cancel")
    await heir.press("Cancel event")
    await heir.press("Cancel the event")
    await owner.sees("Cancelled")


async def test_a_round_takes_an_entrant_from_practice_but_only_calls_one_from_a_daily(
    world, people, ada, bob
):
    code = await world.event(ada, ada, bob)
    daily = await bob.ask("daily", challenge="calculation")
    practising = await people.open("/play/calculation", player=ada)
    ranked = await people.open(f"/game/{daily['game']}", player=bob)
    for phone in (practising, ranked):
        await phone.reaches(0)
    await world.round(ada, code, ada)
    await practising.sees("Round 1 of 2 · Friday cup")
    await ranked.sees("Round 1 of your event has begun.")
    await ranked.press("Play")
    await ranked.sees("Round 1 of 2 · Friday cup")
    await ranked.press("Home")
    await ranked.sees("Being played · 2 players")


async def test_the_result_stays_in_view_when_a_repeat_moves_on(world, people, ada):
    code = await world.event(ada, ada, rounds=1, repeat="daily", starts_at=world.clock.ms + 60_000)
    page, screen = await people.open(f"/event/{code}"), await people.open(f"/event/{code}/screen", LAPTOP)
    await screen.sees("Ada")
    await page.sees("Ada")
    (game,) = await world.round(ada, code, ada)
    await ada.do(game, "s-w resign")
    await page.sees("Ada wins")
    await world.advance(seconds=10)
    await screen.sees("Next: Saturday 2 January")
    await screen.sees("Ada wins")
    await page.press("The latest of this event")
    await page.sees("Past winners")

    await ada.ask("event_join", event=code)
    looking_back = await people.open(f"/event/{code}?edition=1", player=ada)
    await looking_back.sees("Ada wins")
    await world.round(ada, code)
    await looking_back.reaches(0)


async def test_the_big_screen_shows_a_name_of_15_letters_whole(world, people, ada):
    player = await world.player("Maximiliane Roo")
    code = await world.event(ada, ada, player)
    screen = await people.open(f"/event/{code}/screen", (1280, 720))
    await screen.sees("2 players")
    await world.round(ada, code, ada, player)
    await screen.sees("2 still playing")
    name = screen.page.locator(f"[data-player='{player.id}'] .name").last
    assert await name.evaluate("name => 0 < name.scrollWidth && name.scrollWidth <= name.clientWidth")


async def test_the_big_screen_fits_200_and_a_phone_pages_through_them(world, people, ada):
    crowd = await asyncio.gather(*(world.player(f"Wilhelmina-Margaret {number}") for number in range(200)))
    code = await world.event(ada, name="The very long name of the annual championship of our school")
    for some in (crowd[start : start + 25] for start in range(0, 200, 25)):
        await asyncio.gather(*(player.ask("event_join", event=code) for player in some))
    screen = await people.open(f"/event/{code}/screen", LAPTOP)
    await screen.sees("of 200 players")
    await fits(screen)
    await world.round(ada, code, *crowd)
    await screen.sees("200 still playing")
    await fits(screen)
    await ada.ask("event_end_round", event=code)
    await after_round(ada, code)
    await screen.sees("Points after 1 round")
    await fits(screen)
    phone = await people.open(f"/event/{code}")
    for first in (25, 50, 75):
        await phone.press("Next")
        await expect(phone.page.locator(".ranking .name").first).to_have_text(
            (await ada.ask("event", event=code, offset=first))["standings"][0]["player"]["name"]
        )


@pytest.mark.parametrize("size", [5, 50])
async def test_a_race_s_wall_fits_is_in_order_and_marks_who_has_finished(world, people, size):
    racers = [await world.player(f"Racer {number}") for number in range(size)]
    code, *games = await world.race(*racers, open_table=True)
    wall = await people.open(f"/race/{code}/watch", LAPTOP)
    await racers[-1].reach(games[-1], await world.rig("klondike-1"), 2)
    leader = wall.page.locator(f".tile[data-player={racers[-1].id!r}][data-status=lost]")
    await expect(leader.locator(".caption .icon")).to_be_visible()
    await fits(wall, ".wall, .tile")
    corners = await wall.page.locator(".tile").evaluate_all(
        "all => all.map(t => [t.offsetTop, t.offsetLeft])"
    )
    assert min(corners) == corners[-1]


async def test_a_club_remembers_pages_shares_and_posts(chat, world, people, ada):
    club = (await ada.ask("club_create", name="Office"))["club"]
    line = await world.rig("klondike-1")

    async def join_and_play(number):
        member = await world.player(f"Member {number}")
        await member.ask("club_join", club=club)
        await member.reach(await member.ask("daily", challenge="klondike-1"), line, 1)

    for start in range(0, 105, 21):
        await asyncio.gather(*map(join_and_play, range(start, start + 21)))
    await world.advance(days=7)
    await world.event(ada, club=club, starts_at=world.clock.ms + 86_400_000)
    owner = await people.open(f"/club/{club}", player=ada)
    await owner.sees("Friday cup")
    await owner.press("The week before")
    await owner.sees("Champion:")
    week = owner.page.locator(".panel:has(.ranking.week)")
    for first in (25, 50, 75, 100):
        await week.get_by_role("button", name="Next").click()
        await expect(week.locator("tbody tr")).to_have_count(min(25, 105 - first))
        await expect(week.get_by_role("button", name="Previous")).to_be_visible()
    await expect(week.locator("tbody tr").first).to_be_in_viewport()
    await owner.page.get_by_text("How it is scored").click()
    async with owner.page.expect_download() as results:
        await owner.press("Spreadsheet")
    assert len(await rows_of(results)) == 106

    await owner.press("Manage")
    await owner.press("Team chat")
    await owner.page.get_by_label("Webhook URL").fill("https://example.org/hook")
    await owner.press("Connect")
    await owner.sees("This server posts only to")
    await owner.page.get_by_label("Webhook URL").fill(chat.discord)
    await owner.press("Connect")
    await owner.press("Test")
    await owner.sees("Sent. Look in the channel.")
    chat.failures = [(404, {})]
    await ada.ask("webhook_test", club=club)
    await owner.page.goto("/")
    await owner.sees("cannot post to its team chat")
    await owner.press("Office")

    await owner.press("Invite")
    await owner.press("Read-only link")
    reader = await people.open(await owner.page.get_by_label("Read-only link").locator("input").input_value())
    await reader.sees("106 members")
    await reader.sees("Friday cup")
    assert await reader.page.get_by_role("button", name="Join").count() == 0
    assert club not in await reader.page.content()


async def test_an_owner_changes_one_week_alone_and_then_skips_it(people, world, ada):
    starts_at = world.clock.ms + 3_600_000
    code = await world.event(ada, rounds=3, repeat="weekly", starts_at=starts_at)
    owner = await people.open(f"/event/{code}", player=ada)
    await owner.press("Edit")
    await owner.page.get_by_label("Rounds", exact=True).fill("1")
    await owner.press("Save")
    await owner.sees("1 round of")
    await owner.press("Skip or cancel")
    await owner.press("Skip this one")
    await owner.sees("3 rounds of")
    assert (await ada.ask("event", event=code))["starts_at"] == starts_at + 7 * 86_400_000
