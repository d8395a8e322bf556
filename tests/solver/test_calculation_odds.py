import pytest

from samedeal.games.calculation.solver import odds


def test_cards_that_cannot_block_each_other_are_sure_to_go_home():
    # The first goes straight home, and each of the other four can have a pile to itself.
    assert odds.chance(5, (5, 5, 5, 5)) == pytest.approx(1)
    assert odds.chance(12, (12, 12, 12, 12)) < 1


def test_one_pile_fails_in_one_order_of_three_cards():
    # Only second, third, first: the third card would bury the second.
    assert odds.chance(3, (0, 0, 0, 3)) == pytest.approx(5 / 6, abs=0.02)


def test_the_table_takes_piles_in_any_order_and_charges_for_a_closed_one():
    costs = odds.table().reshape((13,) * 5)
    assert costs[9, 2, 9, 5, 9] == costs[9, 9, 9, 5, 2] > costs[9, 9, 9, 9, 9]
