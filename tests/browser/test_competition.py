"""Ghosts, quick match, clubs and a player over time, each from a link to its result."""

import pytest
from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.support.client import eventually
from tests.support.deals import SEEDS

LINE = SEEDS["klondike-3"]["line"]
FIRST_CARD = " ".join(LINE.split()[:6])


async def test_a_game_is_sent_as_a_challenge_and_both_see_who_won(people, world, ada, bob):
    await world.stock()
    sender = await people.open("/play/klondike?draw=3&winnable=true", LAPTOP, ada)
    await sender.reaches(0)
    await sender.play(LINE.split()[0])
    await world.advance(seconds=40)
    await sender.play(FIRST_CARD.partition(" ")[2])
    await sender.end_game()
    await sender.press("Could I have won?")
    await sender.press("Challenge")
    link = await sender.page.get_by_label("Challenge link").input_value()

    friend = await people.open(link, player=bob)
    await friend.sees("Can you beat Ada?")
    await friend.press("Race the recording")
    await friend.reaches(0)
    ghost = friend.page.locator("[data-ghost=duel]")
    await friend.press("End")
    await friend.sees("Your result against this recording will stand")
    await friend.press("Keep playing")
    await friend.play(FIRST_CARD)
    await expect(ghost).to_have_text("Ada0")
    await world.advance(seconds=41)
    await friend.page.reload()
    await expect(ghost).to_have_text("Ada1")
    await friend.end_game()
    await friend.sees("You beat Ada")
    await sender.page.reload()
    await expect(sender.page.locator(".panel li")).to_contain_text(["Bob1 of 52 cardsWon"])
    await sender.page.goto("/")
    await expect(sender.page.locator(".panel", has_text="While you were away")).to_contain_text("Lost")


async def test_a_daily_shows_its_ghosts_and_then_the_week_and_the_profile(people, world, ada, bob, eve):
    await world.daily(ada, 52)
    await world.advance(days=1)
    await world.daily(bob, 9, seconds=300)
    await world.daily(eve, 4, seconds=10)
    person = await people.open("/", player=ada)
    await person.sees("1 day in a row")
    await person.page.locator('a[href="/daily/klondike-3"]').click()
    await person.press("Start the clock")
    await person.reaches(0)
    await world.advance(seconds=11)
    await person.play(FIRST_CARD)
    await expect(person.page.locator(".ghosts li")).to_have_text(["You1", "Leader0", "Typical4"])
    await person.end_game()
    await person.press("Leaderboard")
    await person.press("Week")
    await expect(person.page.locator("tbody td > strong")).to_have_text(["102", "11", "5"])

    await person.page.get_by_role("link", name="Ada").click()
    await expect(person.page.locator(".records")).to_contain_text("Klondike, draw 31 won of 2Best time1:00")
    await person.press("Friday 1 January: Won")
    await person.page.get_by_role("link", name="Klondike, draw 3 Won in 1:00", exact=True).click()
    await person.sees("Is the deal fair?")
    await person.press("Play this deal")
    await person.reaches(0)
    await person.play(FIRST_CARD)


async def test_a_quick_match_across_two_nodes_moves_ratings_and_the_ladder(people, world, ada, bob):
    await world.stock()
    for player in (ada, bob):
        await world.rate(player, 1500)
    one = await people.open("/", player=ada)
    other = await people.open("/", LAPTOP, bob, url=(await world.add_node()).url)
    for person in (one, other):
        await person.open_section("/play")
        await person.press("Quick match: Draw 3")
    await one.sees("Rival found")
    await other.sees("Rival found")
    await world.advance(seconds=4)
    await expect(one.page.get_by_role("timer")).to_be_visible()
    await world.advance(seconds=3)
    await one.reaches(0)
    await one.play(FIRST_CARD)
    await one.end_game()
    await one.sees("Waiting for the others")
    await one.sees("Next race")
    await other.page.goto(f"{other.path}/watch")
    await other.press("My table")
    await other.reaches(0)
    await other.end_game()
    await one.sees("You win!")
    await expect(one.page.locator(".my-rating")).to_contain_text("1525+25")
    await other.press("Your rating")
    await expect(other.page.locator("tbody tr")).to_contain_text(["Ada201525", "Bobyou201475"])
    await other.page.get_by_role("link", name="Ada").click()
    await expect(other.page.get_by_role("img", name="From 1500 to 1525")).to_be_visible()
    await expect(other.page.get_by_role("img", name="1 won, 0 lost")).to_be_visible()


@pytest.mark.any_pace
async def test_someone_left_alone_cancels_or_takes_a_labelled_bot(people, world, ada, bob):
    await world.stock()
    person = await people.open("/match/klondike-3", player=ada)
    await person.sees("Looking for rivals")
    await expect(person.page.get_by_text("Race the computer")).to_have_count(0)
    await person.press("Cancel")
    await person.sees("the same deal for everyone")
    assert len((await bob.ask("quick_match", challenge="klondike-3"))["players"]) == 1
    await bob.close()
    await eventually(lambda: world.nodes[0].gateway.sockets["127.0.0.1"] == 2)

    await person.page.goto("/match/klondike-3")
    await person.sees("Looking for rivals")
    await world.advance(seconds=14)
    await person.press("Race the computer, unrated")
    await person.sees("Computer · never peeks")
    assert [(race["rated"], race["time_limit_s"]) for race in (await ada.ask("home"))["races"]] == [
        (False, 600)
    ]


async def test_a_club_is_founded_joined_played_in_and_managed(people, world, ada, bob):
    name = "<img src=x onerror=a()>"
    owner = await people.open("/", LAPTOP, ada)
    await owner.open_section("/friends")
    await owner.press("Start a club")
    await owner.page.get_by_label("Its name").fill("x" * 25)
    await owner.press("Create the club")
    await owner.sees("A name has 1 to 24 characters.")
    await owner.page.get_by_label("Its name").fill(name)
    await owner.press("Create the club")
    link = await owner.page.get_by_label("Invite link", exact=True).input_value()

    await world.daily(bob, 7, challenge="klondike-1")
    code = await world.lobby(ada, deal={"seed": "family night"})
    member = await people.open(link, player=bob)
    await member.sees(name)
    await member.press("Join the club")
    await expect(member.page.locator(".club-day li").first).to_contain_text("BobDraw 1 · 7/52+8")
    await expect(member.page.locator(f'a[href="/race/{code}"]')).to_contain_text("Join")

    await owner.sees("2 members")
    for steps in (["Remove Bob", "Remove"], ["Replace the link", "Replace"]):
        for step in ("Manage", *steps):
            await owner.press(step)
        await expect(owner.page.locator("dialog")).to_have_count(0)
    await owner.press("Manage")
    await owner.page.get_by_label("Its name").fill("José’s")
    await owner.press("Rename")
    await expect(owner.page.locator("h1")).to_have_text("José’s")
    await expect(owner.page.get_by_label("Invite link", exact=True)).not_to_have_value(link)
    await member.page.reload()
    await member.sees("its link has been replaced")
