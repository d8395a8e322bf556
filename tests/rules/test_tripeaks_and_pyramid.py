"""The rules of the two games of places."""

import random

import pytest

from samedeal.games import rules_from
from samedeal.model import secrecy, view
from samedeal.rules.cards import DECK
from samedeal.rules.position import is_draw
from samedeal.rules.solitaire import Solitaire
from tests.support.deals import new_game, played


def dealt(game, **named):
    """With cards at places such as p19, and at s1, the first of the stock."""
    at = {int(name[1:]) + (27 if name[0] == "s" else -1): card for name, card in named.items()}
    rest = (card for card in DECK if card not in at.values())
    return new_game([at.get(index) or next(rest) for index in range(52)], game=game)


def shown(game):
    return view.game_view(game, secrecy.EVERYTHING, 0)


def why_not(game, move):
    return game.refusal(game.seq, move).reason


def test_tripeaks_begins_with_ten_cards_up_and_one_on_the_waste():
    piles = shown(dealt("tripeaks", s1="5H", p28="JS"))["piles"]
    assert (piles["w"], piles["s"], piles["p28"]) == (("5H",), ("??",) * 23, ("JS",))
    assert [name for name, pile in piles.items() if pile == ("??",)] == [f"p{n}" for n in range(1, 19)]


def test_a_neighbour_goes_on_the_waste_and_a_card_turns_once_both_over_it_have_gone():
    game = dealt("tripeaks", s1="KH", s2="9S", p19="AS", p20="2S", p21="9H", p10="3S")
    assert [why_not(game, move) for move in ("p20-w", "p10-w", "w-s")] == [
        "not_a_neighbour",
        "card_covered",
        "no_pass_left",
    ]
    assert "p20-w" in shown(game)["follow_ups"]["p19-w"]
    assert "p10" not in str(shown(played(game, "p19-w"))["follow_ups"])
    assert [shown(played(game, line))["piles"]["p10"] for line in ("p19-w", "p19-w p20-w")] == [
        ("??",),
        ("3S",),
    ]
    game = played(game, "p19-w p20-w p10-w s-w")
    assert (game.position.home, shown(game)["piles"]["w"][-1], why_not(game, "p19-w")) == (
        3,
        "9S",
        "pile_empty",
    )


def test_pyramid_shows_the_top_of_its_stock_and_takes_pairs_and_kings():
    game = dealt(
        "pyramid", s1="AH", s2="KH", s3="4H", s4="9H", p22="6S", p23="7S", p24="QS", p16="7H", p25="KS"
    )
    assert shown(game)["piles"]["s"] == (*["??"] * 23, "AH")
    assert shown(game)["seen_stock"] == shown(game)["piles"]["s"]
    assert [why_not(game, move) for move in ("p16+p22", "p22+p24", "p22-f1", "s+w", "w-s")] == [
        "card_covered",
        "not_thirteen",
        "only_kings_alone",
        "pile_empty",
        "stock_not_empty",
    ]
    game = played(game, "p22+p23 s+p24 s-f1 s-w s+w p25-f1")
    assert (game.position.home, len(shown(game)["piles"]["f1"]), shown(game)["piles"]["w"]) == (4, 8, ())


def test_pyramid_has_three_passes():
    game = played(dealt("pyramid"), " w-s ".join(["s-w " * 24] * 3))
    assert (shown(game)["stock_pass"], why_not(game, "w-s")) == (3, "no_pass_left")


@pytest.mark.parametrize(
    "options", [{"game": "tripeaks"}, {"game": "pyramid"}, {"game": "spider", "suits": 2}], ids=str
)
def test_the_quick_rules_agree_with_the_plain_ones_and_show_just_what_is_counted_as_seen(options):
    rules, chance = rules_from(options), random.Random(1)
    for number in range(6):
        at, seen = rules.deal_seed(f"walk {number}"), set()
        for turn in range(90):
            if not (legal := rules.legal(at)):
                break
            if turn % 9 == 0:
                assert set(legal) == {move for move in rules.notation if not rules.refusal(at, move)}
            for cards, faces in zip(at.piles, rules.visible(at).values(), strict=True):
                seen |= {card for card, face in zip(cards, faces, strict=True) if face != "??"}
            assert at.unshown.bit_count() == len(rules.deck) - len(seen)
            move = chance.choice(legal)
            plain, at = Solitaire.after(rules, at, move), rules.after(at, move)
            assert (at.piles, at.down, at.turnovers) == (plain.piles, plain.down, plain.turnovers)


def test_pyramid_is_stuck_just_when_drawing_brings_no_move():
    rules, verdicts = rules_from({"game": "pyramid"}), set()
    for number in range(20):
        at = rules.deal_seed(f"stuck {number}")
        while (legal := rules.legal(at)) and not rules.is_won(at):
            ahead = at
            while (moves := rules.legal(ahead)) and is_draw(moves[0]):
                ahead = rules.after(ahead, moves[0])
            verdicts.add(is_stuck := rules.stuck(at, legal, at.unshown, at.home))
            assert is_stuck == (not moves and not at.unshown)
            at = rules.after(at, legal[0])
    assert verdicts == {True, False}
