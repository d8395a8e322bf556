import random

import pytest

from samedeal.games import rules_from
from samedeal.model.header import Deal
from samedeal.rules.cards import BIT, DECK
from samedeal.solver import blind
from samedeal.solver.review import review
from samedeal.solver.solving import replay, solve
from samedeal.solver.verdict import Verdict

OPTIONS = [
    {"game": "klondike", "draw": 1},
    {"game": "klondike", "draw": 3},
    {"game": "klondike", "draw": 1, "passes": 1},
    {"game": "klondike", "draw": 3, "passes": 3},
    {"game": "calculation", "must_play": True},
    {"game": "calculation", "must_play": False},
]
each_game = pytest.mark.parametrize(
    "rules", [*map(rules_from, OPTIONS)], ids=lambda rules: str(list(rules.play.values()))
)


@each_game
@pytest.mark.parametrize("is_natural", [False, True])
def test_rearranging_the_unseen_cards_changes_no_plan_and_no_position_comes_twice(rules, is_natural):
    chance, plans = random.Random(0), 0
    for number in range(3):
        at, been = Deal(f"blind {number}").position(rules), set()
        while at.home < 52 and (line := blind.plan(rules, at, at.unshown, "medium", 0, is_natural)):
            unseen = [card for card in DECK if BIT[card] & at.unshown]
            swap = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
            twin = at._replace(piles=tuple(tuple(swap.get(card, card) for card in pile) for pile in at.piles))
            assert blind.plan(rules, twin, at.unshown, "medium", 0, is_natural) == line
            assert at.piles not in been
            been.add(at.piles)
            at, plans = replay(rules, at, line)[-1], plans + 1
    assert plans > 20


@pytest.mark.parametrize("rules", [rules_from(options) for options in OPTIONS if options.get("passes") != 1])
def test_it_wins_some_and_never_one_that_is_proved_lost(rules):
    starts = [
        Deal(f"blind {number}").position(rules)
        for number in range(100 if rules.options.get("passes") else 20)
    ]
    games = (replay(rules, start, blind.whole_line(rules, start, "easy")) for start in starts)
    won = [game[0] for game in games if rules.is_won(game[-1])]
    assert won
    assert False not in [solve(rules, start, 0.1).winnable for start in won]


@pytest.mark.parametrize(
    "rules", [rules_from(OPTIONS[1]), rules_from(OPTIONS[4])], ids=["klondike", "calculation"]
)
def test_a_review_names_the_move_after_which_no_win_was_left(rules):
    found = 0
    for number in range(6):
        chance, start, moves = random.Random(number), Deal(f"review {number}").position(rules), []
        at = start
        while len(moves) < 150 and (legal := rules.legal(at)):
            moves.append(chance.choice(legal))
            at = rules.after(at, moves[-1])
        along = replay(rules, start, moves)
        result = review(rules, start, moves, [step.unshown for step in along])
        if result.lost_at:
            found += 1
            assert replay(rules, along[result.lost_at - 1], result.line)[-1].home == 52
            assert not result.certain or solve(rules, along[result.lost_at], 60).winnable is False
        if found == 2:
            break
    assert found == 2


def test_a_game_with_no_moves_is_reviewed_even_if_only_a_longer_look_finds_its_win(monkeypatch):
    def slow(rules, position, seconds):
        return solve(rules, position, 60) if seconds >= 1 else Verdict(None)

    monkeypatch.setattr("samedeal.solver.review.solve", slow)
    rules = rules_from(OPTIONS[4])
    assert review(rules, Deal("family night").position(rules), [], [])[:2] == (True, None)
