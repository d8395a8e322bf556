import pytest

from samedeal.games.calculation.rules import Calculation
from tests.support.deals import calculation_layout, deck_of, new_game, played


def game(first, moves, **options):
    return played(new_game(deck_of(calculation_layout(first)), game="calculation", **options), moves)


def legal(game):
    return game.header.rules.legal(game.position)


def test_the_sequences():
    assert Calculation.sequences == {
        "f1": "A23456789TJQK",
        "f2": "2468TQA3579JK",
        "f3": "369Q258JA47TK",
        "f4": "48Q37J26TA59K",
    }


def test_a_card_that_fits_two_foundations_may_go_to_either():
    assert legal(game("4C 6C", "s-w w-f2 s-w")) == ["w-f2", "w-f3"]


def test_without_must_play_a_card_may_be_held_back():
    moves = legal(game("2C", "s-w", must_play=False))
    assert moves[0] == "w-f1"
    assert sorted(moves[1:]) == ["w-t1", "w-t2", "w-t3", "w-t4"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("w-t1", "must go there"),
        ("s-w", "Place the turned card"),
        ("t1-t2", "only go to a foundation"),
        ("f1-t2", "Nothing leaves"),
        ("w-f4", "needs an 8"),
        ("w-s", "one pass"),
        ("w-t5", "no pile t5"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    assert reason in game("KC 2C", "s-w w-t1 s-w").refusal(3, move).message


def test_the_score_counts_the_bases():
    assert Calculation().score(game("2C", "s-w w-f1").position, 0) == 25


def test_no_legal_move_is_stuck():
    buried = game("", "s-w w-t1 " * 48, must_play=False)
    assert legal(buried) == []
    assert buried.header.rules.stuck(buried.position, [], buried.unseen, 4)
