"""A puzzle needs no luck, and has no shorter way."""

import random

import pytest

from samedeal.features.puzzles.supply import WITH_PUZZLES
from samedeal.model.daily import CHALLENGES
from samedeal.rules.cards import BIT
from samedeal.rules.tasks import measure
from samedeal.solver import blind, puzzles

pytestmark = pytest.mark.usefixtures("compiled_solver")


def found_in(challenge, level):
    rules = CHALLENGES[challenge]
    for number in range(200):
        start = rules.deal_seed(f"puzzle {level} {number}")
        if puzzle := puzzles.find(
            rules, start, blind.whole_line(rules, start, "easy", is_natural=True), level
        ):
            return rules, puzzle
    raise AssertionError


def best_within(rules, task, start, moves):
    """By every move, with no table taken for another."""
    layer, best = {start.piles: start}, measure(rules, start)
    for _ in range(moves):
        steps = (rules.after(at, move) for at in layer.values() for move in task.legal(rules, at))
        layer = {after.piles: after for after in steps}
        best = max([best, *(measure(rules, at) for at in layer.values())])
    return best


@pytest.mark.parametrize("challenge", WITH_PUZZLES)
@pytest.mark.parametrize("level", [14, 19])
def test_it_is_solved_whatever_the_hidden_cards_are_and_in_no_fewer_moves(challenge, level):
    rules, (start, task, solution, _, _) = found_in(challenge, level)
    assert task.moves == len(solution) >= 3
    assert best_within(rules, task, start, task.moves - 1) < task.target
    hidden = [card for card in rules.deck if BIT[card] & task.out_of_play]
    swap = dict(zip(hidden, random.Random(1).sample(hidden, len(hidden)), strict=True))
    at = start._replace(piles=tuple(tuple(swap.get(card, card) for card in pile) for pile in start.piles))
    for move in solution:
        assert move in task.legal(rules, at)
        at = rules.after(at, move)
    assert measure(rules, at) >= task.target


def test_a_higher_level_has_more_moves_and_the_obvious_move_often_fails():
    easy, hard = ([found_in("tripeaks", level + tenth / 10)[1] for tenth in range(10)] for level in (13, 28))
    assert sum(one.task.moves for one in easy) < sum(one.task.moves for one in hard)
    assert sum(one.is_a_trap for one in easy + hard) >= 7
