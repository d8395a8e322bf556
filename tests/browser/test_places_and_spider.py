"""TriPeaks, Pyramid and Spider, in the hand."""

import re

import pytest
from playwright.async_api import expect

from samedeal.games import rules_from
from samedeal.games.spider.rules import run_length
from samedeal.model.daily import CHALLENGES
from samedeal.rules.cards import DECK
from samedeal.rules.position import is_draw
from tests.browser.person import LAPTOP, PHONE, SIDEWAYS
from tests.browser.test_going_ahead import NOTE_MOVES
from tests.support.boards import MICROSOFT_1
from tests.support.deals import SEEDS
from tests.support.proxy import Proxy

TRIPEAKS, PYRAMID = {"game": "tripeaks"}, {"game": "pyramid"}


def layout(bottom_row, stock):
    row, stock = bottom_row.split(), stock.split()
    rest = [card for card in DECK if card not in row + stock]
    return {"places": rest[: 28 - len(row)] + row, "stock": stock + rest[28 - len(row) :]}


RUN = layout("6S 7S 8S 9S 8H JS JH KS KH 3S", "5H 2H")
PAIRS = layout("6S 7S 4S 9S 9H KS QS", "AS 2S")


def by_hand(person):
    async def play(move):
        if is_draw(move) and await person.page.locator(".draw").count():
            await person.page.locator(".draw").click()
        else:
            await (person.by_drag if move[0] == "t" else person.by_tap)(move)

    return play


@pytest.mark.parametrize("challenge", ["tripeaks", "pyramid", "spider-1"])
async def test_a_game_is_won_by_touch(people, world, ada, challenge):
    game = await ada.ask("play", rules=CHALLENGES[challenge].play, deal={"seed": SEEDS[challenge]["seed"]})
    person = await people.open(f"/game/{game['game']}", player=ada, reduced_motion="no-preference")
    await person.reaches(0)

    async def once_still(move):
        await person.page.evaluate("document.getAnimations().forEach((one) => one.finish())")
        await by_hand(person)(move)

    await person.play_each_kind(world, SEEDS[challenge]["line"], once_still)
    await person.sees("You won!")


@pytest.mark.parametrize("game", ["tripeaks", "pyramid", "spider"])
async def test_the_lesson_is_followed_by_tapping_what_glows(people, game):
    person = await people.open(f"/learn/{game}")
    await person.reaches(0)
    while await person.page.locator(".hinted").count():
        pile = await person.page.locator(".hinted").get_attribute("data-pile")
        await person.tap(pile)
        if await person.page.locator(".picked").count():
            await person.tap(await person.page.locator(".target").get_attribute("data-pile"))
        await person.reaches(person.seq + 1)
    await person.sees("That’s the game")


async def test_a_run_in_sight_waits_for_no_answer_and_is_counted(people, world, ada):
    async with Proxy(world.nodes[0].port) as proxy:
        person = await people.at_table(ada, TRIPEAKS, RUN, url=f"http://127.0.0.1:{proxy.port}")
        await person.page.evaluate(NOTE_MOVES)
        proxy.flowing.clear()
        for place in ("p19", "p20", "p21", "p22", "p23", "p24"):
            await person.tap(place, after_s=0.1)
        assert await person.page.evaluate("moves") == ["p19-w", "p20-w", "p21-w", "p22-w", "p23-w"]
        await expect(person.page.locator(".streak")).to_have_text("×5")
        proxy.flowing.set()
        await person.sees("one rank higher or lower")
        await person.tap("s")
        await person.reaches(6)
        await expect(person.page.locator(".streak")).to_be_hidden()


async def test_a_pair_takes_one_tap_or_two_and_a_spare_tap_plays_nothing(people, ada):
    person = await people.at_table(ada, PYRAMID, PAIRS)
    seven = await person.point("p23")
    await person.tap("p22")
    await person.reaches(1)
    await person.page.evaluate(NOTE_MOVES)
    await person.tap_at(seven, after_s=0.4)
    await person.tap("p24")
    await expect(person.page.locator(".target")).to_have_count(2)
    await person.tap("p26")
    await person.reaches(2)
    await person.tap("p1")
    await person.sees("Move the cards on top of it first.")
    await person.drag("p25-p28")
    await person.sees("These two add up to 21")
    await person.page.locator(".draw").click()  # The ace could have been paired.
    await person.reaches(3)
    await person.tap("s")  # The 2 cannot.
    await person.reaches(4)
    assert await person.page.evaluate("moves") == ["p24+p26", "p25+p28", "s-w", "s-w"]


async def test_places_are_played_by_keyboard_and_read_out(people, ada):
    person = await people.at_table(ada, PYRAMID, PAIRS, size=LAPTOP)
    await expect(person.pile("s")).to_have_attribute(
        "aria-label", "stock: ace of spades, 24 left, pass 1 of 3"
    )
    await expect(person.pile("p1")).to_have_attribute("aria-label", "place 1: ace of clubs, covered")
    for key in ("ArrowRight", "ArrowLeft", "ArrowLeft", "Enter"):
        await person.page.keyboard.press(key)
    await person.reaches(1)
    await expect(person.page.locator("#announcer")).to_contain_text("king of spades to cleared cards")
    await expect(person.page.locator(".pile:focus")).to_be_visible()
    await person.page.keyboard.press("ArrowUp")
    await expect(person.page.locator(".pile:focus")).to_have_attribute("aria-label", re.compile("covered"))
    await person.page.keyboard.press("Digit3")
    await expect(person.page.locator("#announcer")).to_contain_text("It pairs with 9 of")
    await person.page.keyboard.press("Digit1")
    await person.reaches(2)
    await expect(person.page.locator("#announcer")).to_contain_text("6 of spades and 7 of spades")


def spider_with_a_column_of(count):
    """Moves that pile cards up, on a deal that lets them."""
    rules = rules_from({"game": "spider", "suits": 4})
    for number in range(200):
        at, moves = rules.deal_seed(f"long {number}"), []
        while len(at.piles[2]) < count and len(moves) < 60:
            legal = [move for move in rules.legal(at) if "-t1x" in f"{move}x" or move == "s-t"]
            if not legal:
                break
            moves.append(legal[0])
            at = rules.after(at, legal[0])
        if len(at.piles[2]) >= count:
            return f"long {number}", moves, at.piles[2]
    raise AssertionError


@pytest.mark.parametrize(("size", "least_index_px"), [(PHONE, 13), (SIDEWAYS, 11)])
async def test_25_cards_in_a_column_can_be_read_and_hit(people, ada, size, least_index_px):
    seed, moves, cards = spider_with_a_column_of(25)
    game = await ada.ask("play", rules={"game": "spider", "suits": 4}, deal={"seed": seed})
    game = await ada.do(game, " ".join(moves))
    person = await people.open(f"/game/{game['game']}", size, ada)
    await person.reaches(game["seq"])
    ranks = (
        await person.pile("t1")
        .locator(".face > use:first-child")
        .evaluate_all(
            """ranks => ranks.map((rank) => {
            const card = rank.closest(".card"), {x, y, width} = card.getBoundingClientRect();
            const side = width * rank.width.baseVal.value / 100;
            const hit = document.elementFromPoint(x + width / 2, y + 0.9 * side);
            return [side, hit?.closest(".card") === card];
        })"""
        )
    )
    assert len(ranks) == len(cards) - 5
    assert all(side >= least_index_px and is_on_top for side, is_on_top in ranks)
    await expect(person.pile("t1").locator(".card:not(.shaded)")).to_have_count(run_length(cards))


async def test_a_games_code_comes_when_it_is_needed_even_after_a_lost_try(people, world, ada):
    person, tries = await people.open("/", player=ada), []

    async def lose_the_first(route):
        tries.append(route.request.url)
        await (route.abort() if len(tries) == 1 else route.continue_())

    await person.page.route("**/static/games/**", lose_the_first)
    await person.open_section("/play")
    await person.press("Pyramid")
    await person.reaches(0)
    assert ["/games/pyramid/table.js" in url for url in tries] == [True, True]


async def test_a_game_whose_code_does_not_come_holds_up_nothing_else(people, ada):
    person = await people.open("/play", player=ada)
    await person.page.route("**/games/spider/table.js*", lambda route: route.abort())
    await person.press("Spider, 1 suit")
    await person.sees("Loading")
    await person.page.go_back()
    await person.press("Pyramid")
    await person.reaches(0)


@pytest.mark.parametrize(("game", "move"), [("spider", "s-t"), ("pyramid", "s+p28")])
async def test_a_double_tap_on_a_stock_that_does_more_than_draw_counts_once(people, ada, game, move):
    deal = {"layout": PAIRS} if game == "pyramid" else {"seed": "twice"}
    dealt = await ada.ask("play", rules={"game": game}, deal=deal)
    person = await people.open(f"/game/{dealt['game']}", player=ada)
    await person.reaches(0)
    await person.page.evaluate(NOTE_MOVES)
    point = await person.point("s")
    await person.tap_at(point)
    await person.tap_at(point, after_s=0.1)
    await person.press("Undo")
    await person.reaches(2)
    assert await person.page.evaluate("moves") == [move]


async def test_pasted_text_changes_the_game_only_if_it_says_which_it_is(people):
    person = await people.open("/play")
    await person.press("Winnable deals and options")
    await person.page.get_by_text("Or paste a layout").click()
    for chosen, text, expected in [
        ("Pyramid", " ".join(DECK), "pyramid"),
        ("Pyramid", MICROSOFT_1, "freecell"),
        ("Spider", " ".join(DECK), "spider"),
    ]:
        await person.page.get_by_role("dialog").get_by_text(chosen, exact=True).click()
        await person.page.locator("textarea").fill(text)
        await expect(person.page.locator("[name=game]:checked")).to_have_value(expected)
