"""How the table feels."""

from functools import partial

import pytest
from playwright.async_api import expect

from samedeal.rules.cards import DECK
from tests.browser.person import LAPTOP, PHONE, SIDEWAYS
from tests.support.deals import SEEDS, calculation_layout, easy_klondike, moves_to_decide

KLONDIKE, CALCULATION = {"game": "klondike"}, {"game": "calculation"}


async def seeded(people, challenge, **options):
    game, _, draw = challenge.partition("-")
    person = await people.open(f"/play/{game}?seed={SEEDS[challenge]['seed']}&draw={draw}", **options)
    await person.reaches(0)
    return person, SEEDS[challenge]["line"]


@pytest.mark.parametrize(
    ("challenge", "way", "size"),
    [
        ("klondike-3", "by_tap", PHONE),
        ("calculation", "by_tap", PHONE),
        ("klondike-3", "by_drag", SIDEWAYS),
        ("klondike-3", "by_key", LAPTOP),
        ("calculation", "by_key", LAPTOP),
    ],
)
async def test_a_game_is_won_one_way_alone(people, world, challenge, way, size):
    person, _ = await seeded(people, challenge, size=size)
    play = (
        person.play if (challenge, way) == ("klondike-3", "by_tap") else partial(person.play_each_kind, world)
    )
    await play(" ".join(moves_to_decide(challenge)), getattr(person, way))
    await person.sees("You won!")


async def test_arrows_enter_and_space_play_and_the_keys_have_a_sheet(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike(), size=LAPTOP)
    for key in ["ArrowRight", "Enter", *["ArrowRight"] * 6, "Space", *["ArrowLeft"] * 4, "Space"]:
        await person.page.keyboard.press(key)
    await person.reaches(2)
    assert [await person.cards(pile) for pile in ("w", "f1")] == [["8C"], ["AC"]]
    await person.page.keyboard.press("u")
    await person.reaches(3)
    await person.page.keyboard.press("?")
    await person.sees("Draw, or turn the waste over")


async def test_dragging_shows_the_card_beneath_and_lights_the_targets_and_a_near_drop_counts(people):
    person = await people.open("/play/klondike?seed=family+night")
    await person.reaches(0)
    await person.play("s-w s-w s-w")
    waste = await person.point("w")
    end = await person.drag("w-t5", off_by=(30, 150), drop=False)
    beneath = "point => document.elementFromPoint(point.x, point.y).closest('.card').dataset.card"
    assert await person.page.evaluate(beneath, waste) == "TH"
    assert await person.page.locator(".target").evaluate_all("piles => piles.map(p => p.dataset.pile)") == [
        "t5"
    ]
    await person.pointer("up", end)
    await person.reaches(4)
    assert (await person.cards("t5"))[-1] == "QC"


async def test_an_illegal_try_says_why_and_the_next_move_counts(people):
    person = await people.open("/play/klondike?seed=family+night")
    await person.reaches(0)
    home = await person.point("t1")
    await person.drag("t1-t4")
    await person.sees("That column needs a black 5.")
    assert await person.point("t1") == home
    await person.tap("t1")
    await person.sees("The 8 of diamonds has nowhere to go.")
    await person.play("s-w")


async def test_a_double_tap_is_one_move_with_no_zoom_or_selection(people, ada):
    person = await people.at_table(ada, KLONDIKE, easy_klondike())
    await person.play("t1-f1")
    point = await person.point("t2")
    point["y"] += 20  # also on the playable card beneath
    await person.tap_at(point)
    await person.tap_at(point, after_s=0.12)
    await person.tap("s")
    await person.reaches(3)
    assert [await person.cards(pile) for pile in ("t2", "w")] == [["AH"], ["8C"]]
    assert await person.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]


async def test_calculation_marks_its_sequences_and_asks_which_foundation(people, ada):
    person = await people.at_table(ada, CALCULATION, calculation_layout("4C 6C"))
    await person.play("s-w w-f2 s-w", person.by_tap)
    await person.tap("w")
    await expect(person.page.locator(".target")).to_have_count(2)
    await person.tap("f3")
    await person.reaches(4)
    await expect(person.page.locator(".sequence .next")).to_have_text(["2", "6", "9", "8"])
    await expect(person.pile("f3").locator(".done")).to_have_text(["3", "6"])


async def test_the_stock_looks_spent_after_the_last_pass_and_ready_before(people):
    person = await people.open("/play/klondike?seed=family+night&draw=3&passes=3")
    await person.reaches(0)
    await person.play("s-w " * 8)
    await expect(person.table).to_have_attribute("data-stock", "turn-over")
    await person.play(("w-s " + "s-w " * 8) * 2)
    await expect(person.table).to_have_attribute("data-stock", "spent")
    await person.tap("s")
    await person.sees("The last pass through the stock is used.")


async def test_stuck_offers_undo_or_the_end(people, ada):
    game = await ada.do(
        await ada.ask(
            "play", rules=CALCULATION | {"must_play": False}, deal={"layout": calculation_layout()}
        ),
        "s-w w-t1 " * 48,
    )
    person = await people.open(f"/game/{game['game']}", player=ada)
    await person.page.locator(".notice").get_by_role("button", name="Undo").click()
    await person.reaches(97)
    await person.play("w-t1")
    await person.press("End game")
    await person.sees("4 of 52 cards")
    await person.press("Retry")
    await person.reaches(0)


async def test_finish_starts_by_itself_and_a_win_is_celebrated(people, ada):
    game = await ada.ask("play", rules=KLONDIKE, deal={"layout": easy_klondike()})
    while not game["can_finish"]:
        last = next(move for move in game["legal"] if "-f" in move)
        game = await ada.do(game, last)
    game = await ada.ask("undo", game=game["game"], seq=game["seq"])
    person = await people.open(f"/game/{game['game']}", player=ada, reduced_motion="no-preference")
    await person.reaches(game["seq"])
    await person.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.animated = [];
            Element.prototype.animate = function (...how) {
                animated.push(this.className);
                return animate.apply(this, how);
            };
            for (const card of document.querySelectorAll('.card')) card.wasHere = true;
        }"""
    )
    await person.by_tap(last)
    await person.sees("You won!")
    animated = await person.page.evaluate("animated")
    assert animated.count("card") + animated.count("card buried") >= 52 - game["home"]
    assert animated.count("paper") >= 52
    assert (
        await person.page.locator(".card").evaluate_all("cards => cards.filter(c => c.wasHere).length") == 52
    )


async def test_ending_a_ranked_attempt_asks_first(people, ada):
    await ada.ask("daily", challenge="klondike-1")
    person = await people.open(
        "/daily/klondike-1", player=ada, permissions=["clipboard-read", "clipboard-write"]
    )
    await person.press("End")
    await person.sees("This try will be ranked as it stands")
    await person.press("Keep playing")
    await person.play("s-w")
    await person.end_game()
    await person.press("Share")
    await person.sees("Copied")
    line = await person.page.evaluate("navigator.clipboard.readText()")
    assert line.splitlines()[:2] == [
        "samedeal · Klondike, draw 1 · 2027-01-01",
        "⬜" * 8 + " 0 of 52 cards",
    ]


def long_column():
    """A layout, and the moves that put a run from king to ace on six face-down cards."""
    run = [rank + "SH"[n % 2] for n, rank in enumerate("KQJT98765432A")]
    rest = [card for card in DECK if card not in run]
    dealt = [*rest[:27], run[0]]
    tableau = [dealt[n * (n + 1) // 2 :][: n + 1] for n in range(7)]
    return {"tableau": tableau, "stock": run[1:] + rest[27:]}, "s-w w-t7 " * 12


READABLE = """pile => {
    const cards = [...pile.querySelectorAll('.card')];
    const box = element => element.getBoundingClientRect();
    const page = document.documentElement;
    const indices = cards.flatMap(card => [...card.querySelectorAll('use')].slice(0, 2));
    const atFoot = ({x, width, bottom}) => document.elementFromPoint(x + width / 2, bottom - 1);
    return {
        hidden: indices.filter(index => !index.closest('.card').contains(atFoot(box(index)))).length,
        smallest: Math.min(...indices.map(index => box(index).height)),
        overflow: box(cards.at(-1)).bottom > box(pile.parentElement).bottom,
        scrolls: page.scrollHeight > innerHeight || page.scrollWidth > innerWidth,
    };
}"""


@pytest.mark.parametrize("game", ["klondike", "calculation"])
async def test_the_longest_piles_can_be_read_at_every_size(people, ada, game):
    if game == "klondike":
        rules, (layout, moves), pile, length = KLONDIKE, long_column(), "t7", 19
    else:
        rules, layout, moves = CALCULATION | {"must_play": False}, calculation_layout(), "s-w w-t1 " * 20
        pile, length = "t1", 20
    for size in (PHONE, SIDEWAYS, LAPTOP, (3840, 2160)):  # a game for each, since closing a page may pause it
        played = await ada.do(await ada.ask("play", rules=rules, deal={"layout": layout}), moves)
        person = await people.open(f"/game/{played['game']}", size, ada)
        await person.reaches(played["seq"])
        assert len(await person.cards(pile)) == length
        seen = await person.pile(pile).evaluate(READABLE)
        assert (seen["hidden"], seen["overflow"], seen["scrolls"]) == (0, False, False), size
        assert seen["smallest"] >= (9 if size == SIDEWAYS else 11), size
        await person.page.close()


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("klondike", "t1-f3 t2-t3 t3-t4x2 t5-t1 s-w w-f3"),
        ("calculation", "s-w w-f1 s-w w-f2 s-w w-t4 s-w w-t1 s-w w-f3 t1-f3"),
    ],
)
async def test_a_lesson_is_played_through_or_skipped(people, game, line):
    person = await people.open(f"/learn/{game}")
    await person.reaches(0)
    await person.tap("t4")
    await person.play(line, person.by_tap)
    await person.sees("That’s the game")
    await person.page.reload()
    await person.press("Skip")
    await person.sees("Solo")


async def test_dragging_the_waste_onto_the_empty_stock_turns_it_over_in_plain_sight(people):
    person = await people.open("/play/klondike?seed=family+night&draw=3")
    await person.reaches(0)
    await person.play("s-w " * 8)
    await person.play("w-s", person.drag)
    assert len(await person.cards("s")) == 24


async def test_a_deal_that_was_only_looked_at_is_still_there_after_going_back(people):
    person = await people.open("/play/calculation")
    await person.reaches(0)
    await person.press("Home")
    await person.sees("the same deal for everyone")
    await person.page.go_back()
    await person.reaches(0)
    await person.play("s-w")
