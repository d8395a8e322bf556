import pytest
from playwright.async_api import expect

from samedeal.features.deals.pool import DealPool
from tests.browser.person import LAPTOP
from tests.features.test_events import after_round
from tests.features.test_head_starts import TRIPEAKS, lost_seed, play, stock

pytestmark = [pytest.mark.usefixtures("compiled_solver"), pytest.mark.any_pace]


async def test_a_party_is_one_tap_and_shows_nobody_up(people, world, ada, bob):
    await stock(world)
    host = await people.open("/friends", player=ada)
    await host.press("Start a party")
    await host.sees("Learn it in a minute")
    code, cy, dee = host.path.rpartition("/")[2], await world.player("Cy"), await world.player("Dee")
    for player in (bob, cy, dee):
        await player.ask("event_join", event=code)
    screen = await people.open(f"/event/{code}/screen", LAPTOP)
    await world.advance()
    games = await world.round(ada, code, ada, bob, cy, dee)
    await screen.sees("Go")
    for player, game, moves in zip((ada, bob, cy, dee), games, (None, 30, 20, 9), strict=True):
        await play(world, player, game, moves)
    await after_round(ada, code)
    await screen.sees("Leaders")
    await expect(screen.page.locator(".body .name")).to_have_text(["Ada", "Bob"])
    last = await people.open(f"/event/{code}", player=dee)
    await last.sees("You get a head start in the next round.")
    await expect(last.page.get_by_text("4th")).to_have_count(0)

    await ada.ask("event_finish", event=code)
    await last.sees("Your award: On a roll")
    await expect(screen.page.locator(".awards li")).to_have_count(4)
    await last.page.reload()
    await last.sees("Your award")
    await host.press("Play again")
    await last.sees("You’re in.")
    await last.page.reload()
    await last.sees("Your award last time: On a roll")
    await screen.sees("4 players")


async def test_the_host_gives_a_head_start_and_the_replay_shows_it(people, world, ada, bob):
    code = await world.lobby(ada, bob, **TRIPEAKS)
    host, guest = [await people.open(f"/race/{code}", player=player) for player in (ada, bob)]
    await host.page.get_by_label("Head start for Bob").select_option("large")
    await guest.sees("Large head start")
    await ada.ask("race_start", race=code)
    await world.advance(seconds=3)
    bobs = await bob.pushed("game")
    await guest.reaches(bobs["opening"])
    await play(world, bob, bobs)
    await play(world, ada, await ada.pushed("game"))
    await guest.sees("You win!")
    await host.page.goto(f"/game/{bobs['game']}")
    await host.sees(f"it began after move {bobs['opening']}")


async def test_a_lobby_shows_the_grade_of_the_deal_that_a_head_start_brought(people, world, ada, bob):
    await stock(world)
    await world.nodes[0].services[DealPool].add("tripeaks", 7, lost_seed())
    code = await world.lobby(ada, bob, rules={"game": "tripeaks"}, deal={"difficulty": 7})
    guest = await people.open(f"/race/{code}", player=bob)
    await expect(guest.page.locator(".tags")).to_contain_text("Hard")
    await ada.ask("race_head_start", race=code, player=bob.id, level="small")
    await expect(guest.page.locator(".tags")).to_contain_text("Easy")


async def test_an_old_invite_and_side_by_side_lead_to_the_open_lobby(people, world, ada, bob):
    first, adas, bobs = await world.race(ada, bob)
    await ada.ask("race_end", race=first)
    comparing = await people.open(f"/compare/{adas['game']}/{bobs['game']}", player=bob)
    await comparing.page.wait_for_selector(".two-tables")
    second = (await ada.ask("race_rematch", race=first))["race"]
    await comparing.sees("Join the rematch")
    await ada.ask("race_start", race=second)
    await world.advance(seconds=3)
    await ada.ask("race_end", race=second)
    third = (await ada.ask("race_rematch", race=second))["race"]
    late = await people.open(f"/race/{first}")
    await late.sees("Waiting for Ada to start")
    assert late.path == f"/race/{third}"
