import json
from pathlib import Path

import pytest

from samedeal.games import rules_from
from samedeal.solver.solving import replay, shorten, solve
from tests.support.deals import deck_of, options_of

PUBLISHED = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/fewest-moves.jsonl").read_text().splitlines()
]
NO_LIMIT_S = 100


def short_line(rules, start, widest=2048):
    line = shorten(rules, start, solve(rules, start, NO_LIMIT_S).line, NO_LIMIT_S, widest)
    assert replay(rules, start, line)[-1].home == 52
    return line


@pytest.mark.parametrize("deal", PUBLISHED, ids=lambda deal: deal["fewest_moves"])
def test_a_short_line_is_near_the_published_fewest_moves(deal):
    rules = rules_from(options_of(deal))
    line = short_line(rules, rules.deal(deck_of(deal["layout"])))
    assert len(line) - line.count("w-s") <= 1.2 * deal["fewest_moves"]


def test_a_deal_whose_cheapest_positions_are_all_lost_is_shortened_too():
    rules = rules_from({"game": "klondike"})
    assert len(short_line(rules, rules.deal_seed("u44"), widest=128)) < 150


@pytest.mark.parametrize(
    "options",
    [
        {"game": "klondike", "draw": 1, "passes": 3},
        {"game": "klondike", "draw": 3, "passes": 3},
        {"game": "klondike", "draw": 3},
        {"game": "calculation", "must_play": True},
        {"game": "calculation", "must_play": False},
    ],
    ids=str,
)
def test_lines_get_shorter_from_any_point_of_a_game(options):
    rules, saved = rules_from(options), 0
    for number in range(6):
        start = rules.deal_seed(f"short {number}")
        line = solve(rules, start, 0.2).line or []
        for played, position in list(enumerate(replay(rules, start, line)[:-1]))[::37]:
            shorter = shorten(rules, position, line[played:], NO_LIMIT_S, 128)
            assert replay(rules, position, shorter)[-1].home == 52
            assert len(shorter) <= len(line) - played
            saved += len(line) - played - len(shorter)
    assert saved > 10
