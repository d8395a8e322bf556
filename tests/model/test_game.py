import pytest

from samedeal.model.result import Result, ranks
from tests.support.deals import deck_of, easy_klondike, new_game, played


def easy(**options):
    return new_game(deck_of(easy_klondike()), game="klondike", **options)


@pytest.mark.parametrize("before", ["", "s-w " * 7, "s-w " * 8 + "w-s"])
def test_drawing_again_after_an_undo_shows_the_same_cards(before):
    game = played(easy(draw=3), before)
    assert played(game, "s-w undo s-w").position == played(game, "s-w").position


def test_turning_the_waste_over_can_be_undone():
    game = played(easy(draw=3), "t1-f1 " + "s-w " * 8)
    assert played(game, "w-s undo").position == game.position


@pytest.mark.parametrize(
    ("undo", "moves", "reason"),
    [("off", "t1-f1", "off"), ("safe", "s-w", "showed a new card"), ("free", "", "no move")],
)
def test_a_refused_undo_says_why(undo, moves, reason):
    game = played(easy(undo=undo), moves)
    assert reason in game.refusal(game.seq, "undo").message


def test_the_result_is_the_first_time_that_the_most_cards_were_home():
    game = played(easy(), "s-w", now=1_000)
    game = played(played(game, "t1-f1", now=3_000), "undo t1-f1 undo resign", now=9_000)
    assert (game.result, game.position.home, game.elapsed_ms(99_000)) == (Result(1, 2_000), 0, 8_000)


def test_a_practice_clock_starts_at_the_first_move_and_never_runs_backwards():
    assert easy().elapsed_ms(5_000) == 0
    game = played(played(easy(), "s-w", now=5_000), "s-w", now=4_000)
    assert (game.last_at, game.elapsed_ms(4_000), game.elapsed_ms(6_000)) == (5_000, 0, 1_000)


def test_finish_is_one_event_scored_as_its_moves():
    game = easy()
    while not game.header.rules.can_finish(game.position):
        assert game.refusal(game.seq, "finish").reason == "cannot_finish"
        game = played(game, next(move for move in game.header.rules.legal(game.position) if "-f" in move))
    finished = played(game, "finish")
    assert (finished.status, finished.seq, finished.moves) == ("won", game.seq + 1, 52 + 24)
    assert finished.position.points == 52 * 10 + 21 * 5


def test_equal_results_share_a_place():
    day = 24 * 3_600_000
    results = [Result(51, 1), Result(52, day), Result(52, day), Result(52, day - 1)]
    assert ranks([result.score for result in results]) == [4, 2, 2, 1]
