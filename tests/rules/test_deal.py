import pytest

from tests.support.deals import DEALS, deck_of, new_game, options_of, played


def test_the_published_seed_deals_the_published_cards():
    piles = new_game(seed="family night", game="klondike").position.piles
    assert " ".join(column[-1] for column in piles[6:]) == "8D 3H 5H 6H KH 9D QD"
    assert piles[0][:-4:-1] == ("KS", "TH", "QC")
    piles = new_game(seed="family night", game="calculation").position.piles
    assert piles[0][:-4:-1] == ("8D", "AH", "3S")
    assert piles[2:6] == (("AC",), ("2D",), ("3H",), ("4S",))


@pytest.mark.parametrize(
    ("one", "other"), [("Family Night ", "family night"), ("Jose\u0301", "JOSÉ"), ("ß", "SS")]
)
def test_spellings_of_a_seed_are_one_deal(one, other):
    assert new_game(seed=one, game="klondike").position == new_game(seed=other, game="klondike").position


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: "-".join(map(str, options_of(deal).values())))
def test_a_labelled_winning_line_wins_and_is_never_called_stuck(deal):
    game = new_game(deck_of(deal["layout"]), **options_of(deal))
    rules = game.header.rules
    for move in deal["solution"].split():
        legal = rules.legal(game.position)
        assert move in legal
        assert not rules.stuck(game.position, legal, game.unseen, game.result.home)
        game = played(game, move)
    assert (game.status, game.result.home) == ("won", 52)
