"""Nobody loses to a clock that they cannot see, and a screen shows no beaten player as first."""

from playwright.async_api import expect

from samedeal.model.lag import Delay
from tests.browser.person import LAPTOP
from tests.support.deals import SEEDS


async def test_a_hidden_page_stops_searching_and_says_so(world, people, ada, bob):
    await world.stock()
    person = await people.open("/match/klondike-3", player=ada)
    await person.sees("Looking for rivals")
    await person.hide_tab()
    await person.sees("You left this page")
    assert len((await bob.ask("quick_match", challenge="klondike-3"))["players"]) == 1


async def test_a_match_counts_down_says_why_it_ended_and_waits_on_home(world, people, ada):
    await world.stock()
    game = await ada.ask("match_play", challenge="klondike-3")
    await world.advance(minutes=9, seconds=31)
    for move in ["s-w"] * 8:  # A slow line's refunds leave the limit where it is.
        world.clock.ms += 300
        delay = Delay(round_trip_ms=300)
        game["seq"] = (
            await world.nodes[0].core.games.act(ada.id, game["game"], game["seq"], move, delay)
        ).seq
    person = await people.open(f"/game/{game['game']}", player=ada)
    await expect(person.page.locator(".time-left .urgent")).to_be_visible()
    await world.advance(seconds=29)
    await person.sees("The time limit of 10:00 ended your game")
    await person.page.goto("/")
    await person.sees("Waiting for a rival")


async def test_once_a_racer_has_ended_the_wall_goes_by_cards(world, people, ada, bob):
    code, adas, bobs = await world.race(ada, bob, open_table=True)
    line = SEEDS["klondike-1"]["line"].split()
    third_card = [count for count, move in enumerate(line, 1) if "-f" in move][2]
    await ada.do(adas, " ".join([*line[: third_card - 1], "resign"]))
    await bob.do(bobs, " ".join(line[:third_card]))
    person = await people.open(f"/race/{code}/watch", LAPTOP)
    await expect(person.page.locator(".caption .place")).to_have_text(["2nd", "1st"])
    await expect(person.page.locator(".caption > strong")).to_have_text(["2/52", "3/52"])
    await person.sees("Bob is in the lead")


async def test_a_winner_is_no_longer_said_to_be_in_the_lead(world, people, ada, bob):
    code, _, bobs = await world.race(ada, bob, open_table=True)
    line = SEEDS["klondike-1"]["line"].split()
    bobs = await bob.do(bobs, " ".join(line[:-1]))
    person = await people.open(f"/race/{code}/watch", LAPTOP)
    await person.sees("Bob is in the lead")
    await bob.do(bobs, line[-1])
    await person.sees("Bob has cleared all 52!")
    await expect(person.page.get_by_text("in the lead")).to_have_count(0)


async def test_repeat_is_not_offered_for_one_time_and_every_time_saves_what_the_form_shows(
    world, people, ada
):
    starts_at = world.clock.ms + 3_600_000
    code = await world.event(ada, repeat="weekly", starts_at=starts_at)
    await ada.ask("event_edit", event=code, rounds=5, starts_at=starts_at + 60_000, only_this=True)
    person = await people.open(f"/event/{code}", player=ada)
    await person.press("Edit")
    repeat = person.page.locator("[name=repeat-choice]")
    await expect(repeat).to_be_hidden()
    await person.page.get_by_text("Every time").click()
    await expect(repeat).to_be_visible()
    await person.press("Save")
    await expect(person.page.locator("dialog[open]")).to_have_count(0)
    following = await ada.ask("event_skip", event=code, starts_at=starts_at + 60_000)
    assert (following["rounds"], following["starts_at"]) == (5, starts_at + 60_000 + 7 * 86_400_000)


async def test_audio_is_started_by_the_tap_that_leads_to_a_lobby(people, ada):
    person = await people.open("/", player=ada, stored={"sound": "on"})
    await person.page.evaluate(
        """() => { window.AudioContext = class extends AudioContext {
            constructor() { super(); window.startedIn = window.event?.type; } }; }"""
    )
    await person.press("Race a friend")
    assert await person.page.evaluate("window.startedIn") == "click"
