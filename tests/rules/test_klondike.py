import pytest

from samedeal.games.klondike.rules import Klondike
from samedeal.rules.cards import RANKS
from tests.support.deals import in_words, position


def after(rules, start, moves):
    for move in moves.split():
        assert rules.refusal(start, move) is None, move
        start = rules.after(start, move)
    return start


def is_stuck(rules, at, best_home=None):
    return rules.stuck(at, rules.legal(at), at.unshown, best_home or at.home)


def suit(letter, upto):
    return " ".join(rank + letter for rank in RANKS[:upto])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("f1-f2", "one foundation to another"),
        ("t1-t7", "Only a king"),
        ("t1-t2", "needs a red 8"),
        ("t1-f2", "needs an ace"),
        ("t1-f1", "holds clubs"),
        ("t2-t1x2", "so many cards face up"),
        ("t1-t3", "on an ace"),
        ("w-s", "only when the stock is empty"),
        ("s-t1", "from the stock to the waste"),
        ("t1-t1", "another pile"),
        ("t1-t2x14", "No run"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    at = position(f1="AC", t1="7D", t2="*2H 9S", t3="AH", s="4C", w="5C")
    assert reason in in_words(Klondike().refusal(at, move))


@pytest.mark.parametrize(("scoring", "score"), [("standard", 50), ("vegas", -42), ("cards", 10)])
def test_a_card_taken_off_a_foundation_and_put_back_earns_nothing(scoring, score):
    rules = Klondike(scoring=scoring)
    end = after(rules, position(points=100, f1="AC 2C", t1="3H"), "f1-t1 t1-f1 " * 10)
    assert rules.score(end, 0) == score


@pytest.mark.parametrize(
    ("move", "points"), [("w-t1", 105), ("t2-f3", 115), ("t3-t1", 105), ("f1-t4", 85), ("w-s", 0)]
)
def test_standard_points(move, points):
    at = position(points=100, w="6S", t1="7D", t2="*9C AH", t3="*9D 6C", t4="3D", f1="AC 2C")
    assert after(Klondike(), at, move).points == points


def test_draw_three_costs_20_from_the_fourth_pass_and_never_goes_below_0():
    at, points = position(points=30, s="5C"), []
    for _ in range(4):
        at = after(Klondike(draw=3), at, "s-w w-s")
        points.append(at.points)
    assert points == [30, 30, 10, 0]


@pytest.mark.parametrize(
    ("home", "elapsed_ms", "score"),
    [(9, 9_999, 100), (9, 10_000, 98), (9, 900_000, 0), (52, 30_000, 94), (52, 100_900, 80 + 7000)],
)
def test_timed_score(home, elapsed_ms, score):
    assert Klondike(timed=True).score(position(points=100)._replace(home=home), elapsed_ms) == score


@pytest.mark.parametrize("left", [1, 2, 3, 4])
def test_a_short_stock_keeps_its_cards_and_order(left):
    rules, cards = Klondike(draw=3), ["5C", "9D", "JH", "2S"][:left]
    start = position(s=" ".join(cards))
    drawn = after(rules, start, "s-w " * -(-left // 3))
    assert drawn.piles[:2] == ((), tuple(cards))
    assert after(rules, drawn, "w-s").piles == start.piles


@pytest.mark.parametrize("passes", [1, 3])
def test_the_last_pass_ends_the_stock(passes):
    rules = Klondike(passes=passes)
    end = after(rules, position(s="5C"), "s-w w-s " * (passes - 1) + "s-w")
    assert "w-s" not in rules.legal(end)
    assert "last pass" in in_words(rules.refusal(end, "w-s"))


def test_finish_is_offered_only_when_it_cannot_fail():
    homes = {"f1": suit("C", 10), "f2": suit("D", 13), "f3": suit("H", 13), "f4": suit("S", 13)}
    buried = position(w="JC QC KC", **homes)
    assert not Klondike(draw=3).can_finish(buried)
    assert not Klondike(passes=3).can_finish(buried)
    assert not Klondike().can_finish(position(t1="*JC QC", t2="KC", **homes))
    assert Klondike(draw=3).can_finish(position(t1="JC", t2="QC", t3="KC", **homes))
    assert Klondike().can_finish(buried)
    assert after(Klondike(), buried, " ".join(Klondike().finishing_moves(buried))).home == 52


BLOCKED = {
    f"t{n + 1}": f"*{'3456789'[n]}H {top}" for n, top in enumerate(["2C", "2S", "4C", "4S", "6C", "6S", "8C"])
}


def test_a_stock_with_nothing_to_play_is_stuck_once_it_has_been_seen():
    rules, start = Klondike(), position(s="QD JS", **BLOCKED)
    assert not is_stuck(rules, after(rules, start, "s-w"))
    assert is_stuck(rules, after(rules, start, "s-w s-w"))
    assert is_stuck(rules, after(rules, start, "s-w s-w w-s"))


def test_a_playable_card_counts_only_if_drawing_can_reach_it():
    assert is_stuck(Klondike(draw=3), position(w="QD AD JS", **BLOCKED))
    assert not is_stuck(Klondike(draw=1), position(w="QD AD JS", **BLOCKED))
    assert is_stuck(Klondike(draw=1, passes=1), position(w="QD AD JS", **BLOCKED))
    assert not is_stuck(Klondike(draw=3), position(w="QD", s="KD AD JS", turnovers=1, **BLOCKED))


def test_moving_a_card_to_and_fro_is_still_stuck():
    at = position(**BLOCKED | {"t5": "*7H 6C 5D"})
    assert Klondike().legal(at) == ["t3-t5", "t4-t5", "t5-t6"]
    at = position(**BLOCKED | {"t3": "*5H QC", "t4": "*6H QS", "t5": "*7H 6C 5D"})
    assert Klondike().legal(at) == ["t5-t6"]
    assert is_stuck(Klondike(), at)


def test_a_cards_best_move_is_listed_first():
    assert Klondike().legal(position(w="2C", f1="AC", t1="3H"))[:2] == ["w-f1", "w-t1"]
