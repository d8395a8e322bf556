"""Plain players, and the grades that they give."""

import datetime
import math

import pytest

import samedeal
from samedeal.model.daily import CHALLENGES, Daily
from samedeal.solver import blind, grading, plain
from samedeal.solver.solving import replay

JUDGES = range(10_000, 10_040)
MONDAY = datetime.date(2027, 1, 4)


def share_won(rules, seed):
    return sum(plain.play(rules, rules.deal_seed(seed), judge).won for judge in JUDGES) / len(JUDGES)


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_a_plain_players_moves_are_legal_and_win_when_it_says_so(challenge):
    rules, outcomes = CHALLENGES[challenge], set()
    for number in range(120):
        start = rules.deal_seed(f"plain {number}")
        won, moves = plain.play(rules, start, number)
        assert rules.is_won(replay(rules, start, moves)[-1]) == won
        outcomes.add(won)
    assert outcomes == {True, False}


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_a_plain_player_does_not_peek(challenge):
    rules = CHALLENGES[challenge]
    for number in range(20):
        start = rules.deal_seed(f"peek {number}")
        lines = [plain.play(rules, one, number).moves for one in (start, blind.as_seen(start, start.unshown))]
        positions = replay(rules, start, lines[0])
        blindly = sum(position.unshown == start.unshown for position in positions)
        assert lines[0][:blindly] == lines[1][:blindly]


@pytest.mark.parametrize("challenge", ["klondike-1", "freecell"])
def test_other_plain_players_find_monday_gentler_than_sunday_and_the_hints_win_both(challenge):
    shares = []
    for day in (0, 6):
        daily = Daily(challenge, MONDAY + datetime.timedelta(day))
        seed, grade = grading.find(daily.rules, "a secret", daily.grades, is_daily=True, seconds=math.inf)
        assert grade == daily.difficulty == grading.grade(daily.rules, seed)
        assert samedeal.play_blind(samedeal.deal(daily.rules.game, seed=seed)).won
        shares.append(share_won(daily.rules, seed))
    assert shares[0] >= 0.8 > shares[1] >= 0.25


def test_a_deal_that_the_hints_lose_is_no_daily(monkeypatch):
    rules = CHALLENGES["freecell"]
    first, _ = grading.find(rules, "a secret", [1], is_daily=False, seconds=math.inf)
    monkeypatch.setattr(grading, "hints_win", lambda _, start: start != rules.deal_seed(first))
    assert grading.find(rules, "a secret", [1], is_daily=True, seconds=math.inf)[0] != first


def test_a_deal_that_cannot_be_won_has_no_grade():
    assert samedeal.grade(samedeal.deal("freecell", microsoft=11982)) is None
