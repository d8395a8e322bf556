from collections import Counter

import pytest

from samedeal.games import rules_from
from samedeal.rules.cards import faces, identified

RULES = rules_from({"game": "spider", "suits": 4})
KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def table(*columns, stock="", filled=False):
    """A * marks a face-down card, and the stock is in dealing order."""
    written = [stock.split()[::-1], *(column.split() for column in columns)]
    written += [["KD"] if filled else []] * (10 - len(columns))
    cards = iter(identified(card.lstrip("*") for pile in written for card in pile))
    piles = dict(zip(("s", *RULES.piles[2:]), written, strict=True))
    down = {name: sum(card[0] == "*" for card in pile) for name, pile in piles.items()}
    return RULES.position_of({name: tuple(next(cards) for _ in pile) for name, pile in piles.items()}, down)


@pytest.mark.parametrize(("suits", "letters"), [(1, "S"), (2, "HS"), (4, "CDHS")])
def test_the_deal(suits, letters):
    rules = rules_from({"game": "spider", "suits": suits})
    start = rules.deal_seed("family night")
    cards = Counter(faces(card for pile in start.piles for card in pile))
    assert cards == {rank + suit: 8 // suits for rank in "A23456789TJQK" for suit in letters}
    assert [len(pile) for pile in start.piles] == [50, 0, *[6] * 4, *[5] * 6]
    assert (start.down[2:], start.home) == ((5, 5, 5, 5, 4, 4, 4, 4, 4, 4), 0)


def test_twins_lie_apart():
    rules = rules_from({"game": "spider"})
    stocks = [faces(rules.deal_seed(str(seed)).piles[0]) for seed in range(100)]
    beside_a_twin = sum(stock[at] == stock[at + 1] for stock in stocks for at in range(49))
    assert beside_a_twin / (100 * 49) == pytest.approx(7 / 103, abs=0.015)


def test_any_suit_takes_a_card_but_only_one_suit_moves_together():
    at = table("*2C 8S 7H 6H", "8C", "9S", "8H")
    assert [move for move in RULES.legal(at) if move.startswith("t1") and "x2" in move][:3] == [
        "t1-t4x2",
        "t1-t2x2",
        "t1-t5x2",
    ]
    assert [RULES.refusal(at, move).reason for move in ("t1-t3x3", "t1-t2", "t5-t1", "t2-t3x2")] == [
        "not_one_suit",
        "not_one_lower",
        "pile_empty",
        "not_one_suit",
    ]
    assert [RULES.after(at, move).home for move in ("t1-t4x2", "t1-t2x2", "t1-t5")] == [2, 1, 0]


def test_a_run_leaves_with_the_move_or_the_row_that_makes_it_and_turns_the_card_under_it():
    after = RULES.after(table(f"*5H {KING_TO_TWO}", "AS"), "t2-t1")
    assert (RULES.visible(after)["t1"], len(after.piles[1]), after.home, after.unshown) == (
        ("5H",),
        13,
        13,
        0,
    )
    at = table(KING_TO_TWO, "3H", KING_TO_TWO, stock="AS 2H AS 4C 5C 6C 7C 8C 9C TC", filled=True)
    seen = RULES.visible(after := RULES.after(at, "s-t"))
    assert (seen["t1"], seen["t2"], seen["t3"], seen["t10"], after.home) == (
        (),
        ("3H", "2H"),
        (),
        ("KD", "TC"),
        27,
    )


def test_a_face_down_king_finishes_no_run():
    assert RULES.after(table(f"*{KING_TO_TWO}", "AS"), "t2-t1").piles[1] == ()


def test_a_row_needs_every_column_filled_unless_there_are_too_few_cards():
    stock = "AS 2H AS 4C 5C 6C 7C 8C 9C TC"
    assert RULES.refusal(table(KING_TO_TWO, stock=stock), "s-t").reason == "row_needs_columns"
    assert RULES.refusal(table("9S 8S 7S 6S 5S 4S 3S 2S AS", stock=stock), "s-t") is None
    assert RULES.refusal(table(filled=True), "s-t").reason == "stock_empty"


def test_moving_a_card_to_and_fro_is_stuck_and_turning_one_is_not():
    others = ["KC"] * 4 + ["KH"] * 3
    for first, is_stuck in (("*2C 8S 7H", True), ("*2C 7H", False)):
        at = table(first, "8C", "AD", *others)
        assert RULES.stuck(at, RULES.legal(at), at.unshown, 0) == is_stuck
