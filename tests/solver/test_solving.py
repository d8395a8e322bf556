"""The solver against labelled deals, and against a search that leaves nothing out."""

import json
import random
from pathlib import Path

import pytest

from samedeal.games import rules_from
from samedeal.games.calculation.solver.search import WON, Exhaustive
from samedeal.games.calculation.solver.translation import encode, write_out
from samedeal.model.header import Deal
from samedeal.solver.solving import replay, solve
from tests.support.deals import DEALS, deck_of, options_of

LOST = [json.loads(line) for line in (Path(__file__).parents[1] / "data/lost.jsonl").read_text().splitlines()]
AMPLE_S = 60


def test_it_agrees_with_the_labelled_deals():
    for deal in DEALS + LOST:
        rules = rules_from(options_of(deal))
        assert solve(rules, rules.deal(deck_of(deal["layout"])), AMPLE_S).winnable is deal["winnable"]


def unpruned(rules, start, limit=4000):
    """Every legal move of the engine from every position. None if there are too many."""
    seen, waiting = set(), [start]
    while waiting:
        at = waiting.pop()
        key = (
            at.piles[:6],
            frozenset(zip(at.piles[6:], at.down[6:], strict=True)),
            getattr(rules, "passes", 0) and at.turnovers,
        )
        if key in seen:
            continue
        seen.add(key)
        if at.home == 52:
            return True
        if len(seen) > limit:
            return None
        moves = sorted(rules.legal(at), key=lambda move: "-f" in move)
        waiting += [rules.after(at, move) for move in moves]
    return False


each_klondike = pytest.mark.parametrize(
    "rules",
    [
        rules_from({"game": "klondike", "draw": draw, "passes": passes})
        for draw in (1, 3)
        for passes in (None, 1, 3)
    ],
    ids=lambda rules: f"draw {rules.draw}, passes {rules.passes}",
)


def late_positions(rules, deals):
    """Where a careless player's games stand, some moves before they run out of ideas."""
    for number in range(deals):
        chance, along = random.Random(number), [Deal(f"late {number}").position(rules)]
        while len(along) < 250 and (legal := rules.legal(along[-1])) and along[-1].home < 52:
            homeward = [move for move in legal if "-f" in move]
            along.append(rules.after(along[-1], chance.choice(homeward or legal)))
        yield along


@each_klondike
def test_klondikes_proofs_hold_against_the_unpruned_search(rules):
    proofs = 0
    for along in late_positions(rules, 40):
        if solve(rules, along[-1], AMPLE_S).winnable is False:  # a win is checked by the engine itself
            truth = unpruned(rules, along[-1], limit=1000)
            assert truth is not True
            proofs += truth is False
    assert proofs >= 5


@each_klondike
def test_no_move_leads_from_a_proved_loss_to_a_win(rules):
    """Pruning that lost a win would show here, on positions far too large for the unpruned search."""
    turning_points = 0
    for along in late_positions(rules, 60 if (rules.draw, rules.passes) == (1, 1) else 15):
        verdicts = [solve(rules, at, 0).winnable for at in along[::2]]
        if False in verdicts:
            first = verdicts.index(False)
            lost = along[2 * first]
            assert True not in verdicts[first:]
            assert not any(solve(rules, rules.after(lost, move), 0).winnable for move in rules.legal(lost))
            turning_points += True in verdicts
    assert turning_points or (rules.draw, rules.passes) == (3, 1)  # which next to no deal can win


@pytest.mark.parametrize("must_play", [True, False])
def test_calculations_exhaustive_search_agrees_with_the_engine_on_late_positions(must_play):
    rules, chance = rules_from({"game": "calculation", "must_play": must_play}), random.Random(1)
    outcomes = []
    for number in range(80):
        start = Deal(f"late {number}").position(rules)
        along = replay(rules, start, solve(rules, start, AMPLE_S).line)
        at = next(step for step in along if len(step.piles[0]) == (6 if number % 2 else 16))
        while len(at.piles[0]) > 4:
            at = rules.after(at, chance.choice(rules.legal(at)))
        truth = unpruned(rules, at)
        if truth is None:
            continue
        outcomes.append(truth)
        assert solve(rules, at, AMPLE_S).winnable is truth
        state, cards, arriving = encode(at, with_stock=True)
        search = Exhaustive(state, cards, must_play, arriving)
        assert (search.run(10**9) == WON) is truth
        if truth:
            assert replay(rules, at, write_out(at, search.choices(), must_play))[-1].home == 52
    assert min(outcomes.count(True), outcomes.count(False)) >= 10


def test_with_no_time_a_hard_deal_is_undecided_and_not_lost():
    hard = max(LOST, key=lambda deal: deal["peer_cpu_ms"])
    rules = rules_from(options_of(hard))
    assert solve(rules, rules.deal(deck_of(hard["layout"])), 0).winnable is None
