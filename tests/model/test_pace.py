import pytest

from samedeal.model.daily import CHALLENGES
from samedeal.model.pace import is_too_fast
from tests.support.deals import SEEDS, new_game


def won(challenge, hand_ms, automatic_ms, draw_ms=None):
    rules = CHALLENGES[challenge]
    game, now = new_game(seed=SEEDS[challenge]["seed"], **rules.options), 0
    for move in SEEDS[challenge]["line"].split():
        is_automatic = move in rules.safe(game.position, rules.legal(game.position))
        now += automatic_ms if is_automatic else draw_ms or hand_ms if move in ("s-w", "w-s") else hand_ms
        game = game.after(move, now)
    return game


def test_a_whole_freecell_win_at_190_ms_a_move_is_too_fast():
    assert is_too_fast(won("freecell", 190, 190), 250)


@pytest.mark.parametrize("challenge", CHALLENGES)
@pytest.mark.parametrize("automatic_ms", [0, 120, 300])
def test_a_very_quick_hand_passes_however_its_safe_cards_go_home(challenge, automatic_ms):
    assert not is_too_fast(won(challenge, 300, automatic_ms, draw_ms=100), 250)


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_the_setting_scales_it(challenge):
    game = won(challenge, 300, 120, draw_ms=100)
    limits = [least / CHALLENGES[challenge].pace for least in (280, 320)]
    assert [is_too_fast(game, limit) for limit in limits] == [False, True]


def test_tripeaks_can_be_drummed_at_eight_cards_a_second():
    assert not is_too_fast(won("tripeaks", 125, 125), 250)
    assert is_too_fast(won("tripeaks", 60, 60), 250)
