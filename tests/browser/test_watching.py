"""A watcher follows a race, and looks back at it."""

from playwright.async_api import expect

from tests.browser.person import LAPTOP
from tests.support.deals import SEEDS

LINE = SEEDS["klondike-1"]["line"].split()


async def test_tables_go_by_progress_until_the_last_minute(world, people, ada, bob):
    code, _, bobs = await world.race(ada, bob, time_limit_s=300)
    person = await people.open(f"/race/{code}/watch")
    await person.page.wait_for_selector(".tile")
    while bobs["piles"] and any("??" in bobs["piles"][f"t{n}"] for n in range(1, 8)):
        bobs = await bob.do(bobs, LINE[bobs["seq"]])
        if bobs["seq"] == 30:
            await person.sees("takes the lead")
    await person.sees("has turned the last card")
    tile = person.page.locator(f".tile[data-player='{bob.id}']")
    await expect(tile.locator(".caption strong")).to_contain_text(f"{bobs['progress']}%")
    await expect(tile).to_have_css("order", "0")
    await world.advance(seconds=250)
    await person.page.reload()
    await person.sees("places go by cards")
    await expect(tile.locator(".caption strong")).to_contain_text(f"{bobs['home']}/52")


async def test_the_podium_has_a_chart_and_leads_to_two_games_side_by_side(world, people, ada, bob):
    code, adas, bobs = await world.race(ada, bob)
    world.clock.ms += 10_000
    adas, bobs = await ada.do(adas, " ".join(LINE[:8])), await bob.do(bobs, " ".join(LINE[:8]))
    world.clock.ms += 60_000
    await bob.do(bobs, "resign")
    await ada.do(adas, " ".join(LINE[8:]))
    person = await people.open(f"/race/{code}", player=bob)
    await expect(person.page.locator(".story polyline")).to_have_count(2)
    await expect(person.page.locator(".story tbody tr").first).to_contain_text("100%")
    await person.press("Side by side")
    await person.sees("They parted at move 9")
    await expect(person.page.locator("figcaption")).to_have_text(["Bob8 moves", "Ada8 moves"])
    await person.page.get_by_label("Time").press("End")
    await person.sees("Won in 1:10")


async def test_the_big_screen_replays_a_rounds_best_two_and_speaks_to_the_room(world, people, ada, bob):
    code = await world.event(ada, ada, bob, break_s=None)
    screen = await people.open(f"/event/{code}/screen", LAPTOP, player=ada)
    await screen.sees("Waiting for Ada to start it")
    games = await world.round(ada, code, ada, bob)
    world.clock.ms += 60_000
    for player, game, home in zip((ada, bob), games, (3, 9), strict=True):
        await player.reach(game, SEEDS["klondike-3"]["line"], home)
    await world.advance()
    await screen.sees("The best two games of round 1")
    await expect(screen.page.locator("figcaption strong")).to_have_text(["Bob", "Ada"])
    await expect(screen.page.locator(".two-tables .card")).to_have_count(104)


async def test_tv_shows_races_before_a_move_and_the_result_of_each(world, people, ada, bob):
    cy, di = await world.player("Cy"), await world.player("Di")
    races = [(ada, bob, await world.race(ada, bob)), (cy, di, await world.race(cy, di))]
    tv = await people.open("/tv", LAPTOP)
    await tv.page.wait_for_selector(".tile")
    for winner, loser, (_, winners, losers) in races:
        await winner.reach(winners, " ".join(LINE), 2)
        await loser.do(losers, "resign")
        await tv.sees("Ada wins")
    await expect(tv.page.get_by_text("Cy wins")).to_be_visible(timeout=20_000)
