import json
import random
from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError

from samedeal.games import GAMES, rules_from
from samedeal.model.chosen_deals import chosen_deal
from samedeal.model.daily import CHALLENGES
from samedeal.rules.cards import DECK
from samedeal.rules.position import Position
from samedeal.solver.solving import replay, solve
from samedeal_protocol.fields import ChallengeName
from samedeal_protocol.game_options import AnyOptions
from samedeal_protocol.notation import read_move
from samedeal_protocol.options import DealChoice
from tests.support.deals import in_words, layout_of

RULES = rules_from({"game": "freecell"})
PEER_LINES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/freecell-solver.jsonl").read_text().splitlines()
]


def numbered(rules=RULES, **choice):
    return chosen_deal(rules, DealChoice(**choice)).position(rules)


def position(**written):
    piles = tuple(tuple(written.get(name, "").split()) for name in RULES.piles)
    return Position(piles, (0,) * len(piles), 0, sum(map(len, piles[:4])), 0, 0)


def test_a_seed_is_dealt_row_by_row_and_a_layout_reads_back():
    piles = RULES.visible(RULES.deal(DECK))
    assert " ".join(piles) == "f1 f2 f3 f4 t1 t2 t3 t4 t5 t6 t7 t8 c1 c2 c3 c4"
    assert (piles["t1"][:2], piles["t4"][-1], len(piles["t5"])) == (("AC", "9C"), "KS", 6)
    assert chosen_deal(RULES, DealChoice(layout=layout_of("freecell", DECK))).deck == DECK


def test_numbered_deals_are_those_that_people_know():
    assert " ".join(RULES.visible(numbered(microsoft=1))["t1"]) == "JD KD 2S 4C 3S 6D 6S"
    assert numbered(pysol=617) == numbered(microsoft="#617") != numbered(seed=617)
    assert numbered(pysol=100_000) != numbered(microsoft=100_000)
    klondike = rules_from({"game": "klondike"})
    shown = klondike.visible(klondike.after(numbered(klondike, pysol=31999), "s-w"))
    assert (shown["t1"], shown["w"]) == (("4C",), ("2S",))


def test_pysol_deal_32000_is_the_first_of_its_mersenne_twister():
    chance, deck = random.Random(32000), [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
    for last in range(51, 0, -1):
        other = int(chance.random() * (last + 1))
        deck[last], deck[other] = deck[other], deck[last]
    assert numbered(pysol=32000) == RULES.deal(tuple(deck[::-1])) != numbered(microsoft=32000)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({"microsoft": "ms100000"}, 100_000),
        ({"pysol": " MS100000"}, 100_000),
        ({"microsoft": "11.982"}, 11_982),
        ({"microsoft": "#11\u202f982"}, 11_982),
        ({"microsoft": "６１７"}, 617),
    ],
)
def test_a_number_as_people_type_it(given, meant):
    assert numbered(**given) == numbered(microsoft=meant)


@pytest.mark.parametrize("typed", ["11.5", "1-2", "1 2", "1_2", "1000-2000", "12-"])
@pytest.mark.parametrize("numbering", ["microsoft", "pysol"])
def test_a_fraction_or_a_range_is_no_deal_s_number(numbering, typed):
    with pytest.raises(ValidationError):
        numbered(**{numbering: typed})


def test_pysols_long_numbers_may_have_dashes():
    assert numbered(pysol="1234-5678-9012-3456-7890") == numbered(pysol=12345678901234567890)


@pytest.mark.parametrize("peer", PEER_LINES, ids=lambda peer: peer["microsoft"])
def test_freecell_solver_s_wins_are_wins_here(peer):
    at = numbered(microsoft=peer["microsoft"])
    for written in peer["line"].split():
        source, target = (
            f"t{one}" if one.isdigit() else f"c{ord(one) - ord('a') + 1}" for one in written[:2]
        )
        piles = RULES.visible(at)
        if written[1] == "h":
            target = f"f{'CDHS'.index(piles[source][-1][1]) + 1}"
        count = int(written[3:] or "1", 16)
        if piles[target] and source[0] == target[0] == "t":  # it gives a count only for an empty column
            count = "A23456789TJQK".index(piles[target][-1][0]) - "A23456789TJQK".index(piles[source][-1][0])
        move = read_move(f"{source}-{target}x{count}")
        assert move in RULES.legal(at), (written, RULES.refusal(at, move))
        at = RULES.after(at, move)
    assert RULES.is_won(at)


def test_the_legal_list_is_every_move_that_no_rule_forbids():
    chance = random.Random(3)
    for number in range(1, 5):
        start = numbered(microsoft=number)
        for at in replay(RULES, start, solve(RULES, start, 60).line)[::9]:
            for _ in range(3):
                legal = RULES.legal(at)
                assert sorted(legal) == sorted(
                    move for move in RULES.notation if RULES.refusal(at, move) is None
                )
                at = RULES.after(at, chance.choice(legal)) if legal else at


@pytest.mark.parametrize(("cells", "empty", "most"), [(0, 0, 1), (2, 0, 3), (1, 1, 4), (0, 2, 4), (1, 2, 8)])
def test_a_run_that_is_too_long_says_how_many_can_move(cells, empty, most):
    full = {f"c{n}": "KC" for n in range(cells + 1, 5)} | {f"t{n}": "KD" for n in range(3 + empty, 9)}
    at = position(t1="QH JS TH 9S 8H 7S 6H 5S 4H", t2="KS", **full)
    assert (
        in_words(RULES.refusal(at, "t1-t2x9"))
        == f"That run has 9 cards, and there is room to move only {most}."
    )
    if empty:
        assert RULES.refusal(at, f"t1-t3x{most // 2 + 1}").params["most"] == most // 2


def test_cells_foundations_and_the_piles_that_it_lacks():
    at = position(t1="5H 9S", c1="AD", f1="AC")
    moves = {"c1-c2": "cell_to_cell", "t1-c1": "cell_taken", "f1-t2": "nothing_leaves_foundation"}
    moves |= {
        "t1-t2x2": "not_a_run",
        "t1-t2x3": "too_few_cards",
        "s-w": "no_such_pile",
        "t1-w": "no_such_pile",
    }
    assert {move: RULES.refusal(at, move).reason for move in moves} == moves
    klondike = rules_from({"game": "klondike"})
    assert klondike.refusal(klondike.deal(DECK), "t1-c1").reason == "no_such_pile"


def test_a_safe_card_or_the_finish_never_costs_the_game_and_stuck_is_certain():
    chance, stuck, safe = random.Random(1), 0, 0
    for number in range(1, 25):
        at = numbered(microsoft=number)
        for at_ in replay(RULES, at, solve(RULES, at, 60).line)[:-1:7]:
            for move in RULES.safe(at_, RULES.legal(at_)):
                safe += 1
                assert solve(RULES, RULES.after(at_, move), 60).winnable
            assert not RULES.can_finish(at_) or RULES.is_won(
                replay(RULES, at_, RULES.finishing_moves(at_))[-1]
            )
        for _ in range(30):
            if RULES.stuck(at, legal := RULES.legal(at), 0, at.home):
                stuck += 1
                assert solve(RULES, at, 60).winnable is False
                break
            at = RULES.after(at, chance.choice(legal))
    assert min(stuck, safe) > 5


def test_the_solver_proves_11982_lost_and_wins_the_deals_that_are_known_as_hard():
    verdicts = {n: solve(RULES, numbered(microsoft=n), 60).winnable for n in (617, 1941, 10692, 11982, 31465)}
    assert verdicts == {617: True, 1941: True, 10692: True, 11982: False, 31465: True}


def test_the_protocol_and_the_registry_list_the_same_games():
    assert get_args(ChallengeName) == tuple(CHALLENGES)
    for game, model in zip(GAMES.values(), get_args(AnyOptions), strict=True):
        assert model(game=game.game, undo="free").model_dump() == game().options
        assert all(read_move(f"{pile}-{pile}") for pile in game.piles)
