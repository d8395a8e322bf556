"""A seat is never lost by a slip, and each screen of a race says what is going on."""

import re

import pytest
from playwright.async_api import expect

from tests.support.client import eventually
from tests.support.deals import SEEDS

LINE = SEEDS["klondike-1"]["line"]


async def in_lobby(people, code, player=None):
    person = await people.open(f"/race/{code}", player=player)
    await person.page.wait_for_selector(".seats li")
    return person


async def go_home(person):
    await person.press("samedeal")
    await person.sees("Waiting to start")


async def test_a_start_brings_a_seated_player_to_the_table_from_another_screen(people, world, ada, bob):
    code = await world.lobby(ada, challenge="calculation")
    person = await in_lobby(people, code, bob)
    await go_home(person)
    await person.page.reload()
    await person.sees("Waiting to start")
    await ada.ask("race_start", race=code)
    await expect(person.page.get_by_role("timer")).to_be_visible()
    await world.advance(seconds=3)
    await person.reaches(0)
    await expect(person.page).to_have_title(re.compile("^Your race is on"))


@pytest.mark.parametrize("busy", ["in a daily", "in a hidden tab"])
async def test_someone_who_is_busy_is_told_of_the_start_and_later_of_the_result(
    people, world, ada, bob, busy
):
    code = await world.lobby(ada)
    person = await in_lobby(people, code, bob)
    await go_home(person)
    if busy == "in a daily":
        await person.page.click(".daily.featured")
        await person.press("Start the clock")
        await person.reaches(0)
    else:
        await person.hide_tab()
    path = person.path
    await ada.ask("race_start", race=code)
    await person.sees("Your race has begun.")
    await expect(person.page).to_have_title(re.compile("^Your race is on"))
    assert person.path == path

    await person.page.goto("about:blank")
    await world.advance(seconds=3)
    await ada.reach(await ada.pushed("game", race=code), LINE, 1)
    await world.advance(seconds=61)
    await person.page.goto("/")
    await person.sees("Your race is over: 2nd of 2.")
    await person.press("Result")
    await person.sees("since those who were still playing had gone")
    await expect(person.page.locator("#news")).to_be_empty()


async def test_a_friend_who_was_removed_is_let_back_in_and_a_double_tap_adds_one_bot(people, world, ada, bob):
    code = await world.lobby(ada)
    host, friend = await in_lobby(people, code, ada), await in_lobby(people, code, bob)
    await host.press("Remove Bob")
    await friend.sees("The host has removed you")
    await expect(host.page.locator(".removed")).to_contain_text("Bob")
    await host.press("Let back in")
    await friend.sees("Waiting for Ada to start")
    await host.sees("2 players")
    await host.double_tap("easy")
    await host.sees("3 players")
    await host.press("Start the race")
    assert len((await ada.pushed("race", status="countdown"))["players"]) == 3


async def test_someone_who_is_invited_can_take_a_name_and_is_not_held_up_by_it(people, world, ada):
    code = await world.lobby(ada)
    guest = await in_lobby(people, code)
    await guest.page.get_by_label("Your name").fill("x" * 25)
    await guest.press("Save")
    await guest.sees("A name has 1 to 24 characters.")
    await guest.page.get_by_label("Your name").fill("ada")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    await guest.reaches(0)
    await expect(guest.page.locator(".rivals")).to_contain_text(f"Ada #{ada.id[-3:]}")

    club = (await ada.ask("club_create", name="Family"))["club"]
    member = await people.open(f"/club/{club}")
    await member.page.get_by_label("Your name").fill("Zoë")
    await member.press("Join the club")
    await member.sees("2 members")
    assert (await ada.ask("club", club=club))["members"][1]["name"] == "Zoë"


async def test_a_mistyped_code_can_be_corrected_and_a_watcher_can_take_a_seat(people, world, ada, bob):
    code = await world.lobby(ada)
    person = await people.open(f"/race/{code[:-1]}", player=bob)
    await expect(person.page.get_by_label("Race code")).to_have_value(code[:-1])
    await person.page.get_by_label("Race code").fill(f" {code.lower()} ")
    await person.press("Join")
    await person.sees("Waiting for Ada to start")

    watcher = await people.open(f"/race/{code}/watch.")
    await watcher.press("Take a seat")
    await person.sees("3 players")


async def test_a_latecomer_and_the_tv_are_told_how_it_ended(people, world, ada, bob, eve):
    code, adas, bobs = await world.race(ada, bob)
    first_home = next(count for count, move in enumerate(LINE.split(), 1) if "-f" in move)
    for player, game, ms in ((ada, adas, 85_010), (bob, bobs, 30)):
        world.clock.ms += ms
        await player.do(game, " ".join(LINE.split()[:first_home]))
    late, tv = await people.open(f"/race/{code}", player=eve), await people.open("/tv")
    await late.sees("This race began before you came")
    await tv.page.wait_for_selector(".tile")
    await ada.ask("race_end", race=code)
    for person in (tv, late):
        await person.sees("Ada wins")
        await person.sees("The host ended the race early.")
    await expect(late.page.locator(".result")).to_have_text(
        ["1 card, the last at 1:25.010", "1 card, the last at 1:25.040"]
    )
    await ada.ask("race_rematch", race=code)
    await late.press("Take a seat in the rematch")
    await late.sees("Waiting for Ada to start")


async def test_losing_a_rated_race_without_a_move_is_warned_of_and_explained(people, world, ada, bob):
    code, _, bobs = await world.match(ada, bob)
    await bob.reach(bobs, SEEDS["klondike-3"]["line"], 1)
    person = await people.open(f"/race/{code}", player=ada)
    await person.press("End")
    await person.sees("Lost without a move, it counts in full")
    await person.press("End game")
    await person.sees("A race that is lost without a move counts in full")


async def test_no_challenge_is_offered_until_it_would_work(people, world, ada, bob):
    code, *_ = await world.race(ada, bob, challenge="calculation")
    person = await people.open(f"/race/{code}", player=ada)
    await person.reaches(0)
    await person.play("s-w")
    await person.end_game()
    await person.sees("Go back and play on")
    challenge = person.page.get_by_role("link", name="Challenge")
    await expect(challenge).to_have_count(0)
    await ada.ask("race_end", race=code)
    await expect(challenge).to_have_count(1)

    still_playing = await people.open(f"/race/{code}", player=bob)
    await still_playing.sees("My daily attempt")
    await expect(still_playing.page.get_by_role("link", name="Challenge")).to_have_count(0)


async def test_a_link_scanner_that_has_gone_is_not_dealt_in(people, world, ada):
    code = await world.lobby(ada)
    scanner = await in_lobby(people, code)
    await scanner.page.context.close()

    async def has_gone():
        return [racer["connected"] for racer in (await ada.ask("watch", race=code))["players"]] == [
            True,
            False,
        ]

    await eventually(has_gone)
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    assert len((await ada.ask("watch", race=code))["players"]) == 1
