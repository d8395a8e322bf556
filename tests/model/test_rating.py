import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import BradleyTerryFull

from samedeal.model.rating import Finisher, Rating, changes

KNOWN = Rating(25, 4, 20)


def gain(winner=KNOWN, loser=KNOWN, run=0, **how):
    found = changes([Finisher("a", winner, 1, {"b": run}, **how), Finisher("b", loser, 2, {})])
    return found["a"].mu, found["b"].mu


def test_between_known_players_the_change_is_openskills():
    model = BradleyTerryFull(gamma=lambda *_: 1.0)
    (won,), (lost,) = model.rate([[model.rating(25, 4)], [model.rating(28, 2)]])
    found = changes([Finisher("a", KNOWN, 1, {}), Finisher("b", Rating(28, 2, 9), 2, {})])
    assert KNOWN.after(found["a"]) == pytest.approx((won.mu, won.sigma, 21))
    assert Rating(28, 2, 9).after(found["b"]) == pytest.approx((lost.mu, lost.sigma, 10))


def test_a_win_over_a_new_player_earns_next_to_nothing_but_teaches_about_the_new_player():
    earned, lost = gain(loser=Rating())
    assert 0 < earned < 0.02 * gain()[0]
    assert lost < gain()[1]


def test_a_run_of_wins_over_one_rival_is_worth_three_in_all():
    earned = [gain(run=run)[0] / gain()[0] for run in range(40)]
    assert earned[:4] == pytest.approx([1, 1, 0.5, 0.25])
    assert sum(earned) == pytest.approx(3)


def test_leaving_costs_a_whole_loss_whoever_the_rival_is():
    found = changes([Finisher("a", Rating(25, 4, 0), 1, {"b": 9}), Finisher("b", KNOWN, 2, {}, left=True)])
    assert found["b"].mu == pytest.approx(gain()[1])


def test_nobody_gains_by_or_loses_to_a_win_that_was_too_fast():
    assert gain(too_fast=True) == (0, 0)


ratings = st.builds(Rating, st.floats(0, 50), st.floats(0.5, 25 / 3), st.integers(0, 30))


@given(st.lists(ratings, min_size=2, max_size=5))
def test_the_first_gains_and_the_last_loses(field):
    found = list(changes([Finisher(str(n), rating, n + 1, {}) for n, rating in enumerate(field)]).values())
    assert found[0].mu > 0 > found[-1].mu
    assert all(0 < rating.after(change).sigma <= 25 / 3 for rating, change in zip(field, found, strict=True))
